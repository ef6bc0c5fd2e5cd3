#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "game/short/dyadic.hpp"
#include "support/budget.hpp"

namespace hb {

/// A connected blue-red graph with a number standing on each vertex. It is usually one 2-connected block, and may have
/// loops and parallel edges.
struct NumberBlock {
  struct Edge {
    std::uint32_t from, to;
    bool blue;
    friend bool operator==(const Edge&, const Edge&) = default;
  };
  std::vector<Edge> edges;
  std::vector<Dyadic> loads;  ///< One a vertex. Vertex 0 is the root, and its load is ignored.
  friend bool operator==(const NumberBlock&, const NumberBlock&) = default;
};

/// Both ends are inclusive.
struct NumberBounds {
  Dyadic lower, upper;
};

/// What counting edges proves, in about linear time.
NumberBounds static_bounds(const NumberBlock& block);

/// The search for one block's value. After OutOfBudget it can be asked again, and keeps what it has learnt.
class BlueRedSearch {
 public:
  explicit BlueRedSearch(NumberBlock block);
  BlueRedSearch(BlueRedSearch&&) noexcept;
  BlueRedSearch& operator=(BlueRedSearch&&) noexcept;
  ~BlueRedSearch();

  Dyadic value(Budget& budget);
  /// The sign of value - `threshold`, which often costs far less than the value.
  int compare(const Dyadic& threshold, Budget& budget);
  /// What is proved so far. Alone among the methods, it is safe while another thread searches.
  NumberBounds bounds() const;
  /// Frees the table and keeps the bounds.
  void release_memory();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hb
