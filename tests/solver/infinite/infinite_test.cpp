#include "solver/infinite/infinite.hpp"

#include <utility>
#include <vector>

#include "position/cuts.hpp"
#include "position/graph_builder.hpp"
#include "position/source_text.hpp"
#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

struct InfinitePositions : LongValues {
  Solver solver{store};

  Value value(const Position& position) { return solver.value(position, budget); }

  Colour random_colour(std::string_view colours) {
    return static_cast<Colour>(std::string_view("BRG").find(random.colour(colours)));
  }

  Position random_stalk(std::string_view colours, int tower) {
    std::vector<Position> parts;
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
    const Position trunk = random_stalk(colours, tower);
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

TEST_CASE_METHOD(InfinitePositions, "Number to stalk to number is the identity") {
  for (int round = 0; round < 500; ++round) {
    const Value number = one_in(8) ? Value::nimber(store, random_ordinal()) : Value::from_surreal(random_number());
    INFO(text(number));
    REQUIRE(value(stalk_of(context, number)) == number);
  }
}

TEST_CASE_METHOD(InfinitePositions, "An infinite stalk's value lies on the right side of each finite prefix") {
  for (int round = 0; round < 150; ++round) {
    const Position stalk = one_in(2) ? random_stalk("BR", 2) : stalk_of(context, Value::from_surreal(random_number()));
    INFO(position_source(stalk));
    for (std::uint64_t length = 0; length < 16 && length < stalk.edge_count(); ++length) {
      const Position prefix = stalk_prefix(stalk, length, budget);
      REQUIRE(prefix.edge_count() == length);
      const bool rises = colour_of_edge(stalk, length + 1, budget) == Colour::Blue;
      REQUIRE(compare(context, value(stalk), value(prefix)) == (rises ? Comparison::Greater : Comparison::Less));
    }
  }
}

TEST_CASE_METHOD(InfinitePositions, "Every cut of an infinite blue-red tree is a loss to whoever makes it") {
  for (int round = 0; round < 200; ++round) {
    const Position tree = random_tree("BR", 2, 1);
    const Ordinal edge = random_ordinal(1) + 1;
    if (edge > tree.edge_count()) continue;
    INFO(position_source(tree) << ", edge " << edge.to_string());
    const bool blue = colour_of_edge(tree, edge, budget) == Colour::Blue;
    REQUIRE(compare(context, value(cut(tree, edge, budget)), value(tree)) ==
            (blue ? Comparison::Less : Comparison::Greater));
  }
}

TEST_CASE_METHOD(InfinitePositions, "Winning cuts are found in infinite positions") {
  for (int round = 0; round < 150; ++round) {
    const Position tree = random_tree("BR", 2, 2);
    const Position balance = stalk_of(context, negate(context, value(tree)));
    const Position nudge = stalk_of(context, Value::from_surreal(Surreal::monomial(random_real(), random_number(1))));
    check_winning_cuts(Position::sum({tree, random_tree("BR", 1, 2)}));
    check_winning_cuts(Position::sum({tree, balance, nudge}));
    check_winning_cuts(Position::sum({random_tree("G", 2, 2), random_tree("G", 1, 2)}));

    const Position trunk = random_stalk("BR", 1);
    const Position flower = Position::chain({Position::edge(Colour::Green), random_tree("BRG", 0, 0)});
    const Position crown = Position::sum({random_tree("G", 1, 1), flower});
    check_winning_cuts(
        Position::sum({Position::chain({trunk, crown}), Position::negative(trunk), random_stalk("G", 1)}));
  }
}

TEST_CASE_METHOD(InfinitePositions, "The same search finds winning cuts in finite positions of every kind") {
  for (int round = 0; round < 150; ++round) {
    const char* colours = std::array{"BR", "G", "BRG"}[round % 3];
    const Position position =
        one_in(2) ? random_ring(colours, round % 3 == 2 ? "G" : colours, 0) : random_tree(colours, 1, 0);
    const Value number = negate(context, value(position).number_part());
    check_winning_cuts(position);
    check_winning_cuts(Position::sum({stalk_of(context, number), position, random_stalk("G", 0)}));
  }
}

TEST_CASE_METHOD(InfinitePositions, "A winning cut is found among more edges than could be listed") {
  std::array trees = {Position::edge(Colour::Green), Position::edge(Colour::Green)};
  for (int depth = 0; depth < 300; ++depth) {
    trees = {trees[1], Position::chain({Position::edge(Colour::Green), Position::sum({trees[0], trees[1]})})};
  }
  const auto edge = infinite_winning_move(solver, trees[1], Player::Left, budget);
  REQUIRE(edge);
  CHECK(value(cut(trees[1], *edge, budget)).is_zero());

  const Position many = Position::repeat(Position::edge(Colour::Red), 1'000'000'000'000);
  const Position sum = Position::sum({Position::repeat(Position::edge(Colour::Blue), Ordinal::omega()), many});
  CHECK(infinite_winning_move(solver, sum, Player::Left, budget) == Ordinal(1'000'000'000'001));
}

}  // namespace
}  // namespace hb
