#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lsp/features/diagnostics.hpp"
#include "lsp/features/features.hpp"
#include "lsp/features/subject.hpp"
#include "lsp/features/wording.hpp"
#include "lsp/workspace/source_copies.hpp"

namespace hb::lsp {
namespace {

constexpr std::string_view kQuickFix = "quickfix";
constexpr std::string_view kRewrite = "refactor.rewrite";
constexpr std::size_t kTitleCharacters = 30;
constexpr std::size_t kMaxQuickFixes = 100;

bool is_asked_for(Request& request, std::string_view kind) {
  const Json& only = field(request.params(), "/context/only");
  return only.empty() || std::any_of(only.begin(), only.end(), [&](const Json& wanted) {
           return wanted.is_string() && kind.starts_with(wanted.get_ref<const std::string&>());
         });
}

Json action_of(Request& request, std::string title, std::string_view kind, std::vector<TextEdit> edits) {
  if (!title.empty()) title[0] = absl::ascii_toupper(static_cast<unsigned char>(title[0]));
  return {{"title", title},
          {"kind", kind},
          {"edit", request.places().workspace_edit({{&request.module(), std::move(edits)}})}};
}

void add_quick_fixes(Request& request, Json& actions) {
  const Span wanted = request.span();
  for (const Diagnostic& diagnostic : diagnostics_of(request.document(), request.scheduler(), request.settings())) {
    if (diagnostic.span.end < wanted.begin || wanted.end < diagnostic.span.begin) continue;
    if (actions.size() >= kMaxQuickFixes) break;
    for (const Fix& fix : diagnostic.fixes) {
      Json action = action_of(request, fix.title, kQuickFix, fix.edits);
      action["diagnostics"] = Json::array({protocol_diagnostic(diagnostic, request.module(), request.places())});
      // Between two readings, only the author can choose.
      action["isPreferred"] = diagnostic.fixes.size() == 1;
      actions.push_back(std::move(action));
    }
  }
}

std::string_view line_ending_of(const SourceText& text) {
  return text.line_count() == 1 ? "\n" : text.text({text.line_span(0).end, text.line_span(1).begin});
}

/// An assertion on a line of its own below a `let`, or beside it if another statement follows there.
TextEdit assertion_after(const Module& module, std::size_t index, const std::string& assertion) {
  const SourceText& text = module.text();
  const std::uint32_t end = module.statements()[index].span.end;
  const std::uint32_t line_end = text.line_span(text.line_of(end)).end;
  const bool shares_line =
      index + 1 < module.statements().size() && module.statements()[index + 1].span.begin < line_end;
  if (shares_line) return {{end, end}, "; " + assertion};
  return {{line_end, line_end}, fmt::format("{}{}", line_ending_of(text), assertion)};
}

std::vector<TextEdit> pinning_edits(const Module& module, std::size_t index, const Shown& shown) {
  const syntax::Statement& statement = module.statements()[index];
  const bool is_bool = shown.type == Type::Bool;
  const std::string start = is_bool && shown.plain == "false" ? "assert not " : "assert ";
  const std::string end = is_bool ? "" : " == " + shown.plain;
  if (statement.kind == syntax::StatementKind::Let) {
    return {assertion_after(module, index, fmt::format("{}{}{}", start, module.name_of(index), end))};
  }
  const syntax::Kind kind = statement.value->kind();
  const bool binds_loosely = kind == syntax::Kind::If || kind == syntax::Kind::And || kind == syntax::Kind::Or;
  return {{{statement.span.begin, statement.span.begin}, binds_loosely ? start + "(" : start},
          {{statement.span.end, statement.span.end}, binds_loosely ? ")" + end : end}};
}

void add_pin(Request& request, Json& actions) {
  const Module& module = request.module();
  const std::optional<std::size_t> index = statement_near(module, request.span().begin);
  if (!index || request.settings().hide_values) return;
  const syntax::StatementKind kind = module.statements()[*index].kind;
  if (kind != syntax::StatementKind::Let && kind != syntax::StatementKind::Show) return;
  const FindingPtr finding = Subject{request.document().module(), *index}.finding(request);
  if (!finding || finding->result.status != Status::Done || !finding->result.shown.whole) return;
  const Shown& shown = finding->result.shown;
  actions.push_back(action_of(request,
                              fmt::format("Pin the value {} as an assert", shortened(shown.plain, kTitleCharacters)),
                              kRewrite, pinning_edits(module, *index, shown)));
}

Json code_actions(Request& request) {
  Json actions = Json::array();
  if (is_source_copy(request.document().buffer()->path)) return actions;
  if (is_asked_for(request, kQuickFix)) add_quick_fixes(request, actions);
  if (is_asked_for(request, kRewrite)) add_pin(request, actions);
  return actions;
}

}  // namespace

void add_code_actions(Registry& registry) {
  registry.offer("codeActionProvider", fmt::format(R"({{"codeActionKinds": ["{}", "{}"]}})", kQuickFix, kRewrite));
  registry.add("textDocument/codeAction", code_actions);
}

}  // namespace hb::lsp
