#include "game/short/dyadic.hpp"

#include "game/short/notation.hpp"
#include "game/short/numbers.hpp"
#include "support/failure.hpp"
#include "tests/kit/catch.hpp"
#include "tests/oracle/oracle.hpp"

namespace hb {
namespace {

/// Clusters around the sizes at which machine words give way to GMP.
Dyadic random_dyadic(oracle::Random& random) {
  const auto size = [&] {
    const int near = 62 * random.between(0, 2);
    return near + random.between(0, 4);
  };
  mpz_class numerator = mpz_class(random.between(-3, 3)) << size();
  numerator += random.between(-3, 3);
  return Dyadic(numerator, size() * random.between(0, 1));
}

Dyadic short_dyadic(oracle::Random& random) {
  const int numerator = random.between(-300, 300);
  return Dyadic(numerator).scaled(-random.between(0, 7));
}

TEST_CASE("Dyadic arithmetic agrees with rationals") {
  oracle::Random random(1);
  for (int round = 0; round < 4000; ++round) {
    const Dyadic a = random_dyadic(random);
    const Dyadic b = random_dyadic(random);
    const mpq_class x = a.to_rational();
    const mpq_class y = b.to_rational();
    CAPTURE(a.to_string(), b.to_string());
    REQUIRE(a + b == Dyadic::from_rational(x + y));
    REQUIRE(a - b == Dyadic::from_rational(x - y));
    REQUIRE(a * b == Dyadic::from_rational(x * y));
    REQUIRE((a < b) == (x < y));
    REQUIRE((a == b) == (x == y));
    REQUIRE((a + b - b).hash() == a.hash());
    REQUIRE(a.to_string() == x.get_str());
    REQUIRE((a.floor().is_integer() && a.floor() <= a && a < a.floor() + 1 && a.ceil() == -(-a).floor()));
    const int shift = random.between(0, 130);
    REQUIRE(a.scaled(shift) == Dyadic::from_rational(x << shift));
    REQUIRE(a.scaled(-shift) == Dyadic::from_rational(x >> shift));
  }
  CHECK(Dyadic(INT64_MIN).to_string() == "-9223372036854775808");
  CHECK(Dyadic(UINT64_MAX).to_string() == "18446744073709551615");
  CHECK_FALSE(Dyadic::from_rational(mpq_class(1, 3)));
}

TEST_CASE("Numbers of 2^26 bits work, and those past the limit are refused") {
  const Dyadic huge = Dyadic(1).scaled(1 << 26);
  CHECK((huge + 1).numerator_bits() == (1 << 26) + 1);
  CHECK(huge.scaled(-(1 << 27)) > 0);
  CHECK_THROWS_AS(huge * huge * 2, Failure);
  CHECK_THROWS_AS(huge.scaled(INT64_MIN), Failure);
  CHECK_THROWS_AS(ordinal_sum(Dyadic(1), -huge * 4), Failure);
}

TEST_CASE("The simplest number is the first one met on the way down the tree") {
  oracle::Random random(2);
  for (int round = 0; round < 1500; ++round) {
    const Dyadic lower = short_dyadic(random);
    const Dyadic upper = lower + short_dyadic(random).abs().scaled(-random.between(0, 8)) + Dyadic(1).scaled(-9);
    REQUIRE(simplest_between(lower, upper).to_rational() == oracle::simplest(lower.to_rational(), upper.to_rational()));
    REQUIRE(simplest_between(lower, {}).to_rational() == oracle::simplest(lower.to_rational(), {}));
    REQUIRE(simplest_between({}, upper).to_rational() == oracle::simplest({}, upper.to_rational()));
    REQUIRE(simplest_between(left_option(lower), right_option(lower)) == lower);
  }
}

TEST_CASE("A stalk's colours are its value's signs") {
  oracle::Random random(3);
  for (int round = 0; round < 400; ++round) {
    oracle::Edges stalk;
    SignReader whole;
    std::array<SignReader, 2> halves;
    const int length = random.between(0, 12);
    const int middle = random.between(0, length);
    for (int edge = 0; edge < length; ++edge) {
      stalk.push_back({edge, edge + 1, random.colour("BR")});
      whole.append(stalk.back().colour == 'B');
      halves[edge < middle ? 0 : 1].append(stalk.back().colour == 'B');
    }
    const Dyadic value = whole.finish();
    REQUIRE(value.to_rational() == oracle::number(stalk));
    REQUIRE(halves[0].finish(halves[1].finish()) == value);
    REQUIRE(birthday(value) == length);
    REQUIRE(from_sign_runs(sign_runs(value)) == value);
  }
}

TEST_CASE("Long runs of signs are read at once") {
  const std::vector<DyadicRun> runs{{true, Dyadic(1).scaled(100)}, {false, 70}, {true, 200}, {false, 1}};
  const Dyadic value = from_sign_runs(runs);
  CHECK(sign_runs(value) == runs);
  CHECK(value == ordinal_sum(runs[0].length, ordinal_sum(Dyadic(-70), ordinal_sum(Dyadic(200), Dyadic(-1)))));
}

TEST_CASE("A long number is cut to a true beginning") {
  const auto cut = [](const Dyadic& number) { return number_text(number, Notation::Plain, 12).text; };
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, 5000);
  CHECK(cut(Dyadic(-5).scaled(-3)) == "-5/8");
  CHECK(cut(Dyadic(power)) == "100000000000...");
  CHECK(cut(Dyadic(power - 1)) == "999999999999...");
  CHECK(cut(Dyadic(1).scaled(1000)) == "107150860718...");
  CHECK(cut(Dyadic(1).scaled(-1000)) == "1/1071508607...");
  CHECK(cut(-Dyadic((mpz_class(1) << 1000) / 30, 1000)) == "-0.033333333...");
}

}  // namespace
}  // namespace hb
