#include "game/infinite/expansion.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "tests/game/infinite/fixture.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

struct SignSequences : LongValues {
  Signs random_runs(int most) {
    Signs signs;
    for (int runs = random.between(0, most); runs > 0; --runs)
      signs.append(one_in(2), random_ordinal(random.between(0, 2)));
    return signs;
  }

  /// Runs, with the signs of some numbers between them.
  Signs random_signs() {
    Signs signs = random_runs(2);
    for (int parts = random.between(0, 2); parts > 0; --parts) {
      signs.append(signs_of(random_number(1), budget));
      signs.append(random_runs(2));
    }
    return signs;
  }
};

/// Minus comes before the end, and the end before plus.
int dictionary_order(const Signs& a, const Signs& b) {
  SignCursor first(a);
  SignCursor second(b);
  first.take_common(second);
  const auto rank = [](const SignCursor& cursor) { return cursor.done() ? 0 : cursor.next_is_plus() ? 1 : -1; };
  return std::clamp(rank(first) - rank(second), -1, 1);
}

Signs signs_from_runs(const std::vector<std::pair<char, Ordinal>>& runs) {
  Signs signs;
  for (const auto& [sign, length] : runs) signs.append(sign == '+', length);
  return signs;
}

TEST_CASE_METHOD(SignSequences, "Well-known sign expansions spell their numbers") {
  const Ordinal omega = Ordinal::omega();
  const auto spelt = [&](const Signs& signs) { return text(number_of(signs, budget)); };
  CHECK(spelt(signs_from_runs({{'+', omega}, {'-', 1}})) == "omega - 1");
  CHECK(spelt(signs_from_runs({{'+', omega}, {'-', omega}})) == "omega/2");
  CHECK(spelt(signs_from_runs({{'+', omega}, {'-', omega * omega}})) == "sqrt(omega)");
  CHECK(spelt(signs_from_runs({{'+', omega * 2}, {'-', omega * omega}})) == "omega + sqrt(omega)");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', omega}})) == "1/omega");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', omega * omega}})) == "1/omega^omega");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', omega}, {'+', omega}})) == "1/sqrt(omega)");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', 1}, {'+', omega}})) == "1 - 1/omega");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', 1}}).repeated(omega)) == "2/3");
  CHECK(spelt(signs_from_runs({{'+', omega}, {'-', omega}}).repeated(omega)) == "2*omega/3");
  CHECK(spelt(signs_from_runs({{'+', 1}, {'-', 1}}).repeated(omega * 2)) == "2/3 + 2/(3*omega)");
  CHECK(failure_of([&] { signs_from_runs({{'+', 1}, {'-', omega}}).repeated(omega); }) == "unsupported");
  CHECK(failure_of([&] { signs_from_runs({{'+', 1}, {'-', 1}}).repeated(omega * omega); }) == "unsupported");
}

TEST_CASE_METHOD(SignSequences, "Number to signs to number is the identity") {
  for (int round = 0; round < 1500; ++round) {
    const Surreal number = random_number(1 + round % 3);
    INFO(text(number));
    REQUIRE(number_of(signs_of(number, budget), budget) == number);
    REQUIRE(number_of(signs_of(number, budget).negated(), budget) == -number);
  }
}

TEST_CASE_METHOD(SignSequences, "Signs to number to signs is the identity") {
  int unsupported = 0;
  for (int round = 0; round < 1500; ++round) {
    const Signs signs = round % 2 == 0 ? random_runs(6) : random_signs();
    if (round % 2 == 1 && failure_of([&] { number_of(signs, budget); }) == "unsupported") {
      ++unsupported;
      continue;
    }
    const Surreal number = number_of(signs, budget);
    INFO(text(number));
    REQUIRE(dictionary_order(signs_of(number, budget), signs) == 0);
  }
  CHECK(unsupported < 30);
}

TEST_CASE_METHOD(SignSequences, "The order of numbers is the dictionary order of their signs") {
  for (int round = 0; round < 1500; ++round) {
    const Surreal shared = one_in(2) ? random_number() : Surreal();
    const Surreal a = shared + random_number();
    const Surreal b = shared + random_number();
    INFO(text(a) << "; " << text(b));
    REQUIRE(dictionary_order(signs_of(a, budget), signs_of(b, budget)) == (a - b).sign());
  }
}

TEST_CASE_METHOD(SignSequences, "A number lies on the side of each of its prefixes that the next sign says") {
  for (int round = 0; round < 300; ++round) {
    const Surreal number = random_number();
    const Signs signs = signs_of(number, budget);
    for (const Ordinal& length : {Ordinal(round % 40), random_ordinal(1), random_ordinal(), random_ordinal()}) {
      SignCursor cursor(signs);
      const Signs start = cursor.take(length);
      const Surreal prefix = number_of(start, budget);
      INFO(text(number) << " after " << length.to_string() << " signs");
      REQUIRE(start.length() == std::min(length, signs.length()));
      REQUIRE((number - prefix).sign() == (cursor.done() ? 0 : cursor.next_is_plus() ? 1 : -1));
    }
  }
}

TEST_CASE_METHOD(SignSequences, "The simplest number within bounds is a prefix of every number within them") {
  for (int round = 0; round < 500; ++round) {
    std::array numbers = {random_number(), random_number(), random_number()};
    std::sort(numbers.begin(), numbers.end());
    const auto& [low, middle, high] = numbers;
    if (low == middle || middle == high) continue;
    INFO(text(low) << "; " << text(middle) << "; " << text(high));
    const auto lower = one_in(5) ? std::nullopt : std::optional(SurrealBound{low, one_in(2)});
    const auto upper = one_in(5) ? std::nullopt : std::optional(SurrealBound{high, one_in(2)});
    const Surreal simplest = *simplest_within(lower, upper, budget);
    REQUIRE((!lower || simplest > low || (lower->inclusive && simplest == low)));
    REQUIRE((!upper || simplest < high || (upper->inclusive && simplest == high)));
    const Signs signs = signs_of(simplest, budget);
    REQUIRE(dictionary_order(SignCursor(signs_of(middle, budget)).take(signs.length()), signs) == 0);
  }
}

TEST_CASE_METHOD(SignSequences, "Finite sign expansions agree with the simplicity rule") {
  for (int round = 0; round < 300; ++round) {
    oracle::Edges edges;
    Signs signs;
    for (int height = 0; height < round % 12; ++height) {
      edges.push_back({height, height + 1, random.colour("BR")});
      signs.append(edges.back().colour == 'B', 1);
    }
    REQUIRE(number_of(signs, budget).as_rational() == oracle::number(edges));
  }
}

}  // namespace
}  // namespace hb
