#include "grammar/characters.hpp"

namespace hb::syntax {
namespace {

constexpr CodeRange kWideBlanks[] = {{0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200B}, {0x202F, 0x202F},
                                     {0x205F, 0x2060}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

}  // namespace

bool is_wide_blank(char32_t code) { return in_ranges(kWideBlanks, code); }

std::optional<VulgarFraction> vulgar_fraction(char32_t code) {
  static constexpr std::u32string_view kCodes = U"¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
  static constexpr VulgarFraction kValues[] = {{"1", "4"}, {"1", "2"}, {"3", "4"}, {"1", "7"}, {"1", "9"}, {"1", "10"},
                                               {"1", "3"}, {"2", "3"}, {"1", "5"}, {"2", "5"}, {"3", "5"}, {"4", "5"},
                                               {"1", "6"}, {"5", "6"}, {"1", "8"}, {"3", "8"}, {"5", "8"}, {"7", "8"}};
  const std::size_t index = code < 0x80 ? std::u32string_view::npos : kCodes.find(code);
  if (index == std::u32string_view::npos) return std::nullopt;
  return kValues[index];
}

std::uint32_t line_end(std::string_view text, std::uint32_t offset) {
  while (offset < text.size() && !is_line_break(text[offset])) ++offset;
  return offset;
}

std::uint32_t skip_space(std::string_view text, std::uint32_t offset) {
  while (true) {
    offset = skip_blanks(text, offset);
    const char32_t next = character_at(text, offset).code;
    if (next != '#' && !is_line_break(next)) return offset;
    offset = next == '#' ? line_end(text, offset) : offset + 1;
  }
}

bool is_quote(char32_t code) { return code == '"' || code == U'“' || code == U'”' || code == U'„'; }

StringEnd string_end(std::string_view text, std::uint32_t offset) {
  const Character opener = character_at(text, offset);
  offset += opener.size;
  for (Character next; next = character_at(text, offset), next.size != 0 && !is_line_break(next.code);) {
    offset += next.size;
    if (opener.code == '"' ? next.code == '"' : is_quote(next.code)) return {offset, true};
    const char32_t escaped = next.code == '\\' ? character_at(text, offset).code : 0;
    if (escaped == '"' || escaped == '\\') ++offset;
  }
  return {offset, false};
}

std::uint32_t indentation(std::string_view text, std::uint32_t line_start) {
  std::uint32_t width = 0;
  for (Character next; next = character_at(text, line_start), is_blank(next.code); line_start += next.size) {
    if (next.code != 0xFEFF) width += next.code == '\t' ? 8 - width % 8 : 1;
  }
  return width;
}

}  // namespace hb::syntax
