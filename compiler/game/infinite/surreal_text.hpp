#pragma once

#include <cstddef>

#include "game/infinite/surreal.hpp"
#include "game/short/notation.hpp"

namespace hb {

/// Source text for the number, such as `3*omega/4 - 1`, cut to about `max_bytes`.
GameText surreal_text(const Surreal& number, Notation notation, std::size_t max_bytes = kMaxTextBytes);

/// The text as the operand of `^`, or of the star of a nimber: in brackets, unless it is a numeral or a name.
std::string operand_text(const GameText& text);

}  // namespace hb
