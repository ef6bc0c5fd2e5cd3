#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/utf8.hpp"

/// What the language takes for a name: for the parser, and for whatever writes source.
namespace hb {

inline bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
inline bool is_ascii_letter(char32_t code) { return (code | 0x20) >= 'a' && (code | 0x20) <= 'z'; }

bool is_wide_name_character(char32_t code, bool first);
inline bool is_name_character(char32_t code, bool first) {
  if (code >= 0x80) return is_wide_name_character(code, first);
  return is_ascii_letter(code) || code == '_' || (!first && is_digit(code));
}

/// Returns `begin` if no name starts there.
inline std::uint32_t name_end(std::string_view text, std::uint32_t begin) {
  std::uint32_t end = begin;
  for (Character next; next = character_at(text, end), is_name_character(next.code, end == begin);) end += next.size;
  return end;
}

/// The words of the grammar, such as `let` and `then`.
std::span<const std::string_view> keywords();
bool is_keyword(std::string_view word);
/// A keyword, or a name that printed values use. The parser refuses to let a program define one.
bool is_reserved(std::string_view word);
/// Whether `word` is spelt as a name, reserved or not.
bool is_name(std::string_view word);

}  // namespace hb
