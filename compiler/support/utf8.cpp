#include "support/utf8.hpp"

#include <array>

namespace hb {

Character wide_character_at(std::string_view text, std::uint32_t offset) {
  constexpr Character kInvalid{kReplacementCharacter, 1};
  constexpr std::array<char32_t, 5> kLeastOfSize = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[offset]);
  const std::uint32_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() - offset < size) return kInvalid;
  char32_t code = lead & (0x7FU >> size);
  for (std::uint32_t i = 1; i < size; ++i) {
    if (!is_continuation_byte(text[offset + i])) return kInvalid;
    code = code << 6 | (static_cast<unsigned char>(text[offset + i]) & 0x3FU);
  }
  if (code < kLeastOfSize[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return kInvalid;
  return {code, size};
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80U >> following) | code >> (6 * following)));
  while (following-- > 0) text.push_back(static_cast<char>(0x80 | (code >> (6 * following) & 0x3F)));
}

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character next = character_at(text, 0);
    if (next.code == kReplacementCharacter && next.size == 1) return false;
    text.remove_prefix(next.size);
  }
  return true;
}

}  // namespace hb
