#include "grammar/characters.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace hb::syntax {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

bool in_ranges(std::span<const CodeRange> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(), [&](CodeRange r) { return r.first <= code && code <= r.last; });
}

constexpr CodeRange kWideBlanks[] = {{0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200B}, {0x202F, 0x202F},
                                     {0x205F, 0x2060}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

// As in C11, names are defined by the blocks that they may not use, so no new Unicode version changes a program.
constexpr CodeRange kSymbols[] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},       {0xBB, 0xBF},       {0xD7, 0xD7},     {0xF7, 0xF7},
    {0x2B0, 0x2BA},   {0x2C2, 0x2FF},   {0x37E, 0x37E},     {0x387, 0x387},     {0x60C, 0x60C},   {0x61B, 0x61F},
    {0x964, 0x965},   {0x1680, 0x1680}, {0x180E, 0x180E},   {0x2000, 0x2101},   {0x2103, 0x2109}, {0x2116, 0x2118},
    {0x211E, 0x2123}, {0x2139, 0x2BFF}, {0x2E00, 0x2E7F},   {0x3000, 0x3004},   {0x3008, 0x3020}, {0x30FB, 0x30FB},
    {0xD800, 0xF8FF}, {0xFB00, 0xFB06}, {0xFD3E, 0xFD3F},   {0xFE00, 0xFE6F},   {0xFEFF, 0xFF20}, {0xFF3B, 0xFF40},
    {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF}, {0xE0000, 0x10FFFF}};

// Accents, joiners and subscript digits.
constexpr CodeRange kNeverFirst[] = {{0x300, 0x36F}, {0x200C, 0x200D}, {0x2080, 0x2089}};

}  // namespace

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

bool is_wide_blank(char32_t code) { return in_ranges(kWideBlanks, code); }

bool is_wide_name_character(char32_t code, bool first) {
  return in_ranges(kNeverFirst, code) ? !first : !in_ranges(kSymbols, code);
}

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
