#include "support/failure.hpp"
#include "support/parallel.hpp"
#include "tests/game/short/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

/// Whether no option is dominated or reversible, by the oracle's comparisons.
bool is_canonical_tree(oracle::Trees& trees, oracle::Tree tree) {
  for (const oracle::Tree form : {tree, trees.negative(tree)}) {
    for (const oracle::Tree option : trees.left(form)) {
      for (const oracle::Tree other : trees.left(form)) {
        if (other != option && trees.at_most(option, other)) return false;
      }
      for (const oracle::Tree reply : trees.right(option)) {
        if (trees.at_most(reply, form)) return false;
      }
    }
  }
  return true;
}

TEST_CASE_METHOD(ShortGames, "A game made from options is canonical, equal to them, and has one handle") {
  for (int round = 0; round < 1500; ++round) {
    const std::array sides{random_side(2, round % 2 == 0), random_side(2, round % 2 == 0)};
    std::array<std::vector<oracle::Tree>, 2> side_trees;
    for (const int side : {0, 1}) {
      for (const Game option : sides[side]) side_trees[side].push_back(referee.tree_of(option));
    }
    const Game game = braces(sides[0], sides[1]);
    INFO(text(game));
    REQUIRE(referee.agrees(game, trees.make(side_trees[0], side_trees[1])));
    REQUIRE(is_canonical_tree(trees, referee.tree_of(game)));
    for (const Game each : {game, random_game(2)}) {
      REQUIRE(braces(left_options(context, each), right_options(context, each)) == each);
    }
  }
}

TEST_CASE_METHOD(ShortGames, "Comparison, sums and ordinal sums follow their definitions") {
  for (int round = 0; round < 400; ++round) {
    const Game a = random_game(2, round % 2 == 0);
    const Game b = random_game(1, round % 3 == 0);
    const oracle::Tree x = referee.tree_of(a);
    const oracle::Tree y = referee.tree_of(b);
    CAPTURE(text(a), text(b));
    REQUIRE(at_most(a, b) == trees.at_most(x, y));
    REQUIRE(at_most(b, a) == trees.at_most(y, x));
    REQUIRE(referee.agrees(negate(context, a), trees.negative(x)));
    REQUIRE(referee.agrees(plus(a, b), trees.sum(x, y)));
    REQUIRE(referee.agrees(ordinal_sum(context, b, a), trees.ordinal_sum(y, x)));
    REQUIRE(minus(plus(a, b), b) == a);
    REQUIRE(multiply(context, -3, b) == minus(minus(negate(context, b), b), b));
    REQUIRE(add_all(context, std::vector{a, b, star, negate(context, a), b}) == plus(plus(b, star), b));
  }
}

TEST_CASE_METHOD(ShortGames, "Tall stems and many ups compare as their written-out forms do") {
  for (int round = 0; round < 300; ++round) {
    const Game game = random_game(3, round % 2 == 0);
    const Game tall = store.flower(18, random_game(round % 2));
    const Game heavy = store.number_up_star({0, random.between(-12, 12), random.between(0, 2)});
    for (const Game other : {tall, store.translated(heavy, store.right_stop(game))}) {
      CAPTURE(text(game), text(other));
      REQUIRE(at_most(game, other) == trees.at_most(referee.tree_of(game), referee.tree_of(other)));
      REQUIRE(at_most(other, game) == trees.at_most(referee.tree_of(other), referee.tree_of(game)));
    }
    const oracle::Tree remote = referee.tree_of(store.nimber(14));
    REQUIRE(std::is_gt(compare_with_remote_star(context, game)) == trees.at_most(remote, referee.tree_of(game)));
  }
}

TEST_CASE_METHOD(ShortGames, "Closed forms of any size cost nothing") {
  const Dyadic huge = Dyadic(1).scaled(200);
  const Game far_star = store.nimber(huge);
  const Game many_ups = multiply(context, huge, up);
  const Game tall = store.flower(huge, number(3));
  CHECK(store.as_nimber(plus(far_star, star)) == huge + 1);
  CHECK(right_options(context, plus(store.nimber(1000000), up)) == std::vector{store.nimber(1000001)});
  CHECK(at_most(up_power(context, huge), many_ups));
  CHECK(at_most(far_star, tall));
  CHECK(at_most(tall, plus(up, up_power(context, 2))));
  CHECK(compare(context, tall, zero) == std::partial_ordering::unordered);
  CHECK(birthday(context, tall) == huge + 3);
  CHECK(atomic_weight(context, tall) == number(1));
  CHECK(braces({store.number(-huge)}, {store.number(huge)}) == zero);
  CHECK(multiply(context, huge + 1, braces({number(3)}, {number(1)})) ==
        store.translated(braces({number(3)}, {number(1)}), huge * 2));
  CHECK(store.size() < 100);
  CHECK_THROWS_AS(left_options(context, far_star), Failure);
}

TEST_CASE_METHOD(ShortGames, "Deep games do not overflow the stack") {
  constexpr int kDepth = 100000;
  Game deep_form = up_power(context, 2);
  Game deep_flower;
  for (int level = 0; level < kDepth; ++level) {
    deep_form = braces({zero}, {deep_form});
    deep_flower = store.flower(1, store.translated(deep_flower, 1));
  }
  for (const Game game : {deep_form, deep_flower}) {
    CHECK(birthday(context, negate(context, game)) > kDepth);
    CHECK(text(game).size() > kDepth);
    CHECK(at_most(zero, game) == (game == deep_form));
    GameStore other;
    Context elsewhere{other, budget};
    CHECK(copy_game(context, other, copy_game(elsewhere, store, game)) == game);
  }
}

TEST_CASE_METHOD(ShortGames, "Threads that share a store get the same handles") {
  std::vector<Game> games(60);
  for (Game& game : games) game = random_game(2, true);
  Budget four({.threads = 4});
  std::array<std::vector<Game>, 4> sums;
  parallel_for(four, sums.size(), [&](std::size_t job, Budget& share) {
    Context own{store, share};
    for (std::size_t index = 1; index < games.size(); ++index)
      sums[job].push_back(add(own, games[index - 1], games[index]));
  });
  for (const std::vector<Game>& each : sums) CHECK(each == sums[0]);
}

TEST_CASE_METHOD(ShortGames, "A spent budget stops arithmetic and leaves the store sound") {
  const Game flower = store.flower(3, number(2));
  Budget spent;
  spent.cancel();
  Context stopped{store, spent};
  CHECK_THROWS_AS(add(stopped, flower, up), OutOfBudget);
  CHECK(minus(plus(flower, up), up) == flower);
}

}  // namespace
}  // namespace hb
