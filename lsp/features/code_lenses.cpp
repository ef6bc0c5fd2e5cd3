#include <array>
#include <nlohmann/json.hpp>

#include "lsp/features/features.hpp"
#include "lsp/workspace/source_copies.hpp"

namespace hb::lsp {
namespace {

struct Lens {
  std::string_view title;
  std::string_view command;
  bool gives_the_value_away;
};

constexpr std::array kLenses = {Lens{"Preview", "hackenbush.preview", false},
                                Lens{"Explain", "hackenbush.explain", true}, Lens{"Play", "hackenbush.play", false}};

/// The commands are the client's, so each is offered only if the client has it.
Json code_lenses(Request& request) {
  const Module& module = request.module();
  Json lenses = Json::array();
  if (request.client().commands.empty() || is_source_copy(request.document().buffer()->path)) return lenses;
  std::vector<std::size_t> statements = request.statements();
  std::erase_if(statements, [&](std::size_t index) { return !module.is_shown(index) || !module.is_sound(index); });
  const std::vector<FindingPtr> findings =
      request.scheduler().await(request.document().module(), statements, request.settings());
  for (std::size_t index = 0; index < statements.size(); ++index) {
    if (!findings[index] || findings[index]->result.shown.type != Type::Position) continue;
    const std::uint32_t start = module.statements()[statements[index]].span.begin;
    const Json range = request.range_of({start, start});
    for (const Lens& lens : kLenses) {
      if (!request.client().commands.contains(lens.command)) continue;
      if (lens.gives_the_value_away && request.settings().hide_values) continue;
      Json command = {{"title", lens.title}, {"command", lens.command}};
      command["arguments"] = Json::array({request.document().uri(), range["start"]});
      lenses.push_back({{"range", range}, {"command", std::move(command)}});
    }
  }
  return lenses;
}

}  // namespace

void add_code_lenses(Registry& registry) {
  registry.offer("codeLensProvider", R"({"resolveProvider": false})");
  registry.add("textDocument/codeLens", code_lenses);
}

}  // namespace hb::lsp
