#include "support/names.hpp"

#include <algorithm>

namespace hb {
namespace {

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

constexpr std::string_view kKeywords[] = {"let",  "assert", "import", "as", "graph", "for",  "in",   "if",
                                          "then", "else",   "and",    "or", "not",   "true", "false"};
constexpr std::string_view kPrintedNames[] = {"up",   "down", "omega", "ω",     "pi",
                                              "sqrt", "Left", "Right", "First", "Second"};

}  // namespace

bool is_wide_name_character(char32_t code, bool first) {
  return in_ranges(kNeverFirst, code) ? !first : !in_ranges(kSymbols, code);
}

std::span<const std::string_view> keywords() { return kKeywords; }

bool is_keyword(std::string_view word) {
  return std::find(std::begin(kKeywords), std::end(kKeywords), word) != std::end(kKeywords);
}

bool is_reserved(std::string_view word) {
  return is_keyword(word) ||
         std::find(std::begin(kPrintedNames), std::end(kPrintedNames), word) != std::end(kPrintedNames);
}

bool is_name(std::string_view word) { return !word.empty() && name_end(word, 0) == word.size(); }

}  // namespace hb
