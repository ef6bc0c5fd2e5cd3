#include "solver/explain.hpp"

#include "tests/kit/catch.hpp"
#include "tests/solver/engine.hpp"

namespace hb {
namespace {

/// Every step must state its own position's value, and be made of the whole position's edges under their numbers.
void check_derivation(kit::Engine& engine, const Derivation& step, const oracle::Edges& whole) {
  oracle::Edges edges;
  for (const FlatEdge& edge : flatten(step.position, engine.budget).edges) {
    REQUIRE(colour_letter(edge.colour) == whole.at(*edge.number.to_u64() - 1).colour);
    edges.push_back(
        {static_cast<int>(edge.from), static_cast<int>(edge.to), colour_letter(edge.colour), edge.childish});
  }
  REQUIRE(engine.referee.agrees(engine.value(step.position), edges));
  REQUIRE(step.value == value_text(engine.context, engine.value(step.position), Notation::Plain, 100).text);
  REQUIRE_FALSE(step.reasons.empty());
  for (const Derivation& inner : step.steps) check_derivation(engine, inner, whole);
}

std::string reasons_for(const Position& position) {
  kit::Engine engine;
  std::string text;
  for (const std::string& line : explain(engine.solver, position, 0, Notation::Plain, engine.budget).reasons) {
    text += line + "\n";
  }
  return text;
}

}  // namespace

TEST_CASE("each step of an explanation is true of its own position") {
  const char* colours = GENERATE("G", "BR", "BRG");
  kit::Engine engine;
  kit::RandomTerms terms(31, colours);
  for (int round = 0; round < 150; ++round) {
    const kit::Sample sample = terms.next(8);
    const Position position = round % 7 == 0 ? Position::childish(sample.position) : sample.position;
    INFO(oracle::source(sample.edges));
    check_derivation(engine, explain(engine.solver, position, 3, Notation::Plain, engine.budget), sample.edges);
  }
}

TEST_CASE("an explanation names the rule that applies") {
  const auto says = [](const Position& position, std::string_view words) {
    return reasons_for(position).find(words) != std::string::npos;
  };
  CHECK(says(kit::stalk("BRRB"), "1 - 1/2 - 1/4 + 1/8 = 3/8"));
  CHECK(says(Position::sum({kit::stalk("GGG"), kit::stalk("GGGGG")}), "3 = 011\n  5 = 101\n"));
  CHECK(says(kit::graph({{0, 1, 'B'}, {1, 2, 'B'}, {1, 3, 'R'}}), "Colon principle"));
  CHECK(says(kit::graph({{0, 1, 'G'}, {1, 2, 'G'}, {2, 0, 'G'}}), "Fusion principle"));
  CHECK(says(kit::graph({{0, 1, 'B'}, {1, 2, 'G'}, {2, 0, 'R'}}), "purple mountain"));
  CHECK(says(kit::graph({{0, 1, 'B'}, {1, 2, 'R'}, {2, 0, 'B'}}), "{1/2 | 2} = 1"));
  CHECK(says(kit::graph({{0, 1, 'G'}, {1, 2, 'B'}, {2, 0, 'G'}}), "reversible"));
  CHECK(says(Position::multiple(Position::repeat(kit::stalk("G"), 1'000'000'000), 1001), "1001 parts"));
}

}  // namespace hb
