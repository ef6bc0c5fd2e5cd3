#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// How deep brackets and operators may nest. That is more than a machine stack holds: walk a tree through deep().
inline constexpr std::size_t kMaxNesting = 10'000;
/// Later errors still break their statements, but only their number is reported.
inline constexpr std::size_t kMaxSyntaxErrors = 10'000;

/// Always gives a tree. `text` is an editor's buffer, or what decode() made of a file.
Tree parse(std::string text);

/// Whether `text` stops in the middle of a statement that another line could finish.
bool is_unfinished(std::string_view text);

}  // namespace hb::syntax
