#include "game/infinite/ordinal.hpp"

#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

TEST_CASE("Ordinal sums and products depend on the order of their operands") {
  const Ordinal omega = Ordinal::omega();
  CHECK(1 + omega == omega);
  CHECK(2 * omega == omega);
  CHECK((omega + 1).to_string() == "omega + 1");
  CHECK(((omega + 1) * 2).to_string() == "2*omega + 1");
  CHECK(((omega + 1) * omega).to_book_string() == "ω^2");
  CHECK(Ordinal::omega_to(omega + 1).to_string() == "omega^(omega + 1)");
  CHECK(omega + 1 - 1 == omega + 1);
  CHECK((omega + 1).predecessor() == omega);
  CHECK(nim_sum(omega * 3 + 1, omega + 2) == omega * 2 + 3);
}

TEST_CASE("Ordinals pass from a machine word to a big number and back") {
  const Ordinal big = Ordinal(UINT64_MAX) + 1;
  CHECK(big.is_finite());
  CHECK(!big.to_u64());
  CHECK(big.to_string() == "18446744073709551616");
  CHECK(big == Ordinal(1ULL << 32) * (1ULL << 32));
  CHECK(big.predecessor().to_u64() == UINT64_MAX);
  CHECK((big - 5).to_u64() == UINT64_MAX - 4);
  CHECK(big < Ordinal::omega());
}

TEST_CASE_METHOD(LongValues, "Ordinals obey the laws of their arithmetic") {
  for (int round = 0; round < 2000; ++round) {
    const Ordinal a = random_ordinal();
    const Ordinal b = random_ordinal();
    const Ordinal c = random_ordinal() + 1;
    INFO(a.to_string() << "; " << b.to_string() << "; " << c.to_string());
    REQUIRE((a + b) + c == a + (b + c));
    REQUIRE((a * b) * c == a * (b * c));
    REQUIRE(a * (b + c) == a * b + a * c);
    REQUIRE(a + b - a == b);
    REQUIRE(a + c > a);
    const auto [quotient, remainder] = a.divided_by(c);
    REQUIRE(c * quotient + remainder == a);
    REQUIRE(remainder < c);
    REQUIRE(nim_sum(nim_sum(a, b), b) == a);
    REQUIRE((a < b) == (Surreal::from_ordinal(a) < Surreal::from_ordinal(b)));

    std::string bytes;
    a.encode(bytes);
    b.encode(bytes);
    std::string_view rest = bytes;
    REQUIRE(Ordinal::decode(rest) == a);
    REQUIRE(Ordinal::decode(rest) == b);
    REQUIRE(!Ordinal::decode(rest));
  }
}

TEST_CASE_METHOD(LongValues, "A tower of exponents has a limit") {
  Ordinal tower = 1;
  for (unsigned height = 0; height < kMaxExponentTower; ++height) tower = Ordinal::omega_to(tower);
  CHECK(failure_of([&] { Ordinal::omega_to(tower); }) == "limit");
}

}  // namespace
}  // namespace hb
