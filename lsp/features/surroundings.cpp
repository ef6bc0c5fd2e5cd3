#include "lsp/features/surroundings.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "grammar/tree.hpp"
#include "support/names.hpp"
#include "support/utf8.hpp"

namespace hb::lsp {
namespace {

/// `phrase` is what precedes the bracket.
OpenBracket::Kind kind_of_bracket(char bracket, std::string_view phrase, const Surroundings& outside) {
  using Kind = OpenBracket::Kind;
  if (bracket == '(') return outside.is_directly_in(Kind::Stem) && !phrase.ends_with('^') ? Kind::Stem : Kind::Round;
  if (bracket == '[') {
    const std::string_view name = trailing_name(phrase);
    const bool is_indexed = (!name.empty() && !is_reserved(name)) || phrase.ends_with(')');
    return is_indexed && !outside.is_directly_in(Kind::Stem) ? Kind::Index : Kind::Stem;
  }
  if (trailing_name(without_trailing_spaces(phrase)) == "graph") return Kind::Graph;
  const bool opens_block = phrase.starts_with("for ") || phrase.starts_with("if ") || phrase.starts_with("else");
  return opens_block && outside.is_directly_in(Kind::Graph) ? Kind::Graph : Kind::Braces;
}

std::uint32_t start_of_reading(const Module& module, std::uint32_t offset) {
  const auto& statements = module.statements();
  const auto after =
      std::ranges::partition_point(statements, [&](const auto& next) { return next.span.begin <= offset; });
  return after == statements.begin() ? 0 : std::prev(after)->span.begin;
}

}  // namespace

Surroundings Surroundings::of(const Module& module, std::uint32_t offset) {
  const std::string_view text = module.text().text();
  Surroundings around;
  std::uint32_t phrase_start = start_of_reading(module, offset);
  for (std::uint32_t at = phrase_start; at < offset; ++at) {
    const char next = text[at];
    const bool ends_line = next == '\n' || next == '\r';
    if (ends_line) around.in_comment = around.in_string = false;
    if (around.in_comment) continue;
    if (next == '"') around.in_string = !around.in_string;
    if (around.in_string) {
      at += next == '\\' ? 1 : 0;
      continue;
    }
    const bool was_in_graph = around.is_directly_in(OpenBracket::Kind::Graph);
    if (next == '#') around.in_comment = true;
    if (next == ',' && !around.brackets.empty()) ++around.brackets.back().commas;
    if (next == '(' || next == '[' || next == '{') {
      around.brackets.push_back({kind_of_bracket(next, text.substr(phrase_start, at - phrase_start), around), at});
    }
    if ((next == ')' || next == ']' || next == '}') && !around.brackets.empty()) around.brackets.pop_back();
    const bool is_in_graph = around.is_directly_in(OpenBracket::Kind::Graph);
    const bool ends_phrase = ((ends_line || next == ';') && (is_in_graph || around.brackets.empty())) ||
                             (next == '{' && is_in_graph) || (next == '}' && was_in_graph);
    if (ends_phrase || (at == phrase_start && (next == ' ' || next == '\t'))) phrase_start = at + 1;
  }
  around.phrase = text.substr(phrase_start, offset - phrase_start);
  return around;
}

bool is_name_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || byte == '_' || absl::ascii_isalnum(code);
}

std::string_view trailing_name(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0) {
    const std::size_t before = character_start(text, start - 1);
    // Signs such as `·` and `±` are no letters, and only the grammar knows which are.
    const bool is_ascii = before + 1 == start;
    if (!is_name_byte(text[before])) break;
    if (!is_ascii && !is_name("a" + std::string(text.substr(before, start - before)))) break;
    start = before;
  }
  return text.substr(start);
}

std::string_view trailing_alias(std::string_view text) {
  if (!text.ends_with('.')) return {};
  const std::string_view alias = trailing_name(text.substr(0, text.size() - 1));
  return is_name(alias) ? alias : std::string_view();
}

std::string_view without_trailing_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace hb::lsp
