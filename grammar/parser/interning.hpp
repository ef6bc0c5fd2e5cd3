#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// Gives each Name and Vertex its id, and returns where each id is spelt.
std::vector<Span> intern_names(std::string_view text, std::span<Node> nodes);

}  // namespace hb::syntax
