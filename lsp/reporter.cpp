#include "lsp/reporter.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <utility>

#include "lsp/features/diagnostics.hpp"

namespace hb::lsp {
namespace {

constexpr std::chrono::milliseconds kTick{200};
constexpr std::chrono::milliseconds kDiskInterval{1000};

}  // namespace

Reporter::Reporter(const Request::Services& services, Workspace& workspace, Alarm& news)
    : services_(services), workspace_(workspace), news_(news), progress_(services) {}

Reporter::~Reporter() { finish(Clock::now()); }

void Reporter::start() {
  thread_ = std::thread([this] { loop(); });
}

void Reporter::loop() {
  Clock::time_point next_tick = Clock::now();
  Clock::time_point next_disk_check = Clock::now();
  bool has_work = false;
  while (true) {
    const bool has_news = news_.sleep_for(has_work ? kTick : kDiskInterval);
    std::unique_lock lock(mutex_);
    if (stopped_) return;
    const std::uint64_t questions = questions_;
    const bool is_asked = questions != answered_questions_;
    lock.unlock();

    const Clock::time_point now = Clock::now();
    const bool is_tick = now >= next_tick;
    const bool checks_disk = is_asked || now >= next_disk_check;
    if (is_tick) next_tick = now + kTick;
    if (checks_disk) next_disk_check = now + kDiskInterval;
    Activity activity = Activity::Idle;
    run_logging_errors([&] {
      if (checks_disk) check_disk();
      if (is_tick) services_.scheduler.tend();
      if (has_news || has_work || is_asked) activity = report(is_tick);
    });
    has_work = has_news || activity != Activity::Idle;

    lock.lock();
    activity_ = activity;
    answered_questions_ = questions;
    reported_.notify_all();
  }
}

void Reporter::check_disk() {
  const std::vector<std::filesystem::path> changed = disk_.changed_files(*workspace_.snapshot());
  for (const auto& path : changed) workspace_.file_changed(path);
  if (!changed.empty()) services_.scheduler.catch_up();
}

Reporter::Activity Reporter::report(bool is_tick) {
  const std::vector<Scheduler::DocumentState> states = services_.scheduler.states();
  const SnapshotPtr snapshot = workspace_.snapshot();
  Activity activity = Activity::Idle;
  for (const Scheduler::DocumentState& state : states) {
    // Publishing in the middle of a short pass would only make an error flicker.
    if (state.tried || (is_tick && state.is_slow)) publish(state, *snapshot);
    if (!state.solving.empty()) activity = std::min(activity, Activity::Searching);
    if (!state.tried) activity = Activity::Trying;
  }
  if (is_tick || activity == Activity::Idle) progress_.update(states, *snapshot);
  send_refreshes();
  return activity;
}

void Reporter::publish(const Scheduler::DocumentState& state, const Snapshot& snapshot) {
  const Document& document = *state.document;
  const Places places(snapshot, services_.client);
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics_of(document, services_.scheduler, snapshot.settings)) {
    list.push_back(protocol_diagnostic(diagnostic, *document.module(), places));
  }
  std::string text = dump_message(list);

  const std::lock_guard lock(mutex_);
  if (workspace_.snapshot()->find(document.uri()) != state.document) return;
  Published& last = published_[document.uri()];
  if (last.buffer.lock() == document.buffer() && last.diagnostics == text) return;
  last = {document.buffer(), std::move(text)};
  services_.connection.notify(
      "textDocument/publishDiagnostics",
      {{"uri", document.uri()}, {"version", document.buffer()->version}, {"diagnostics", std::move(list)}});
}

void Reporter::withdraw(const std::string& uri) {
  const std::lock_guard lock(mutex_);
  published_.erase(uri);
  services_.connection.notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
}

void Reporter::send_refreshes() {
  if (services_.scheduler.take_stale_hints() && services_.client.hint_refresh) {
    services_.connection.request("workspace/inlayHint/refresh", nullptr);
  }
  if (services_.scheduler.take_stale_lenses() && services_.client.lens_refresh) {
    services_.connection.request("workspace/codeLens/refresh", nullptr);
  }
}

void Reporter::cancel_progress(const Json& token) {
  if (SearchProgress::owns(token)) services_.scheduler.give_up_searches();
}

bool Reporter::wait_until(Activity wanted, Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  const std::uint64_t question = ++questions_;
  news_.ring();
  return reported_.wait_until(lock, deadline,
                              [&] { return stopped_ || (answered_questions_ >= question && activity_ >= wanted); });
}

void Reporter::wait_until_idle(bool for_searches, Budget& budget) {
  while (!wait_until(for_searches ? Activity::Idle : Activity::Searching, Clock::now() + kTick)) {
    if (budget.cancelled()) throw OutOfBudget(Shortage::Cancelled);
  }
}

void Reporter::finish(Clock::time_point deadline) {
  if (!thread_.joinable()) return;
  wait_until(Activity::Searching, deadline);
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
  }
  news_.ring();
  reported_.notify_all();
  thread_.join();
  progress_.end();
}

}  // namespace hb::lsp
