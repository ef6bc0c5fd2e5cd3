#include "language/check/lookup.hpp"

#include <algorithm>

#include "language/imported_library.hpp"
#include "support/failure.hpp"

namespace hb {
namespace {

bool same_definition(const External& a, const External& b) {
  if (a.stored && b.stored) return a.import->library->digest() == b.import->library->digest();
  return a.import->module == b.import->module;
}

std::vector<StoredDefinition> listed_exports(const Library& library, std::string_view prefix) {
  try {
    return library.exports(prefix, kMaxListedExports);
  } catch (const Failure&) {
    return {};
  }
}

}  // namespace

std::optional<External> find_export(const Import& import, std::string_view name) {
  if (is_private(name)) return std::nullopt;
  if (import.module) {
    if (const auto statement = import.module->find_let(name)) return External{&import, *statement};
  } else if (import.library) {
    if (auto stored = import.library->library()->exported(name)) {
      return External{&import, 0, std::make_shared<const StoredDefinition>(std::move(*stored))};
    }
  }
  return std::nullopt;
}

std::vector<External> find_imported(const Module& module, std::string_view name) {
  std::vector<External> found;
  for (const bool standard : {false, true}) {
    for (const Import& import : module.imports()) {
      if (import.standard != standard || has_alias(module, import)) continue;
      const std::optional<External> external = find_export(import, name);
      const auto is_same = [&](const External& earlier) { return same_definition(earlier, *external); };
      if (external && std::none_of(found.begin(), found.end(), is_same)) found.push_back(*external);
    }
    if (!found.empty()) break;
  }
  return found;
}

const Import* import_at(const Module& module, std::size_t statement) {
  const auto& imports = module.imports();
  const auto found = std::partition_point(imports.begin(), imports.end(),
                                          [&](const Import& import) { return import.statement < statement; });
  return found != imports.end() && found->statement == statement ? &*found : nullptr;
}

void for_each_export(const Import& import, std::string_view prefix, const ExportVisitor& visit) {
  if (import.library) {
    for (StoredDefinition& definition : listed_exports(*import.library->library(), prefix)) {
      const auto stored = std::make_shared<const StoredDefinition>(std::move(definition));
      visit(stored->name, {&import, 0, stored});
    }
  }
  if (!import.module) return;
  for (std::size_t statement = 0; statement < import.module->statements().size(); ++statement) {
    const std::string_view name = import.module->name_of(statement);
    if (name.starts_with(prefix) && !is_private(name) && import.module->find_let(name) == statement) {
      visit(name, {&import, statement});
    }
  }
}

}  // namespace hb
