#pragma once

#include <string>

#include "cli/output.hpp"
#include "position/position.hpp"
#include "support/budget.hpp"

namespace hb::cli {

/// The standing edges by number, as an outline that grows from the ground. Long runs are left out.
std::string board_text(const Position& position, const Painter& paint, Budget& budget);

/// The numbers of the edges that stand in `before` and not in `after`, such as "3-5, 9"; or their count, if many.
std::string fallen_edges(const Position& before, const Position& after, const Ordinal& cut_edge, Budget& budget);

}  // namespace hb::cli
