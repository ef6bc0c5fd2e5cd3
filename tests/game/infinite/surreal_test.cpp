#include "game/infinite/surreal.hpp"

#include <cmath>
#include <numbers>

#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

double approximate_real(const Real& number) {
  double sum = 0;
  for (const auto& [basis, coefficient] : number.terms()) {
    sum += coefficient.get_d() * (basis == kPiBasis ? std::numbers::pi : std::sqrt(static_cast<double>(basis)));
  }
  return sum;
}

TEST_CASE_METHOD(LongValues, "Signs and floors of reals agree with floating point") {
  for (int round = 0; round < 2000; ++round) {
    const Real number = random_real() + random_real() * Real(17) + random_real();
    const double approximate = approximate_real(number);
    REQUIRE(number.sign() == (approximate > 0) - (approximate < 0));
    REQUIRE(number.floor() == std::floor(approximate));
  }
}

TEST_CASE("A real's sign is found however near to 0 it is") {
  const Real tiny = (*Real(2).root(2) - Real(1)).power(2000);
  CHECK(tiny.sign() == 1);
  CHECK(tiny.floor() == 0);
  CHECK((-tiny).floor() == -1);
  CHECK(Real::pi().scaled(mpz_class("100000000000000000000")).floor() == mpz_class("314159265358979323846"));
}

TEST_CASE_METHOD(LongValues, "Roots of reals are exact, or refused") {
  const Real root_two = *Real(2).root(2);
  CHECK(Real(8).root(2) == root_two.scaled(2));
  CHECK(Real(8).root(6) == root_two);
  CHECK(Real(-27).root(3) == Real(-3));
  CHECK(Real(mpq_class(1, 2)).root(2) == root_two.scaled(mpq_class(1, 2)));
  CHECK(Real(mpz_class(1000003) * 1000003 * 2).root(2) == root_two.scaled(1000003));
  CHECK((Real(2) + *Real(3).root(2)).root(2) == (*Real(6).root(2) + root_two).scaled(mpq_class(1, 2)));
  CHECK(!Real(2).root(3));
  CHECK(!root_two.root(2));
  CHECK(!(Real(2) + root_two).root(2));
  CHECK(!Real::pi().root(2));
  CHECK(failure_of([] { Real::pi() * Real::pi(); }) == "unsupported");
  CHECK(failure_of([] { Real(mpz_class("1000000000000000003")).root(2); }) == "limit");
}

TEST_CASE_METHOD(LongValues, "Surreal numbers are an ordered field, as far as they go") {
  for (int round = 0; round < 300; ++round) {
    const Surreal a = random_number(2, false);
    const Surreal b = random_number(2, false);
    const Surreal c = random_number(1, false);
    INFO(text(a) << "; " << text(b) << "; " << text(c));
    const Surreal product = multiply(a, b, budget);
    REQUIRE(a + b - b == a);
    REQUIRE(multiply(a, b + c, budget) == product + multiply(c, a, budget));
    REQUIRE(product.sign() == a.sign() * b.sign());
    REQUIRE((a <=> b) == ((a - b).sign() <=> 0));
    if (!b.is_zero()) REQUIRE(divide(product, b, budget) == a);
    REQUIRE(root(multiply(a, a, budget), 2, budget) == (a.sign() < 0 ? -a : a));
    REQUIRE(a.floor() <= a);
    REQUIRE(a.floor() + Surreal(Dyadic(1)) > a);
  }
}

TEST_CASE_METHOD(LongValues, "A quotient or a root without a finite form is not cut short") {
  const Surreal one(Dyadic(1));
  const Surreal omega = Surreal::from_ordinal(Ordinal::omega());
  CHECK(!divide(one, omega + one, budget));
  CHECK(!divide(*power(omega, omega, budget) + one, omega + one, budget));
  CHECK(!root(omega + one, 2, budget));
  CHECK(!power(one + one, omega, budget));
}

}  // namespace
}  // namespace hb
