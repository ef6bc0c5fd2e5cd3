#include <algorithm>

#include "grammar/characters.hpp"
#include "grammar/parse.hpp"

namespace hb::syntax {
namespace {

constexpr std::string_view kKeywords[] = {"let",  "assert", "import", "as", "graph", "for",  "in",   "if",
                                          "then", "else",   "and",    "or", "not",   "true", "false"};
constexpr std::string_view kPrintedNames[] = {"up",   "down", "omega", "ω",     "pi",
                                              "sqrt", "Left", "Right", "First", "Second"};

}  // namespace

std::span<const std::string_view> keywords() { return kKeywords; }

bool is_keyword(std::string_view word) {
  return std::find(std::begin(kKeywords), std::end(kKeywords), word) != std::end(kKeywords);
}

bool is_reserved(std::string_view word) {
  return is_keyword(word) ||
         std::find(std::begin(kPrintedNames), std::end(kPrintedNames), word) != std::end(kPrintedNames);
}

bool is_name(std::string_view word) { return !word.empty() && name_end(word, 0) == word.size(); }

}  // namespace hb::syntax
