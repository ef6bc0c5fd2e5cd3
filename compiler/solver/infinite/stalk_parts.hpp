#pragma once

#include "position/position.hpp"
#include "support/budget.hpp"

namespace hb {

/// A bare stalk, parted under its first green edge.
struct GreenSplit {
  Position below;  ///< Blue and red only.
  Position rest;   ///< Empty, or green at its foot.
};

GreenSplit split_at_green(const Position& stalk, Budget& budget);

}  // namespace hb
