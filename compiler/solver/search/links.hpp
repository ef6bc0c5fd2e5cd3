#pragma once

#include <span>
#include <utility>
#include <vector>

#include "position/flat_graph.hpp"

namespace hb::searching {

/// An edge, with only what play depends on.
struct Link {
  Vertex from;
  Vertex to;
  Colour colour;
  bool childish = false;

  bool belongs_to(bool left) const { return colour != (left ? Colour::Red : Colour::Blue); }
  bool touches_ground() const { return from == kGround || to == kGround; }

  friend auto operator<=>(const Link&, const Link&) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Link& link) {
    return Hash::combine(std::move(hash),
                         std::uint64_t{link.from} << 32 | link.to << 2 | static_cast<int>(link.colour));
  }
};
using Links = std::vector<Link>;

template <class Edges>
Links links_of(const Edges& edges) {
  Links links;
  links.reserve(edges.size());
  for (const auto& edge : edges) {
    links.push_back({edge.from, edge.to, edge.colour});
    if constexpr (requires { edge.childish; }) links.back().childish = edge.childish && edge.colour != Colour::Green;
  }
  return links;
}

/// For each vertex, the links at it.
class Incidence {
 public:
  struct Step {
    std::uint32_t link;
    Vertex to;
  };

  Incidence(std::span<const Link> links, std::size_t vertex_count);
  std::size_t vertex_count() const { return starts_.size() - 1; }
  std::span<const Step> at(Vertex vertex) const {
    return {steps_.data() + starts_[vertex], steps_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Step> steps_;
};

struct Relabelled {
  Links links;                   ///< Sorted, each from its lower vertex. The root is 0.
  std::vector<Vertex> original;  ///< For each new vertex, its old number.
};

/// Renumbers a connected graph so that isomorphic ones nearly always come out the same, and others never do.
Relabelled relabel(Links links, Vertex root);

}  // namespace hb::searching
