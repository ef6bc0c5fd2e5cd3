#include <algorithm>
#include <nlohmann/json.hpp>

#include "lsp/features/features.hpp"
#include "lsp/features/markup.hpp"
#include "lsp/features/surroundings.hpp"
#include "lsp/features/wording.hpp"

namespace hb::lsp {
namespace {

std::optional<Symbol> function_before(const Module& module, std::uint32_t bracket) {
  std::string_view before = module.text().text({0, bracket});
  const std::string_view name = trailing_name(before);
  if (name.empty()) return std::nullopt;
  before.remove_suffix(name.size());
  if (trailing_name(without_trailing_spaces(before)) == "let") return std::nullopt;
  const std::string_view alias = trailing_alias(before);
  for (Symbol& symbol : alias.empty() ? visible_symbols(module, bracket, name) : members_of(module, alias, name)) {
    if (symbol.name == name && is_function(symbol)) return std::move(symbol);
  }
  return std::nullopt;
}

std::uint32_t columns_in(std::string_view line, ColumnUnit unit) {
  return SourceText(std::string(line)).locate(line.size(), unit).column;
}

Json help_for(Request& request, const Symbol& function, std::size_t commas) {
  const std::string label = signature_of(function);
  const std::vector<std::string> names = parameters_of(function);
  // Offsets, since a client that searched for `p` would find the one in `prefix(`.
  Json parameters = Json::array();
  std::size_t at = label.find('(');
  for (const std::string& name : names) {
    at = label.find(name, at);
    const std::uint32_t begin = columns_in(label.substr(0, at), request.client().columns);
    const Json offsets = Json::array({begin, begin + columns_in(name, request.client().columns)});
    parameters.push_back({{"label", request.client().parameter_offsets ? offsets : Json(name)}});
    at += name.size();
  }
  Json signature = {{"label", label}, {"parameters", parameters}};
  Markup documentation(request.client().markdown_completion);
  documentation.add_documentation(function);
  if (!documentation.empty()) signature["documentation"] = documentation.content();
  const bool repeats_last = function.builtin != nullptr && function.builtin->takes_more;
  return {{"signatures", Json::array({signature})},
          {"activeSignature", 0},
          {"activeParameter", repeats_last ? std::min(commas, names.size() - 1) : commas}};
}

Json signature_help(Request& request) {
  const Surroundings around = Surroundings::of(request.module(), request.offset());
  if (around.in_comment) return nullptr;
  for (auto bracket = around.brackets.rbegin(); bracket != around.brackets.rend(); ++bracket) {
    if (bracket->kind == OpenBracket::Kind::Graph) break;
    if (bracket->kind != OpenBracket::Kind::Round) continue;
    const std::optional<Symbol> function = function_before(request.module(), bracket->offset);
    if (function) return help_for(request, *function, bracket->commas);
  }
  return nullptr;
}

}  // namespace

void add_signature_help(Registry& registry) {
  registry.offer("signatureHelpProvider", R"json({"triggerCharacters": ["(", ","], "retriggerCharacters": [")"]})json");
  registry.add("textDocument/signatureHelp", signature_help);
}

}  // namespace hb::lsp
