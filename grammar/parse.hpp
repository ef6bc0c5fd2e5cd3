#pragma once

#include <cstddef>
#include <span>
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

/// The words of the grammar, such as `let` and `then`.
std::span<const std::string_view> keywords();
bool is_keyword(std::string_view word);
/// A keyword, or a name that printed values use. The parser refuses to let a program define one.
bool is_reserved(std::string_view word);
/// Whether `word` is spelt as a name, reserved or not.
bool is_name(std::string_view word);

}  // namespace hb::syntax
