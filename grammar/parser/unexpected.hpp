#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "grammar/diagnostic.hpp"

namespace hb::syntax {

enum class Expected : std::uint8_t {
  Value,
  Name,
  Module,
  Equals,
  In,
  Then,
  Else,
  Block,
  Closer,
  StemCloser,
  Comma,
  Coordinates,
  Count,
  Vertex,
  GraphLine,
  AfterVertex,
  Dash,
  EndOfLine,
  EndOfStatement,
};

/// Where the parser could not go on.
struct Stop {
  std::string_view text;  ///< The source, as far as the parser may read.
  Expected expected;
  std::uint32_t offset;
  Span last_token;
  std::uint32_t unit_begin;
  std::optional<std::uint32_t> opener;  ///< The innermost open bracket.
};

Diagnostic describe_stop(const Stop& stop);

/// For a character that has no place in the language, such as one pasted from a book.
std::optional<Diagnostic> describe_foreign_character(std::string_view text, std::uint32_t offset);

}  // namespace hb::syntax
