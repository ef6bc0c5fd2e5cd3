#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "picture/layout/sketch.hpp"

namespace hb {

/// One link, or several parallel ones, and all that they carry.
struct Bough {
  std::span<const std::uint32_t> links;
  Node tip;
  double length;
  Sketch crown;     ///< With the tip at its origin.
  unsigned height;  ///< In links, counting this one.
};

/// Spreads boughs upwards from the origin so that none touches another. A bough far taller than the rest stands upright
/// as the trunk, and the first of the others goes to its left or right.
Sketch spread_boughs(std::vector<Bough> boughs, bool first_goes_left);

}  // namespace hb
