#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "position/graph.hpp"

namespace hb {

/// Disjoint sets of vertices, each named by its lowest, so that the ground's set is always kGround.
class VertexSets {
 public:
  explicit VertexSets(std::uint32_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t size() const { return static_cast<std::uint32_t>(parents_.size()); }

  Vertex add() {
    parents_.push_back(size());
    return parents_.back();
  }

  Vertex find(Vertex vertex) {
    while (parents_[vertex] != vertex) {
      parents_[vertex] = parents_[parents_[vertex]];
      vertex = parents_[vertex];
    }
    return vertex;
  }

  void join(Vertex first, Vertex second) {
    first = find(first);
    second = find(second);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<Vertex> parents_;
};

/// Gives vertices new numbers in the order in which they are first asked for. The ground keeps 0.
class Renumbering {
 public:
  explicit Renumbering(std::uint32_t old_count) : numbers_(old_count, kNone) { numbers_[kGround] = kGround; }

  Vertex operator()(Vertex old) {
    if (numbers_[old] == kNone) numbers_[old] = count_++;
    return numbers_[old];
  }
  bool has(Vertex old) const { return numbers_[old] != kNone; }
  std::uint32_t count() const { return count_; }

 private:
  std::vector<Vertex> numbers_;
  std::uint32_t count_ = 1;
};

}  // namespace hb
