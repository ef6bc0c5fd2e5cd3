#include <fmt/format.h>

#include <chrono>
#include <map>
#include <nlohmann/json.hpp>

#include "lsp/features/features.hpp"
#include "lsp/features/wording.hpp"
#include "lsp/workspace/source_copies.hpp"

namespace hb::lsp {
namespace {

constexpr std::size_t kCutHintCharacters = 16;
/// A client that cannot be told to ask again is better served by a short wait.
constexpr std::chrono::milliseconds kPatienceWithoutRefresh{80};

std::string unfinished_label(const Finding& finding, const Settings& settings) {
  const Shown& shown = finding.result.shown;
  const std::string known = is_bounded(shown) ? shortened(text_of(shown, settings), kHintCharacters) : "?";
  return fmt::format("{} ({})", known, hindrance(finding));
}

std::string value_label(const Shown& shown, const Settings& settings) {
  const std::string value = "= " + shortened(text_of(shown, settings), kHintCharacters);
  return shown.outcome ? fmt::format("{}  ({})", value, verdict(*shown.outcome)) : value;
}

Json hint_at(Request& request, std::uint32_t offset, std::string label) {
  Json hint;
  hint["position"] = request.places().position(request.module().text(), offset);
  hint["label"] = std::move(label);
  return hint;
}

void add_value_hint(Request& request, const syntax::Statement& statement, const Finding& finding, Json& hints) {
  const Result& result = finding.result;
  if (result.status != Status::Done && result.status != Status::Unfinished) return;
  const bool is_done = result.status == Status::Done;
  std::string label = "✓";
  if (!is_done) label = unfinished_label(finding, request.settings());
  if (is_done && statement.kind != syntax::StatementKind::Assert) label = value_label(result.shown, request.settings());
  Json hint = hint_at(request, statement.span.end, std::move(label));
  hint["paddingLeft"] = true;
  if (!is_done) {
    hint["tooltip"] =
        "Not an exact value: only what has been proved so far. The settings hackenbush.timeout and hackenbush.memory "
        "say how far a search may go.";
  }
  hints.push_back(std::move(hint));
}

/// A letter that is repeated, or in a loop, stands for several edges. It gets a hint only if their cuts agree.
void add_cut_hints(Request& request, Span statement, const Finding& finding, Span wanted, Json& hints) {
  std::map<std::uint32_t, const Cut*> cut_by_end;
  for (const Cut& cut : finding.cuts) {
    const std::optional<Location> edge = request.module().locate(cut.origin);
    if (!edge || edge->module != &request.module() || !statement.touches(edge->span.begin)) continue;
    if (!wanted.touches(edge->span.end)) continue;
    const auto [entry, is_new] = cut_by_end.emplace(edge->span.end, &cut);
    if (!is_new && entry->second != nullptr && entry->second->plain != cut.plain) entry->second = nullptr;
  }
  for (const auto& [end, cut] : cut_by_end) {
    if (cut == nullptr) continue;
    Json hint = hint_at(request, end, "→" + shortened(text_of(*cut, request.settings()), kCutHintCharacters));
    hint["paddingRight"] = true;
    hint["tooltip"] =
        fmt::format("Cutting this edge leaves {}: {}.", text_of(*cut, request.settings()), verdict(cut->outcome));
    hints.push_back(std::move(hint));
  }
}

Json inlay_hints(Request& request) {
  const Module& module = request.module();
  Json hints = Json::array();
  if (request.settings().hide_values || is_source_copy(request.document().buffer()->path)) return hints;
  const Span wanted = request.span();
  std::vector<std::size_t> statements = request.statements();
  std::erase_if(statements, [&](std::size_t index) { return !module.is_shown(index) || !module.is_sound(index); });
  const std::vector<FindingPtr> findings =
      request.scheduler().await(request.document().module(), statements, request.settings(),
                                request.client().hint_refresh ? std::chrono::milliseconds() : kPatienceWithoutRefresh);
  for (std::size_t index = 0; index < statements.size(); ++index) {
    if (!findings[index]) continue;
    const syntax::Statement& statement = module.statements()[statements[index]];
    if (request.settings().cut_values) add_cut_hints(request, statement.span, *findings[index], wanted, hints);
    if (wanted.touches(statement.span.end)) add_value_hint(request, statement, *findings[index], hints);
  }
  return hints;
}

}  // namespace

void add_inlay_hints(Registry& registry) {
  registry.offer("inlayHintProvider");
  registry.add("textDocument/inlayHint", inlay_hints);
}

}  // namespace hb::lsp
