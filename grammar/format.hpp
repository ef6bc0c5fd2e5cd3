#pragma once

#include <string>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// The source in the one layout, with its comments and its kind of line ending. One with a syntax error stays as it is.
std::string format(const Tree& tree);

}  // namespace hb::syntax
