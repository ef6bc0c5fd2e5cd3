#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "position/cuts.hpp"
#include "position/graph_builder.hpp"
#include "position/source_text.hpp"
#include "solver/infinite/infinite.hpp"
#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {

/// Seeded positions. With a `tower` of 0 they are finite; otherwise that is how high their counts' exponents go.
struct InfinitePositions : LongValues {
  Solver solver{store};

  Value value(const Position& position) { return solver.value(position, budget); }

  Colour random_colour(std::string_view colours) {
    return static_cast<Colour>(std::string_view("BRG").find(random.colour(colours)));
  }

  Position random_stalk(std::string_view colours, int tower) {
    std::vector<Position> parts;
    // Sums of long three-coloured stalks have huge canonical forms.
    if (colours.size() == 3) return Position::stalk({random_colour(colours), random_colour(colours)});
    for (int count = random.between(1, 3); count > 0; --count) {
      parts.push_back(
          Position::repeat(Position::edge(random_colour(colours)), random_ordinal(random.between(0, tower))));
    }
    if (tower > 0 && colours == "BR" && one_in(3)) {
      const std::vector period = {Colour::Blue, Colour::Red, random_colour(colours)};
      parts.insert(parts.begin() + 1, Position::repeat(Position::stalk(period), Ordinal::omega()));
    }
    return Position::chain(std::move(parts));
  }

  /// A ring on the ground, whose vertices carry trees.
  Position random_ring(std::string_view colours, std::string_view carried, int tower) {
    GraphBuilder builder;
    const std::array vertices = {kGround, builder.add_vertex(), builder.add_vertex(), kGround};
    for (std::size_t index = 0; index < 3; ++index) {
      builder.add_edge(vertices[index], vertices[index + 1], random_colour(colours));
      if (one_in(2)) builder.add_load(vertices[index], random_tree(carried, 1, tower));
    }
    const Vertex end = builder.add_vertex();
    builder.add_stem(kGround, end, random_stalk(carried, tower));
    builder.add_load(end, random_tree(carried, 0, tower));
    return std::move(builder).build(budget);
  }

  Position random_tree(std::string_view colours, int depth, int tower) {
    Position trunk = random_stalk(colours, tower);
    if (depth == 0 || one_in(4)) return trunk;
    const Position branch = random_tree(colours, depth - 1, tower);
    const Position other = random_tree(colours, depth - 1, tower);
    if (one_in(4)) return Position::chain({trunk, Position::multiple(branch, 3)});
    return Position::chain({trunk, Position::branch(branch), one_in(3) ? Position::negative(other) : other});
  }

  /// Checks that a winning cut is found exactly when there is one, and that it wins.
  void check_winning_cuts(const Position& position) {
    INFO(position_source(position));
    for (const Player player : {Player::Left, Player::Right}) {
      INFO(player_name(player));
      const auto edge = infinite_winning_move(solver, position, player, budget);
      REQUIRE(edge.has_value() == wins_moving_first(player, outcome(context, value(position))));
      if (!edge) continue;
      INFO("edge " << edge->to_string());
      REQUIRE(may_cut(player, colour_of_edge(position, *edge, budget)));
      REQUIRE(wins_moving_second(player, outcome(context, value(cut(position, *edge, budget)))));
    }
  }
};

}  // namespace hb
