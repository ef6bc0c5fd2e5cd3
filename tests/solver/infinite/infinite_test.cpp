#include <array>

#include "tests/solver/infinite/fixture.hpp"

namespace hb {
namespace {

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
