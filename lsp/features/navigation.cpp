#include "lsp/features/navigation.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lsp/features/features.hpp"
#include "lsp/workspace/project_files.hpp"

namespace hb::lsp {
namespace {

Json imported_module(Request& request) {
  const Module& module = request.module();
  for (const Import& import : module.imports()) {
    if (!import.module || !module.statements()[import.statement].value->span().touches(request.offset())) continue;
    return request.places().location({import.module.get(), {}});
  }
  return nullptr;
}

Json go_to_definition(Request& request) {
  const std::optional<Occurrence> name = occurrence_at(request.module(), request.offset());
  if (!name) return imported_module(request);
  const std::optional<Location> place = definition_of(name->symbol);
  return place ? request.places().location(*place) : Json();
}

bool defines(const Module& module, Span span) {
  const std::optional<Occurrence> name = occurrence_at(module, span.begin);
  return name && name->is_definition;
}

Json find_references(Request& request) {
  const std::optional<Occurrence> name = occurrence_at(request.module(), request.offset());
  if (!name) return nullptr;
  const bool with_definition = field(request.params(), "/context/includeDeclaration") != false;
  Json locations = Json::array();
  for (const ModulePtr& module : modules_that_may_name(request, name->symbol)) {
    for (const Span span : references_to(*module, name->symbol)) {
      request.budget().poll();
      if (with_definition || !defines(*module, span))
        locations.push_back(request.places().location({module.get(), span}));
    }
  }
  // One in `std` or in a library is in no file of the project.
  const std::optional<Location> home = with_definition ? definition_of(name->symbol) : std::nullopt;
  if (home) {
    const Json location = request.places().location(*home);
    if (std::find(locations.begin(), locations.end(), location) == locations.end()) locations.push_back(location);
  }
  return locations;
}

Json highlights(Request& request) {
  constexpr int kRead = 2;
  constexpr int kWrite = 3;
  const std::optional<Occurrence> name = occurrence_at(request.module(), request.offset());
  if (!name) return nullptr;
  Json list = Json::array();
  for (const Span span : references_to(request.module(), name->symbol)) {
    request.budget().poll();
    list.push_back({{"range", request.range_of(span)}, {"kind", defines(request.module(), span) ? kWrite : kRead}});
  }
  return list;
}

}  // namespace

std::vector<ModulePtr> modules_that_may_name(Request& request, const Symbol& symbol, std::string_view other_name) {
  const ModulePtr& own = request.document().module();
  if (symbol.kind != SymbolKind::Value && symbol.kind != SymbolKind::Function && symbol.kind != SymbolKind::Builtin) {
    return {own};
  }
  std::vector<ModulePtr> modules = project_modules(request.snapshot(), request.budget(), [&](std::string_view text) {
    return text.find(symbol.name) != std::string_view::npos ||
           (!other_name.empty() && text.find(other_name) != std::string_view::npos);
  });
  const std::string& own_uri = request.places().uri(*own);
  std::erase_if(modules, [&](const ModulePtr& module) { return request.places().uri(*module) == own_uri; });
  modules.insert(modules.begin(), own);
  return modules;
}

void add_navigation(Registry& registry) {
  registry.offer("definitionProvider");
  registry.offer("referencesProvider");
  registry.offer("documentHighlightProvider");
  registry.add("textDocument/definition", go_to_definition);
  registry.add("textDocument/references", find_references);
  registry.add("textDocument/documentHighlight", highlights);
}

}  // namespace hb::lsp
