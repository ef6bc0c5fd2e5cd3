#include "picture/layout/growth.hpp"

#include <algorithm>
#include <utility>

#include "picture/layout/mesh.hpp"

namespace hb {

Growth::Growth(const Skeleton& skeleton, const std::vector<bool>& skipped, Budget& budget)
    : skeleton_(skeleton), budget_(budget), limbs_(skeleton.blocks().size()), places_(skeleton.nodes.size()) {
  for (std::uint32_t block = 0; block < limbs_.size(); ++block) {
    budget.poll();
    if (!skipped[block]) limbs_[block] = grow(block);
  }
}

unsigned Growth::height_above(Node node) const {
  unsigned height = 0;
  for (const std::uint32_t block : skeleton_.blocks_on(node)) height = std::max(height, limbs_[block].height);
  return height;
}

Growth::Limb Growth::grow(std::uint32_t block) {
  const BlockTree& blocks = skeleton_.blocks();
  const auto links = blocks.edges(block);
  const auto vertices = blocks.vertices(block);
  const Link& first = skeleton_.links[links.front()];
  Limb limb;
  for (const Vertex vertex : vertices) limb.height = std::max(limb.height, 1 + height_above(vertex));
  if (vertices.empty() && blocks.root(block) == kGround) {
    places_[first.from] = {};
    places_[first.to] = {0.7, 0};
    Sketch arch{{{first.from, places_[first.from]}, {first.to, places_[first.to]}}, {}};
    arch.join_all(skeleton_, links, places_);
    limb.ornament.push_back({Ornament::Kind::Other, std::move(arch)});
  } else if (vertices.empty()) {
    limb.ornament.push_back({Ornament::Kind::Petal, {{}, {{links.front(), Curve::petal({}, {0, 1}, 0.7)}}}});
  } else if (vertices.size() == 1 && (links.size() == 1 || blocks.root(block) != kGround)) {
    const double length = std::max(first.length * first.scale, 0.3 * static_cast<double>(links.size() - 1));
    limb.bough.push_back({links, vertices.front(), length, take_crown(vertices.front()), limb.height});
  } else {
    limb.ornament.push_back({Ornament::Kind::Other, sketch_mesh(block)});
    ++limb.height;
  }
  return limb;
}

Sketch Growth::sketch_mesh(std::uint32_t block) {
  const Mesh mesh(skeleton_, block);
  const Places places = arrange_mesh(mesh, budget_);
  const bool rooted = mesh.feet == 0;
  std::vector<std::vector<Ornament>> loads(mesh.size());
  for (std::uint32_t node = mesh.supports(); node < mesh.size(); ++node) loads[node] = take_ornaments(mesh.nodes[node]);

  Sketch best;
  double best_cost = kFarAway;
  // The block grows until its loads have room.
  for (const double size : {1.0, 1.35, 1.8, 2.5, 4.0}) {
    double cost = size - 1;
    if (cost >= best_cost) break;
    Sketch sketch;
    for (std::uint32_t node = 0; node < mesh.size(); ++node) {
      places_[mesh.nodes[node]] = places[node] * size;
      if (!rooted || node > 0) sketch.spots.push_back({mesh.nodes[node], places[node] * size});
    }
    sketch.join_all(skeleton_, skeleton_.blocks().edges(block), places_);
    const double floor = rooted ? sketch.box().low.y - 0.3 : 0.25;
    for (std::uint32_t node = 0; node < mesh.size(); ++node) {
      cost += hang_ornaments(sketch, places[node] * size, loads[node], floor, rooted, budget_);
    }
    if (cost >= best_cost) continue;
    best = std::move(sketch);
    best_cost = cost;
  }
  return best;
}

std::vector<Ornament> Growth::take_ornaments(Node node) {
  const bool only_leaves =
      std::all_of(skeleton_.blocks_on(node).begin(), skeleton_.blocks_on(node).end(), [&](auto block) {
        const std::vector<Bough>& bough = limbs_[block].bough;
        return bough.empty() || (bough.front().height == 1 && bough.front().links.size() == 1);
      });
  std::vector<Ornament> ornaments;
  std::vector<Bough> boughs;
  for (const std::uint32_t block : skeleton_.blocks_on(node)) {
    for (Ornament& ornament : limbs_[block].ornament) ornaments.push_back(std::move(ornament));
    if (limbs_[block].bough.empty()) continue;
    if (only_leaves) {
      ornaments.push_back({Ornament::Kind::Leaf, spread_boughs(std::move(limbs_[block].bough), true)});
    } else {
      boughs.push_back(std::move(limbs_[block].bough.front()));
    }
  }
  if (!boughs.empty()) {
    ornaments.insert(ornaments.begin(),
                     {Ornament::Kind::Other, spread_boughs(std::move(boughs), height_above(node) % 2 == 0)});
  }
  return ornaments;
}

Sketch Growth::take_crown(Node node) {
  std::vector<Ornament> ornaments = take_ornaments(node);
  const auto is_large = [](const Ornament& ornament) { return ornament.kind == Ornament::Kind::Other; };
  Sketch crown;
  if (std::count_if(ornaments.begin(), ornaments.end(), is_large) == 1) {
    const auto upright = std::find_if(ornaments.begin(), ornaments.end(), is_large);
    crown = std::move(upright->sketch);
    ornaments.erase(upright);
    if (ornaments.size() > 1) {
      // Half go to each side.
      const auto middle = ornaments.begin() + static_cast<std::ptrdiff_t>(ornaments.size() / 2);
      hang_ornaments(crown, {}, {ornaments.begin(), middle}, -kFarAway, true, budget_);
      ornaments.erase(ornaments.begin(), middle);
    }
  }
  hang_ornaments(crown, {}, ornaments, -kFarAway, true, budget_);
  return crown;
}

Sketch Growth::take_grounded(std::uint32_t block) {
  Limb& limb = limbs_[block];
  if (limb.bough.empty()) return std::move(limb.ornament.front().sketch);
  const Link& link = skeleton_.links[limb.bough.front().links.front()];
  Sketch sketch = spread_boughs(std::move(limb.bough), true);
  sketch.spots.push_back({skeleton_.nodes[link.from].is_foot ? link.from : link.to, {}});
  return sketch;
}

}  // namespace hb
