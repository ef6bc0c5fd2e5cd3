#pragma once

#include <optional>
#include <vector>

#include "solver/blue_red/search.hpp"

namespace hb::blue_red {

/// A cycle through the root that carries nothing. Each cut leaves two stalks, and each stalk is one edge longer than
/// the one before, so all the cuts together take a linear number of additions.
class Arch {
 public:
  /// Empty unless the graph, which is connected and has no loops, is an arch.
  static std::optional<Arch> recognise(const NumberBlock& graph);

  Dyadic value(Budget& budget) const;

 private:
  std::vector<bool> blue_;  ///< The edges in order, from the root round to the root.
};

}  // namespace hb::blue_red
