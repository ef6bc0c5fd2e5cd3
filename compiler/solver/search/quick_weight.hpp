#pragma once

#include <optional>

#include "game/short/context.hpp"
#include "position/position.hpp"

namespace hb {

/// The atomic weight of a position with cycles that only green holds up, if the flow rule gives it without a search.
std::optional<Dyadic> quick_atomic_weight(Context& context, const Position& position);

}  // namespace hb
