#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>

#include "grammar/tree.hpp"
#include "lsp/features/features.hpp"
#include "lsp/features/navigation.hpp"
#include "lsp/workspace/source_copies.hpp"
#include "support/names.hpp"

namespace hb::lsp {
namespace {

[[noreturn]] void refuse_rename(const std::string& reason) { throw RequestError(ErrorCode::RequestFailed, reason); }

bool is_special_vertex(std::string_view name) { return name == "ground" || name == "top"; }

void check_renamable(const Symbol& symbol) {
  if (symbol.kind == SymbolKind::Builtin) refuse_rename(fmt::format("`{}` is built in", symbol.name));
  if (symbol.kind == SymbolKind::Vertex && is_special_vertex(symbol.name)) {
    refuse_rename(
        fmt::format("the vertex `{}` has a meaning of its own, so renaming it would change the position", symbol.name));
  }
  const bool is_ours = symbol.module != nullptr && !is_source_copy(symbol.module->source().path) &&
                       (symbol.module->source().kind == ModuleSource::Kind::File ||
                        symbol.module->source().kind == ModuleSource::Kind::Text);
  if (!is_ours) refuse_rename(fmt::format("`{}` belongs to a library, which cannot be edited here", symbol.name));
}

void check_new_name(const Symbol& symbol, const std::string& name) {
  const bool is_vertex = symbol.kind == SymbolKind::Vertex;
  if (is_vertex && is_special_vertex(name))
    refuse_rename(fmt::format("a vertex called `{}` has a meaning of its own", name));
  if (is_vertex && !name.empty() && name.find_first_not_of("0123456789") == std::string::npos) return;
  if (!is_name(name)) {
    refuse_rename(
        fmt::format("`{}` is not a name: use letters, digits and `_`, and do not start with a digit", excerpt(name)));
  }
  if (!is_vertex && is_reserved(name)) refuse_rename(fmt::format("`{}` is reserved", name));
}

/// What a module's names stand for, in terms that spelling does not affect.
struct Bindings {
  /// For each known name in turn: its kind, where it is defined, and the first name in the module that means the same.
  std::vector<std::tuple<SymbolKind, std::string, std::size_t, std::size_t>> names;
  std::size_t errors = 0;

  Bindings(const Module& module, Budget& budget) {
    std::map<std::tuple<const Module*, Span, std::string>, std::size_t> first_use;
    for (std::size_t statement = 0; statement < module.statements().size(); ++statement) {
      budget.poll();
      for (const Occurrence& name : occurrences_in(module, statement)) {
        const Symbol& symbol = name.symbol;
        const std::size_t first =
            first_use.try_emplace({symbol.module, symbol.span, symbol.name}, names.size()).first->second;
        const bool is_elsewhere = symbol.module != nullptr && symbol.module != &module;
        names.emplace_back(symbol.kind, is_elsewhere ? symbol.module->source().path.string() : "", symbol.statement,
                           first);
      }
    }
    errors = std::ranges::count(module.diagnostics(), Severity::Error, &Diagnostic::severity);
  }
};

BufferPtr buffer_of(const Places& places, const ModuleEdits& change) {
  Buffer buffer = Buffer::named(places.uri(*change.module));
  buffer.text = SourceText(apply_edits(change.module->text().text(), change.edits));
  return std::make_shared<const Buffer>(std::move(buffer));
}

/// Tries the edits out, since a new name can hide another, be hidden, clash, or be misread inside a stem.
void check_meaning_is_kept(Request& request, const std::vector<ModuleEdits>& changes, const std::string& name) {
  BufferedFiles files = request.snapshot().files();
  std::vector<BufferPtr> buffers;
  for (const ModuleEdits& change : changes) files.add(buffers.emplace_back(buffer_of(request.places(), change)));
  Loader loader(files);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Buffer& buffer = *buffers[index];
    const ModulePtr renamed =
        load_as(loader, buffer, std::string(buffer.text.text()), request.snapshot().home_folder());
    const Bindings before(*changes[index].module, request.budget());
    const Bindings after(*renamed, request.budget());
    if (after.errors <= before.errors && after.names == before.names) continue;
    const std::string file = buffer.path.empty() ? "this file" : buffer.path.filename().string();
    refuse_rename(
        name.starts_with('_') && index > 0
            ? fmt::format("`{}` would be private, and {} uses it", name, file)
            : fmt::format("`{}` is already in use, or would change what another name means, in {}", name, file));
  }
}

Json prepare_rename(Request& request) {
  const std::optional<Occurrence> name = occurrence_at(request.module(), request.offset());
  if (!name) return nullptr;
  check_renamable(name->symbol);
  return {{"range", request.range_of(name->span)}, {"placeholder", name->symbol.name}};
}

Json rename_symbol(Request& request) {
  const std::string& new_name = string_field(request.params(), "/newName");
  const std::optional<Occurrence> name = occurrence_at(request.module(), request.offset());
  if (!name) refuse_rename("there is no name here to rename");
  check_renamable(name->symbol);
  check_new_name(name->symbol, new_name);

  const std::vector<ModulePtr> modules = modules_that_may_name(request, name->symbol, new_name);
  std::vector<ModuleEdits> changes;
  for (const ModulePtr& module : modules) {
    changes.push_back({module.get()});
    for (const Span span : references_to(*module, name->symbol)) changes.back().edits.push_back({span, new_name});
  }
  check_meaning_is_kept(request, changes, new_name);
  std::erase_if(changes, [](const ModuleEdits& change) { return change.edits.empty(); });
  return request.places().workspace_edit(changes);
}

}  // namespace

void add_rename(Registry& registry) {
  registry.offer("renameProvider", R"({"prepareProvider": true})");
  registry.add("textDocument/prepareRename", prepare_rename);
  registry.add("textDocument/rename", rename_symbol);
}

}  // namespace hb::lsp
