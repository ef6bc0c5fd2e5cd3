#include "picture/layout/mesh.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace hb {
namespace {

constexpr std::uint32_t kMostNodesByDistance = 400;

/// The nodes in order along a mesh that is one path or one cycle.
std::optional<std::vector<std::uint32_t>> single_thread(const Mesh& mesh) {
  for (const auto& around : mesh.neighbours) {
    if (around.size() > 2) return {};
  }
  std::vector<std::uint32_t> order{0, mesh.neighbours[0].front()};
  while (order.size() < mesh.size()) {
    const auto& around = mesh.neighbours[order.back()];
    order.push_back(around.front() == order[order.size() - 2] ? around.back() : around.front());
  }
  return order;
}

/// Walks through the nodes in steps of `stride`, from a first bearing and turning evenly.
Places walk(const std::vector<std::uint32_t>& order, double bearing, double turn, double stride = 1) {
  Places places(order.size());
  for (std::size_t step = 1; step < order.size(); ++step) {
    places[order[step]] = places[order[step - 1]] + heading(bearing + turn * static_cast<double>(step - 1)) * stride;
  }
  return places;
}

Places polygon(const std::vector<std::uint32_t>& order, double side) {
  const double turn = 2 * kHalfTurn / static_cast<double>(order.size());
  return walk(order, (turn - kHalfTurn) / 2, turn, side);
}

Places arch(const std::vector<std::uint32_t>& order) {
  const double corners = static_cast<double>(order.size() - 2);
  Places places = corners == 1 ? walk(order, kHalfTurn / 7, 5 * kHalfTurn / 7) : walk(order, 0, kHalfTurn / corners);
  places[order.back()].y = 0;
  return places;
}

/// A wheel whose hub is the ground: its spokes stand in a row, and one stretch of the rim will be bowed over the rest.
std::optional<Places> unrolled_wheel(const Mesh& mesh) {
  if (mesh.feet < 3 || mesh.size() != 2 * mesh.feet) return {};
  for (std::uint32_t node = mesh.feet; node < mesh.size(); ++node) {
    const auto& around = mesh.neighbours[node];
    const auto legs = std::count_if(around.begin(), around.end(), [&](std::uint32_t next) { return next < mesh.feet; });
    if (around.size() != 3 || legs != 1) return {};
  }
  Places places(mesh.size());
  std::uint32_t node = mesh.feet;
  for (std::uint32_t column = 0; column < mesh.feet; ++column) {
    places[node] = {static_cast<double>(column), 1};
    const auto& around = mesh.neighbours[node];
    node = *std::find_if(around.begin(), around.end() - 1,
                         [&](auto next) { return next >= mesh.feet && places[next].y == 0; });
  }
  plant_feet(mesh, places);
  return places;
}

std::optional<Places> regular_figure(const Mesh& mesh) {
  if (auto wheel = unrolled_wheel(mesh)) return wheel;
  if (const auto order = single_thread(mesh)) return mesh.feet == 0 ? polygon(*order, 1) : arch(*order);
  const std::size_t size = mesh.size();
  if (mesh.feet > 0 || size < 5 || mesh.links.size() != size * (size - 1) / 2) return {};
  std::vector<std::uint32_t> order(size);
  for (std::uint32_t node = 0; node < size; ++node) order[node] = node;
  return polygon(order, 1.3);
}

/// Enlarges a crowded arrangement until its nodes can be told apart.
void make_room(const Mesh& mesh, Places& places) {
  double factor = 1;
  for (std::uint32_t node = 0; node < mesh.size(); ++node) {
    for (std::uint32_t other = 0; other < node; ++other) {
      factor = std::max(factor, 0.7 / (norm(places[node] - places[other]) + 1e-9));
    }
    for (const auto& [from, to] : mesh.links) {
      if (from == node || to == node) continue;
      factor = std::max(factor, 0.28 / (distance(places[node], Segment{places[from], places[to]}) + 1e-9));
    }
  }
  for (Point& place : places) place = place * std::min(factor, 1.7);
}

}  // namespace

Mesh::Mesh(const Skeleton& skeleton, std::size_t block) {
  const auto block_links = skeleton.blocks().edges(block);
  absl::flat_hash_map<Node, std::uint32_t> index_of;
  const auto enter = [&](Node node) {
    const auto [entry, is_new] = index_of.try_emplace(node, size());
    if (is_new) nodes.push_back(node);
    return entry->second;
  };
  for (const std::uint32_t link : block_links) {
    for (const Node end : {skeleton.links[link].from, skeleton.links[link].to}) {
      if (skeleton.nodes[end].is_foot) enter(end);
    }
  }
  feet = size();
  if (feet == 0) enter(skeleton.blocks().root(block));
  for (const std::uint32_t link : block_links) {
    const std::uint32_t from = enter(skeleton.links[link].from);
    const std::uint32_t to = enter(skeleton.links[link].to);
    neighbours.resize(size());
    if (std::find(neighbours[from].begin(), neighbours[from].end(), to) != neighbours[from].end()) continue;
    links.push_back({from, to});
    neighbours[from].push_back(to);
    neighbours[to].push_back(from);
  }
}

std::vector<std::uint32_t> Mesh::hops_from(std::uint32_t first, std::uint32_t last) const {
  std::vector<std::uint32_t> hops(size(), kNone);
  std::vector<std::uint32_t> queue;
  for (std::uint32_t node = first; node <= last; ++node) {
    hops[node] = 0;
    queue.push_back(node);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::uint32_t neighbour : neighbours[queue[next]]) {
      if (hops[neighbour] != kNone) continue;
      hops[neighbour] = hops[queue[next]] + 1;
      queue.push_back(neighbour);
    }
  }
  return hops;
}

Places arrange_mesh(const Mesh& mesh, Budget& budget) {
  if (auto figure = regular_figure(mesh)) return std::move(*figure);
  Places layered = arrange_in_layers(mesh, budget);
  if (mesh.size() > kMostNodesByDistance || untidiness(mesh, layered) < 1e-4) return layered;

  Places best;
  double best_untidiness = kFarAway;
  // A later arrangement must be clearly better, or every small edit would bring a different one to the top.
  const auto consider = [&](Places places) {
    untangle(mesh, places, budget);
    const double measured = untidiness(mesh, places);
    if (measured > 0.8 * best_untidiness - (mesh.feet > 0 ? 0.3 : 0.1)) return;
    best = std::move(places);
    best_untidiness = measured;
  };
  // Left free, a symmetrical graph keeps its symmetry. Any other is steadier when it is tied to its feet.
  Places free = arrange_by_distance(mesh, 0, budget);
  if (mesh.feet > 0 && untidiness(mesh, free) > 0.45) consider(arrange_over_feet(mesh, budget));
  consider(std::move(free));
  consider(std::move(layered));
  const std::optional<Places> inside = arrange_inside_a_cycle(mesh, budget);
  if (inside) consider(*inside);
  const unsigned attempts = std::min(8U, 120 / static_cast<unsigned>(mesh.links.size()));
  for (unsigned attempt = 1; attempt <= attempts && best_untidiness > 0.8; ++attempt) {
    consider(arrange_by_distance(mesh, attempt, budget));
  }
  // Symmetry is worth a little crowding.
  if (inside && best_untidiness > 0.1 && untidiness(mesh, *inside) < best_untidiness + 0.9) best = *inside;
  // Furniture that looks like furniture is worth a few more crossings.
  if (auto furniture = arrange_on_legs(mesh, budget);
      furniture && untidiness(mesh, *furniture) < 3 * best_untidiness + 4) {
    best = std::move(*furniture);
  }
  make_room(mesh, best);
  return best;
}

}  // namespace hb
