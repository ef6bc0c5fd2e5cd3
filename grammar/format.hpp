#pragma once

#include <string>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// The source in the one layout. Comments, the kind of line ending and broken statements stay as they are.
std::string format(const Tree& tree);

}  // namespace hb::syntax
