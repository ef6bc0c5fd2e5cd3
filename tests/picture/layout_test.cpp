#include <algorithm>
#include <cmath>

#include "support/failure.hpp"
#include "tests/kit/catch.hpp"
#include "tests/picture/drawing.hpp"

namespace hb {
namespace {

std::size_t crossing_count(const Scene& scene) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < scene.strokes.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      scene.strokes[first].curve.trace([&](const Segment& a) {
        scene.strokes[second].curve.trace([&](const Segment& b) { count += crosses(a, b) ? 1 : 0; });
      });
    }
  }
  return count;
}

/// The least distance from a vertex to an edge that is not its own.
double least_clearance(const Scene& scene) {
  double least = kFarAway;
  for (const Stroke& stroke : scene.strokes) {
    for (std::uint32_t joint = 0; joint < scene.joints.size(); ++joint) {
      if (joint == stroke.from || joint == stroke.to) continue;
      stroke.curve.trace(
          [&](const Segment& piece) { least = std::min(least, distance(scene.joints[joint].at, piece)); });
    }
  }
  return least;
}

void require_sound_drawing(const Scene& scene, const oracle::Edges& edges) {
  REQUIRE(scene.strokes.size() == edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Stroke& stroke = scene.strokes[index];
    REQUIRE(stroke.colour == drawing::colour_of(edges[index].colour));
    REQUIRE(scene.joints[stroke.from].on_ground == (edges[index].from == 0));
    REQUIRE(norm(stroke.curve.from() - scene.joints[stroke.from].at) < 1e-6);
    REQUIRE(norm(stroke.curve.to() - scene.joints[stroke.to].at) < 1e-6);
    REQUIRE(stroke.curve.box().low.y > -1e-6);
  }
  for (const Joint& joint : scene.joints) REQUIRE((joint.on_ground ? joint.at.y == 0 : joint.at.y > 2 * kJointRadius));
  REQUIRE(least_clearance(scene) > kJointRadius + kStrokeWidth / 2);
}

/// In the coordinates of the vertex's own `at`.
Point place_of(const Position& position, const std::string& name) {
  Budget budget;
  const FlatGraph flat = drawn_part(position, budget);
  for (const Joint& joint : compose_scene(flat, {}, budget).joints) {
    if (joint.handle && flat.marks[joint.handle->mark].mark.name == name) {
      return (joint.at - joint.handle->origin) * (1 / joint.handle->unit);
    }
  }
  throw std::logic_error(name + " is not drawn");
}

const oracle::Edges kHouse{{0, 1, 'B'}, {1, 2, 'R'}, {2, 0, 'B'}, {1, 3, 'G'}, {3, 2, 'G'}};

TEST_CASE("stalks stand upright, side by side and in order") {
  const Scene scene = drawing::scene(Position::sum({drawing::stalk("BRB"), drawing::stalk("GG")}));
  for (const Stroke& stroke : scene.strokes) {
    CHECK(std::abs(stroke.curve.to().x - stroke.curve.from().x) < 1e-9);
    CHECK(stroke.curve.to().y > stroke.curve.from().y);
  }
  CHECK(scene.strokes[3].curve.from().x > scene.strokes[0].curve.from().x + 20);
}

TEST_CASE("an arch has two feet, a loop has an inside, and parallel edges lie apart") {
  const Scene scene = drawing::scene(drawing::graph({{0, 1, 'B'}, {1, 0, 'R'}, {1, 2, 'B'}, {1, 2, 'R'}, {2, 2, 'G'}}));
  CHECK(norm(scene.strokes[0].curve.from() - scene.strokes[1].curve.to()) > 20);
  CHECK(norm(scene.strokes[2].curve.at(0.5) - scene.strokes[3].curve.at(0.5)) > 10);
  CHECK(scene.strokes[4].curve.box().width() > 15);
  CHECK(crossing_count(scene) == 0);
}

TEST_CASE("trees have no crossings") {
  oracle::Random random(1);
  for (int round = 0; round < 150; ++round) {
    oracle::Edges edges;
    const int reach = random.between(1, 40);
    for (int vertex = 1, last = random.between(1, 60); vertex <= last; ++vertex) {
      edges.push_back({random.between(std::max(0, vertex - reach), vertex - 1), vertex, random.colour("BRG")});
    }
    CAPTURE(oracle::source(edges));
    const Scene scene = drawing::scene(drawing::graph(edges));
    require_sound_drawing(scene, edges);
    REQUIRE(crossing_count(scene) == 0);
  }
}

TEST_CASE("graphs stay above the ground, with no edge through a vertex and few crossings") {
  oracle::Random random(2);
  std::size_t crossings = 0;
  for (int round = 0; round < 200; ++round) {
    const int size = random.between(2, 14);
    const oracle::Edges edges = round % 2 == 0 ? random.graph(size, "BRG") : random.block(size, "BRG");
    CAPTURE(oracle::source(edges));
    const Scene scene = drawing::scene(drawing::graph(edges));
    require_sound_drawing(scene, edges);
    crossings += crossing_count(scene);
  }
  CHECK(crossings < 50);
}

TEST_CASE("labels touch neither one another nor a vertex") {
  oracle::Random random(3);
  for (int round = 0; round < 60; ++round) {
    const oracle::Edges edges = random.graph(random.between(2, 16), "BRG");
    CAPTURE(oracle::source(edges));
    const Scene scene = drawing::scene(drawing::graph(edges), true);
    for (const Stroke& stroke : scene.strokes) {
      REQUIRE(stroke.label->box.low.y > 0);
      for (const Joint& joint : scene.joints) REQUIRE(distance(joint.at, stroke.label->box) >= kJointRadius);
      for (const Stroke& other : scene.strokes)
        REQUIRE((&other == &stroke || !other.label->box.meets(stroke.label->box)));
    }
  }
}

TEST_CASE("recolouring a graph moves nothing, and adding a twig hardly anything") {
  oracle::Random random(4);
  int unmoved = 0;
  for (int round = 0; round < 30; ++round) {
    oracle::Edges edges = random.block(12, "BR");
    const Scene before = drawing::scene(drawing::graph(edges));
    edges[random.between(0, 11)].colour = 'G';
    const Scene recoloured = drawing::scene(drawing::graph(edges));
    edges.push_back({1, oracle::vertex_count(edges), 'B'});
    const Scene grown = drawing::scene(drawing::graph(edges));
    bool same = true;
    for (std::size_t index = 0; index < before.strokes.size(); ++index) {
      REQUIRE(recoloured.strokes[index].curve.points == before.strokes[index].curve.points);
      const auto way = [&](const Scene& scene) { return scene.strokes[index].curve.tangent(0.5); };
      same = same && dot(way(before), way(grown)) > 0.99;
    }
    unmoved += same ? 1 : 0;
  }
  CHECK(unmoved >= 28);
}

TEST_CASE("`at` moves its vertex there, and no other named one") {
  const Position moved = drawing::graph(kHouse, {{3, {2, 3.5}}});
  for (const Position& whole :
       {moved, Position::sum({drawing::stalk("BR"), moved}), Position::chain({drawing::stalk("G"), moved})}) {
    CHECK(norm(place_of(whole, "v3") - Point{2, 3.5}) < 1e-9);
  }
  CHECK(norm(place_of(moved, "v2") - place_of(drawing::graph(kHouse), "v2")) < 1e-9);
}

TEST_CASE("an edge bends round a vertex that `at` puts in its way") {
  const oracle::Edges edges{{0, 1, 'B'}, {1, 2, 'R'}, {2, 3, 'B'}, {1, 3, 'G'}};
  require_sound_drawing(drawing::scene(drawing::graph(edges, {{1, {0, 1}}, {2, {0, 2}}, {3, {0, 3}}})), edges);
}

TEST_CASE("absurd places still give a picture above the ground") {
  const Scene scene = drawing::scene(drawing::graph(kHouse, {{1, {1e300, -5}}, {2, {kFarAway, 0}}}));
  CHECK(scene.bounds.width() < 1e6);
  for (const Joint& joint : scene.joints) CHECK((joint.on_ground || joint.at.y > 0));
}

TEST_CASE("long runs are elided with their count") {
  const Position edge = drawing::stalk("G");
  GraphBuilder arch;
  arch.add_stem(kGround, kGround, Position::repeat(edge, 1000));
  Budget budget;
  for (const Position& position :
       {Position::repeat(edge, 1000), Position::multiple(edge, 1000), std::move(arch).build(budget)}) {
    const Scene scene = drawing::scene(position);
    CHECK(scene.strokes.size() == 6);
    REQUIRE(scene.elisions.size() == 1);
    CHECK(scene.elisions[0].label->text == "×1000");
  }
}

TEST_CASE("an infinite stalk shrinks towards its limit, and starts afresh above it") {
  const Position endless = Position::repeat(drawing::stalk("B"), Ordinal::omega());
  const Scene scene = drawing::scene(Position::chain({endless, drawing::stalk("R")}));
  const auto length = [&](std::size_t index) { return scene.strokes[index].curve.box().height(); };
  const std::size_t last = scene.strokes.size() - 1;
  for (std::size_t index = 1; index < last; ++index) CHECK(length(index) < 0.9 * length(index - 1));
  CHECK(std::abs(length(last) - length(0)) < 1e-9);
  CHECK(scene.joints[scene.strokes[last].from].is_limit);
}

TEST_CASE("a position too large to draw is refused") {
  Position tree = drawing::stalk("B");
  for (int level = 0; level < 200; ++level) tree = Position::chain({drawing::stalk("B"), Position::sum({tree, tree})});
  REQUIRE_THROWS_WITH(drawing::scene(tree),
                      "the position is too large to draw: it has far too many edges, and a picture is limited to 5000");
}

}  // namespace
}  // namespace hb
