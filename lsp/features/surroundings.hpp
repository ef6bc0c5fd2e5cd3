#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "language/module.hpp"

namespace hb::lsp {

struct OpenBracket {
  enum class Kind : std::uint8_t { Round, Stem, Index, Braces, Graph };

  Kind kind;
  std::uint32_t offset;
  std::size_t commas = 0;  ///< Its own, before the cursor.
};

/// What stands before a cursor. It is read from the text, since what is being typed seldom parses.
struct Surroundings {
  std::vector<OpenBracket> brackets;  ///< Outermost first. The blocks of a graph count as graphs.
  bool in_comment = false;
  bool in_string = false;
  /// From the start of the statement, or of the graph's line, to the cursor.
  std::string_view phrase;

  static Surroundings of(const Module& module, std::uint32_t offset);
  bool is_directly_in(OpenBracket::Kind kind) const { return !brackets.empty() && brackets.back().kind == kind; }
};

/// Any byte of a character that is not ASCII counts.
bool is_name_byte(char byte);
/// The name, or the part of one, with which `text` ends.
std::string_view trailing_name(std::string_view text);
/// The `fig` of a text that ends in `fig.`; otherwise empty.
std::string_view trailing_alias(std::string_view text);
std::string_view without_trailing_spaces(std::string_view text);

}  // namespace hb::lsp
