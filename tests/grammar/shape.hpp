#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// Such as "(Sum 1 (Subtracted x))".
std::string shape_of(const Tree& tree, const Node& node);
/// The statements' shapes, parted by "; ". A broken one is "!" and its name.
std::string shape_of(const Tree& tree);
std::string shape_of_text(std::string_view text);
/// The codes of its syntax errors, parted by spaces.
std::string codes_of_text(std::string_view text);
/// What each fix of its first error makes of it.
std::vector<std::string> fixed_texts(std::string_view text);

/// A seeded jumble of tokens, of which a fair share is well formed.
std::string random_program(unsigned seed);

}  // namespace hb::syntax
