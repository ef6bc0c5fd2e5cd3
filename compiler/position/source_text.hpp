#pragma once

#include <cstddef>
#include <string>

#include "position/position.hpp"

namespace hb {

/// One line of source for a position with the same standing edges. Text past `max_bytes` is replaced by "…".
std::string position_source(const Position& position, std::size_t max_bytes = std::size_t{1} << 28);

}  // namespace hb
