#include "library/term_encoding.hpp"

#include <random>
#include <string>

#include "library/bytes.hpp"
#include "position/cuts.hpp"
#include "position/flat_graph.hpp"
#include "position/graph_builder.hpp"
#include "position/source_text.hpp"
#include "support/failure.hpp"
#include "support/utf8.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

class RandomTerms {
 public:
  explicit RandomTerms(Budget& budget) : budget_(budget) {}

  unsigned below(std::size_t end) { return static_cast<unsigned>(random_() % end); }

  Position term(int depth) {
    try {
      return attempt(depth);
    } catch (const Failure&) {
      return term(depth);
    }
  }

 private:
  Colour colour() { return static_cast<Colour>(below(3)); }

  Position attempt(int depth) {
    switch (depth == 0 ? 0 : below(11)) {
      case 0:
        return Position::stalk({colour(), colour()}, {{1, below(9)}, {1, below(9)}});
      case 1:
        return Position::chain({term(depth - 1), term(depth - 1)});
      case 2:
        return Position::sum({term(depth - 1), term(depth - 1)});
      case 3:
        return Position::repeat(term(depth - 1), below(4) == 0 ? Ordinal::omega() : below(4));
      case 4:
        return Position::multiple(term(depth - 1), below(4));
      case 5:
        return Position::branch(term(depth - 1));
      case 6:
        return Position::negative(term(depth - 1));
      case 7:
        return Position::childish(term(depth - 1));
      case 8:
        return cut(term(depth), 1 + below(8), budget_);
      default:
        return graph(depth);
    }
  }

  Position graph(int depth) {
    GraphBuilder builder;
    builder.ensure_vertices(4);
    builder.name_vertex(1, "größe");
    builder.place_vertex(2, {0.1, -1.0 * below(5)});
    if (below(2) == 0) builder.set_top(below(4));
    builder.add_edge(kGround, 1, colour());
    builder.add_edge(below(3), below(3), colour());
    builder.add_stem(below(3), below(4), term(depth - 1));
    builder.add_load(below(3), term(depth - 1));
    return std::move(builder).build(budget_);
  }

  Budget& budget_;
  std::mt19937 random_{5};
};

}  // namespace

TEST_CASE("a stored term comes back the same, with its numbers, names and places") {
  Budget budget;
  GameStore store;
  Context context{store, budget};
  RandomTerms random(budget);
  for (int trial = 0; trial < 1500; ++trial) {
    const Position position = random.term(3);
    INFO(position_source(position));
    const std::string bytes = encode_term(position, budget);
    const Position back = decode_term(context, bytes);
    REQUIRE((back == position));
    REQUIRE(back.number_span() == position.number_span());
    REQUIRE(position_source(back) == position_source(position));
    REQUIRE(encode_term(back, budget) == bytes);
  }
}

TEST_CASE("shared parts are stored once, however deep") {
  Budget budget;
  GameStore store;
  Context context{store, budget};
  Position bush;
  for (int level = 0; level < 200; ++level)
    bush = Position::chain({Position::edge(Colour::Green), Position::sum({bush, bush})});
  CHECK(encode_term(bush, budget).size() < 3000);

  Position tower = Position::edge(Colour::Red);
  for (int level = 0; level < 50'000; ++level) tower = Position::branch(tower);
  CHECK((decode_term(context, encode_term(tower, budget)) == tower));
}

TEST_CASE("altered bytes give a refusal or a sound position") {
  Budget budget;
  GameStore store;
  Context context{store, budget};
  RandomTerms random(budget);
  int refused = 0;
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string bytes = encode_term(random.term(2), budget);
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(trial % 2 == 0 ? 4 : 256));
    try {
      const Position position = decode_term(context, bytes);
      const FlatGraph flat = flatten(position, budget, {.max_edges = 1000});
      REQUIRE(position.edge_count() == flat.edges.size());
      ++accepted;
    } catch (const Failure&) {
      ++refused;
    }
  }
  CHECK(refused > 1000);
  CHECK(accepted > 100);
}

TEST_CASE("only well-formed UTF-8 passes for text") {
  CHECK(is_valid_utf8("größe ω ∗ 🌲"));
  for (const char* bad : {"\x80", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x88", "\xFF"}) {
    CHECK_FALSE(is_valid_utf8(bad));
  }
}

}  // namespace hb
