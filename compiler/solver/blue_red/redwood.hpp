#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/blue_red/range.hpp"
#include "solver/blue_red/search.hpp"

namespace hb::blue_red {

/// A redwood bed: one side's feet on the ground, each under its own leg of the other colour, and a mattress of that
/// colour whose every edge joins a leg's top to a hub. It is worth 1/2^(m+1) to the feet's owner, where m is the most
/// mattress edges that can go with the tops still in one piece.
class RedwoodBed {
 public:
  /// Empty unless the graph, which has no loops, is a bed.
  static std::optional<RedwoodBed> recognise(const NumberBlock& graph);

  Side owner() const { return owner_; }
  Dyadic value(Budget& budget) const;

 private:
  Side owner_ = kBlue;
  std::uint32_t top_count_ = 0;
  Dyadic mattress_edges_;                         ///< A whole load on a top counts as that many loose edges.
  std::vector<std::vector<std::uint32_t>> hubs_;  ///< The tops that each hub touches.
};

}  // namespace hb::blue_red
