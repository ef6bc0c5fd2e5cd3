#include "game/value.hpp"

#include <absl/hash/hash.h>

#include <array>
#include <string>

#include "game/encoding.hpp"
#include "game/short/arithmetic.hpp"
#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

Value whole_value(std::int64_t number) { return Dyadic(number); }

TEST_CASE_METHOD(LongValues, "Values are a group in which equal values are identical") {
  for (int round = 0; round < 500; ++round) {
    const std::array values = {random_value(), random_value(), random_value()};
    const auto& [a, b, c] = values;
    INFO(text(a) << "; " << text(b) << "; " << text(c));
    const Value sum = add(context, add(context, a, b), c);
    REQUIRE(sum == add(context, a, add(context, c, b)));
    REQUIRE(absl::HashOf(sum) == absl::HashOf(add_all(context, values)));
    REQUIRE(subtract(context, add(context, a, b), b) == a);
    REQUIRE(add(context, a, negate(context, a)).is_zero());
    REQUIRE(multiply(context, whole_value(-2), a) == negate(context, add(context, a, a)));
    REQUIRE(compare(context, a, b) == compare(context, add(context, a, c), add(context, b, c)));
    REQUIRE((compare(context, a, b) == Comparison::Equal) == (a == b));
  }
}

TEST_CASE_METHOD(LongValues, "Infinite parts compare as finite stand-ins for them do") {
  const Value epsilon = divide(context, whole_value(1), Value::omega());
  const std::array<std::array<Value, 2>, 5> stand_ins = {{
      {Value(), Value()},
      {epsilon, Dyadic(1).scaled(-20)},
      {negate(context, epsilon), Dyadic(-1).scaled(-20)},
      {Value::from_rational(mpq_class(1, 3)), Dyadic(349525).scaled(-20)},
      {Value::omega(), whole_value(1000)},
  }};
  for (int round = 0; round < 1000; ++round) {
    const Value game = random_short_value();
    const auto& [number, finite_number] = stand_ins[round % stand_ins.size()];
    const bool starred = one_in(2);
    const Value exact =
        add_all(context, std::array{game, number, Value::nimber(store, starred ? Ordinal::omega() : 0)});
    const Value finite = add_all(context, std::array{game, finite_number, Value::nimber(store, starred ? 16 : 0)});
    INFO(text(exact));
    REQUIRE(outcome(context, exact) == outcome(context, finite));
  }
}

TEST_CASE_METHOD(LongValues, "Options may be translated by any number, unless they make a number") {
  for (int round = 0; round < 300; ++round) {
    const Value game = random_short_value();
    if (game.is_number()) continue;
    const Value moved = add(context, game, Value::from_surreal(random_number()));
    INFO(text(moved));
    REQUIRE(from_options(context, options(context, moved, Player::Left), options(context, moved, Player::Right)) ==
            moved);
  }
  const Value omega = Value::omega();
  const Value star_omega = nimber(context, omega);
  CHECK(text(from_options(context, std::array{omega}, {})) == "omega + 1");
  CHECK(text(from_options(context, std::array{Value()}, std::array{omega})) == "1");
  CHECK(text(from_options(context, std::array{star_omega}, std::array{star_omega})) == "0");
  CHECK(text(from_options(context, std::array{Value(), star_omega}, std::array{star_omega, Value()})) == "*");
  CHECK(text(options(context, subtract(context, omega, whole_value(1)), Player::Right).at(0)) == "omega");
  CHECK(failure_of([&] { options(context, omega, Player::Left); }) == "unsupported");
  CHECK(failure_of([&] { plus_minus(context, omega); }) == "unsupported");
}

TEST_CASE_METHOD(LongValues, "An ordinal sum on a number agrees with that of short games") {
  for (int round = 0; round < 300; ++round) {
    const Dyadic base = Dyadic(random.between(-9, 9)).scaled(-2);
    const Value top = random_short_value();
    const Game expected = ordinal_sum(context, store.number(base), *top.as_game(store));
    REQUIRE(ordinal_sum(context, base, top) == Value::from_game(store, expected));
  }
  const Value switch_of_one = plus_minus(context, whole_value(1));
  CHECK(text(ordinal_sum(context, Value::omega(), switch_of_one)) == "omega + {1 | -1}");
  CHECK(text(ordinal_sum(context, Value::nimber(store, 3), nimber(context, Value::omega()))) == "*omega");
  CHECK(failure_of([&] { ordinal_sum(context, Value::nimber(store, 1), Value::omega()); }) == "unsupported");
}

TEST_CASE_METHOD(LongValues, "Arithmetic refuses what it cannot do, and says which kind of refusal it is") {
  const Value two = whole_value(2);
  const Value up = ups(context, 1);
  const Value huge = power(context, two, whole_value(65536));
  CHECK(failure_of([&] { power(context, two, huge); }) == "limit");
  CHECK(failure_of([&] { power(context, whole_value(3), whole_value(100'000'000)); }) == "limit");
  CHECK(failure_of([&] { power(context, add(context, Value::omega(), two), whole_value(1'000'000)); }) == "limit");
  CHECK(power(context, whole_value(-1), huge) == whole_value(1));
  CHECK(failure_of([&] { divide(context, two, {}); }) == "division-by-zero");
  CHECK(failure_of([&] { power(context, {}, whole_value(-1)); }) == "division-by-zero");
  CHECK(failure_of([&] { multiply(context, up, up); }) == "invalid-argument");
  CHECK(failure_of([&] { multiply(context, Value::omega(), up); }) == "invalid-argument");
  CHECK(failure_of([&] { sqrt(context, whole_value(-1)); }) == "invalid-argument");
  CHECK(failure_of([&] { nimber(context, subtract(context, Value::omega(), two)); }) == "invalid-argument");
  CHECK(failure_of([&] { multiply(context, Value::pi(), Value::pi()); }) == "unsupported");
  CHECK(modulo(context, whole_value(-7), whole_value(3)) == two);
  CHECK(modulo(context, huge, whole_value(-3)) == whole_value(-2));
}

TEST_CASE_METHOD(LongValues, "Text that is cut says so, and is short") {
  const Value long_sum = power(context, add(context, Value::omega(), whole_value(1)), whole_value(50));
  for (const std::size_t room : {0, 1, 20, 100}) {
    const GameText cut = value_text(context, add(context, long_sum, ups(context, 1)), Notation::Plain, room);
    CHECK(!cut.whole);
    CHECK(cut.text.ends_with("..."));
    CHECK(cut.text.size() <= room + 40);
  }
}

TEST_CASE_METHOD(LongValues, "A value's bytes are the same in every store, and damage to them is safe") {
  GameStore other_store;
  Context other{other_store, budget};
  for (int round = 0; round < 500; ++round) {
    const Value value = random_value();
    const std::string bytes = encode_value(context, value);
    const Value copy = decode_value(other, bytes);
    REQUIRE(copy == copy_value(other, store, value));
    REQUIRE(encode_value(other, copy) == bytes);
    REQUIRE(failure_of([&] { decode_value(other, bytes.substr(0, round % bytes.size())); }) == "damaged-library");

    std::string damaged = bytes;
    damaged[round % bytes.size()] ^= static_cast<char>(1 << random.between(0, 7));
    std::string again;
    const std::string code = failure_of([&] { again = encode_value(other, decode_value(other, damaged)); });
    REQUIRE((code == "damaged-library" || again == damaged));
  }
}

}  // namespace
}  // namespace hb
