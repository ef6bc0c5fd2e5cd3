#include "position/enumeration/enumeration.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <numeric>
#include <set>
#include <vector>

#include "position/flat_graph.hpp"
#include "support/failure.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

std::vector<Position> whole_family(Family family, std::uint64_t edges, std::string_view colours) {
  Budget budget;
  const auto enumerator = enumerate(family, edges, parse_colour_set(colours));
  std::vector<Position> positions;
  while (const auto position = enumerator->next(budget)) positions.push_back(*position);
  return positions;
}

std::vector<std::size_t> family_sizes(Family family, std::string_view colours, std::uint64_t most_edges) {
  std::vector<std::size_t> sizes;
  for (std::uint64_t edges = 1; edges <= most_edges; ++edges)
    sizes.push_back(whole_family(family, edges, colours).size());
  return sizes;
}

/// The least of the edge lists under every renumbering of the vertices: slow, and independent of nauty.
std::vector<std::array<Vertex, 3>> least_renumbering(const Position& position) {
  Budget budget;
  const FlatGraph flat = flatten(position, budget);
  std::vector<Vertex> names(flat.vertex_count);
  std::iota(names.begin(), names.end(), 0);
  std::vector<std::array<Vertex, 3>> least;
  do {
    std::vector<std::array<Vertex, 3>> edges;
    for (const FlatEdge& edge : flat.edges) {
      const auto [low, high] = std::minmax(names[edge.from], names[edge.to]);
      edges.push_back({low, high, static_cast<Vertex>(edge.colour)});
    }
    std::sort(edges.begin(), edges.end());
    if (least.empty() || edges < least) least = edges;
  } while (std::next_permutation(names.begin() + 1, names.end()));
  return least;
}

}  // namespace

TEST_CASE("families have the known sizes") {
  using Sizes = std::vector<std::size_t>;
  CHECK(family_sizes(Family::Graphs, "G", 6) == Sizes{2, 6, 20, 74, 289, 1203});
  CHECK(family_sizes(Family::Graphs, "BR", 5) == Sizes{4, 21, 128, 870, 6384});
  CHECK(family_sizes(Family::Graphs, "BRG", 4) == Sizes{6, 45, 399, 3963});
  CHECK(family_sizes(Family::Trees, "BRG", 4) == Sizes{3, 15, 82, 495});
  CHECK(family_sizes(Family::Trees, "G", 9) == Sizes{1, 2, 4, 9, 20, 48, 115, 286, 719});
  CHECK(family_sizes(Family::Stalks, "BRG", 4) == Sizes{3, 9, 27, 81});
}

TEST_CASE("there are 1,000,131 three-colour trees of eight edges") {
  Budget budget;
  const auto trees = enumerate(Family::Trees, 8, parse_colour_set("BRG"));
  std::size_t count = 0;
  while (trees->next(budget)) ++count;
  CHECK(count == 1'000'131);
}

TEST_CASE("no two positions of a family are isomorphic") {
  const Family family = GENERATE(Family::Stalks, Family::Trees, Family::Graphs);
  const std::vector<Position> positions = whole_family(family, 4, "RG");
  std::set<std::vector<std::array<Vertex, 3>>> classes;
  for (const Position& position : positions) {
    REQUIRE(position.edge_count() == 4);
    REQUIRE_FALSE(position.colours().blue);
    REQUIRE((family == Family::Graphs || !position.has_cycle()));
    classes.insert(least_renumbering(position));
  }
  CHECK(classes.size() == positions.size());
}

TEST_CASE("a family of no edges holds the empty position") {
  const Family family = GENERATE(Family::Stalks, Family::Trees, Family::Graphs);
  CHECK(whole_family(family, 0, "B") == std::vector{Position()});
}

TEST_CASE("a vast family gives its first positions without listing the rest") {
  Budget budget;
  for (const Family family : {Family::Stalks, Family::Trees, Family::Graphs}) {
    const auto enumerator = enumerate(family, 40, parse_colour_set("BRG"));
    for (int taken = 0; taken < 20; ++taken) REQUIRE(enumerator->next(budget)->edge_count() == 40);
  }
}

TEST_CASE("two threads enumerate the same graphs in the same order") {
  auto other = std::async(std::launch::async, [] { return whole_family(Family::Graphs, 5, "BR"); });
  const std::vector<Position> own = whole_family(Family::Graphs, 5, "BR");
  CHECK((own == other.get()));
}

TEST_CASE("an enumerator goes on after its budget ran out") {
  Budget budget;
  Budget spent;
  spent.cancel();
  const auto enumerator = enumerate(Family::Graphs, 3, parse_colour_set("BR"));
  for (const Position& expected : whole_family(Family::Graphs, 3, "BR")) {
    REQUIRE_THROWS_AS(enumerator->next(spent), OutOfBudget);
    REQUIRE((enumerator->next(budget) == expected));
  }
}

TEST_CASE("bad colours and vast sizes are refused") {
  CHECK_THROWS_AS(parse_colour_set(""), Failure);
  CHECK_THROWS_AS(parse_colour_set("blue"), Failure);
  CHECK(parse_colour_set("le").size() == 2);
  CHECK_THROWS_WITH(enumerate(Family::Graphs, 101, {.green = true}), Catch::Matchers::StartsWith("this list is past"));
}

}  // namespace hb
