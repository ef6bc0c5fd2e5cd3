#include "lsp/features/progress.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "lsp/features/wording.hpp"

namespace hb::lsp {
namespace {

constexpr std::string_view kSearchToken = "hackenbush/search/";
constexpr double kSecondsBeforeProgress = 0.1;

}  // namespace

ProgressBar::ProgressBar(const Request::Services& services, const Json& token, Options options)
    : connection_(services.connection),
      token_(std::make_shared<const Json>(token)),
      options_(std::move(options)),
      accepted_(std::make_shared<std::atomic<bool>>(options_.is_clients_own)) {
  if (options_.is_clients_own || !services.client.progress) return;
  connection_.request("window/workDoneProgress/create", {{"token", token}},
                      [accepted = accepted_](const Json&) { *accepted = true; });
}

ProgressBar::~ProgressBar() {
  run_logging_errors([this] {
    // A client keeps a bar that it has accepted until it sees the end of it.
    if (!begun_) show("");
    if (begun_) send({{"kind", "end"}});
  });
}

void ProgressBar::show(const std::string& message) {
  if (!*accepted_) return;
  Json value = {{"kind", begun_ ? "report" : "begin"}, {"message", message}, {"cancellable", options_.cancellable}};
  if (!std::exchange(begun_, true)) value["title"] = options_.title;
  send(std::move(value));
}

void ProgressBar::send(Json value) {
  connection_.notify("$/progress", {{"token", *token_}, {"value", std::move(value)}});
}

bool SearchProgress::owns(const Json& token) {
  return token.is_string() && token.get_ref<const std::string&>().starts_with(kSearchToken);
}

std::string SearchProgress::describe(const Module& module, const Scheduler::Solving& solving,
                                     const Settings& settings) const {
  const std::string_view name = module.name_of(solving.statement);
  const std::uint32_t line = module.text().line_of(module.statements()[solving.statement].span.begin);
  std::string text = name.empty() ? fmt::format("line {}", line + 1) : std::string(name);
  const FindingPtr finding = services_.scheduler.finding(module, solving.statement);
  if (finding && !settings.hide_values && is_bounded(finding->result.shown)) {
    text += ": " + shortened(text_of(finding->result.shown, settings), kHintCharacters);
  }
  return solving.status.positions == 0 ? text : fmt::format("{} ({} positions)", text, solving.status.positions);
}

void SearchProgress::update(const std::vector<Scheduler::DocumentState>& states, const Snapshot& snapshot) {
  std::string first;
  std::size_t count = 0;
  bool is_loading = false;
  for (const Scheduler::DocumentState& state : states) {
    is_loading = is_loading || !state.tried;
    if (services_.client.status && state.tried) send_status(state, snapshot);
    for (const Scheduler::Solving& solving : state.solving) {
      if (solving.status.seconds < kSecondsBeforeProgress) continue;
      if (count++ == 0) first = describe(*state.document->module(), solving, snapshot.settings);
    }
  }
  if (count == 0) {
    if (!is_loading) end();
    return;
  }
  if (!bar_) {
    bar_ = std::make_unique<ProgressBar>(services_, fmt::format("{}{}", kSearchToken, ++bars_),
                                         ProgressBar::Options{.title = "Solving", .cancellable = true});
  }
  bar_->show(count == 1 ? first : fmt::format("{}, and {} more", first, count - 1));
}

void SearchProgress::send_status(const Scheduler::DocumentState& state, const Snapshot& snapshot) {
  const Document& document = *state.document;
  if (state.solving.empty() && busy_uris_.erase(document.uri()) == 0) return;
  const Module& module = *document.module();
  const Places places(snapshot, services_.client);
  Json lines = Json::array();
  for (const Scheduler::Solving& solving : state.solving) {
    busy_uris_.insert(document.uri());
    lines.push_back({{"range", places.range(module.text(), module.statements()[solving.statement].span)},
                     {"text", describe(module, solving, snapshot.settings)},
                     {"positions", solving.status.positions},
                     {"seconds", solving.status.seconds}});
  }
  services_.connection.notify(
      "hackenbush/status",
      {{"uri", document.uri()}, {"version", document.buffer()->version}, {"solving", std::move(lines)}});
}

}  // namespace hb::lsp
