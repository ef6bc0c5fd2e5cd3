#include "lsp/session.hpp"

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "lsp/features/features.hpp"
#include "lsp/protocol/uri.hpp"
#include "support/version.hpp"

namespace hb::lsp {
namespace {

constexpr std::chrono::seconds kGraceAtTheEnd{1};

std::optional<std::filesystem::path> path_at(const Json& object, std::string_view path) {
  const Json& uri = field(object, path);
  return uri.is_string() ? path_of_uri(uri.get_ref<const std::string&>()) : std::nullopt;
}

std::vector<std::filesystem::path> paths_of_folders(const Json& folders) {
  std::vector<std::filesystem::path> paths;
  for (const Json& folder : folders) {
    if (const auto path = path_at(folder, "/uri")) paths.push_back(*path);
  }
  return paths;
}

std::int64_t version_in(const Json& params) {
  const Json& version = field(params, "/textDocument/version");
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

SourceText after_change(const SourceText& text, const Json& change, ColumnUnit unit) {
  const std::string& replacement = string_field(change, "/text");
  const Json& range = field(change, "/range");
  if (range.is_null()) return SourceText(replacement);
  return SourceText(apply_edits(text.text(), {{span_of(text, range, unit), replacement}}));
}

}  // namespace

Session::Session(Connection& connection, const Json& initialize_params)
    : connection_(connection),
      client_(Capabilities::of(initialize_params)),
      scheduler_(workspace_, [this] { news_.ring(); }),
      reporter_({client_, connection_, scheduler_}, workspace_, news_),
      calls_({client_, connection_, scheduler_}) {
  add_features(registry_);
  registry_.add_untimed("hackenbush/idle", [this](Request& request) {
    reporter_.wait_until_idle(field(request.params(), "/searches") != false, request.budget());
    return Json();
  });

  std::vector<std::filesystem::path> folders = paths_of_folders(field(initialize_params, "/workspaceFolders"));
  if (const auto root = path_at(initialize_params, "/rootUri"); root && folders.empty()) folders.push_back(*root);
  workspace_.set_folders(std::move(folders));
  workspace_.configure({}, field(initialize_params, "/initializationOptions"));
  initial_settings_ = workspace_.snapshot()->settings;
  reporter_.start();
}

Session::~Session() { calls_.finish(Clock::now()); }

Json Session::description() const {
  Json capabilities = registry_.capabilities();
  capabilities["positionEncoding"] = encoding_name(client_.columns);
  constexpr int kIncremental = 2;
  capabilities["textDocumentSync"] = {{"openClose", true}, {"change", kIncremental}, {"save", true}};
  capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  return {{"capabilities", capabilities}, {"serverInfo", {{"name", "hbush-lsp"}, {"version", version()}}}};
}

void Session::take_request(Json id, const std::string& method, Json params) {
  const Registry::Entry* entry = registry_.find(method);
  if (entry == nullptr) throw RequestError(ErrorCode::MethodNotFound, fmt::format("there is no method `{}`", method));
  calls_.start(std::move(id), *entry, std::move(params), workspace_.snapshot());
}

void Session::take_notification(const std::string& method, const Json& params) {
  static const std::map<std::string_view, void (Session::*)(const Json&)> kChanges = {
      {"initialized", &Session::begin},
      {"textDocument/didOpen", &Session::open},
      {"textDocument/didChange", &Session::edit},
      {"textDocument/didClose", &Session::close},
      {"textDocument/didSave", &Session::note_save},
      {"workspace/didChangeWatchedFiles", &Session::note_file_events},
      {"workspace/didChangeWorkspaceFolders", &Session::change_folders},
      {"workspace/didChangeConfiguration", &Session::change_settings},
  };
  if (method == "$/cancelRequest") return calls_.cancel(field(params, "/id"));
  if (method == "window/workDoneProgress/cancel") return reporter_.cancel_progress(field(params, "/token"));
  const auto change = kChanges.find(method);
  if (change == kChanges.end()) return;
  try {
    (this->*change->second)(params);
  } catch (const RequestError& error) {
    log_line(fmt::format("ignoring {}: {}", method, error.what()));
  }
  scheduler_.catch_up();
}

void Session::finish() {
  const Clock::time_point deadline = Clock::now() + kGraceAtTheEnd;
  calls_.finish(deadline);
  reporter_.finish(deadline);
  scheduler_.give_up_searches();
}

void Session::begin(const Json& /*params*/) {
  pull_settings();
  if (!client_.file_watching) return;
  connection_.request("client/registerCapability", Json::parse(R"({"registrations": [{
    "id": "imports", "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [{"globPattern": "**/*.hb"}, {"globPattern": "**/*.hblib"}]}}]})"));
}

DocumentPtr Session::open_document(const Json& params) const {
  const std::string& uri = string_field(params, "/textDocument/uri");
  DocumentPtr document = workspace_.snapshot()->find(uri);
  if (!document) throw RequestError(ErrorCode::InvalidParams, uri + " is not open");
  return document;
}

void Session::open(const Json& params) {
  Buffer buffer = Buffer::named(string_field(params, "/textDocument/uri"));
  buffer.version = version_in(params);
  buffer.text = SourceText(string_field(params, "/textDocument/text"));
  workspace_.put(std::make_shared<const Buffer>(std::move(buffer)));
}

void Session::edit(const Json& params) {
  Buffer buffer = *open_document(params)->buffer();
  buffer.version = version_in(params);
  for (const Json& change : field(params, "/contentChanges")) {
    buffer.text = after_change(buffer.text, change, client_.columns);
  }
  workspace_.put(std::make_shared<const Buffer>(std::move(buffer)));
}

void Session::close(const Json& params) {
  const DocumentPtr document = open_document(params);
  workspace_.close(*document);
  reporter_.withdraw(document->uri());
}

void Session::note_save(const Json& params) {
  // An open file is imported from its buffer, which saving does not change.
  const auto path = path_at(params, "/textDocument/uri");
  if (path && !workspace_.snapshot()->find_file(*path)) workspace_.file_changed(*path);
}

void Session::note_file_events(const Json& params) {
  for (const Json& event : field(params, "/changes")) {
    if (const auto path = path_at(event, "/uri")) workspace_.file_changed(*path);
  }
}

void Session::change_folders(const Json& params) {
  std::vector<std::filesystem::path> folders = workspace_.snapshot()->folders;
  for (const auto& removed : paths_of_folders(field(params, "/event/removed"))) std::erase(folders, removed);
  for (const auto& added : paths_of_folders(field(params, "/event/added"))) folders.push_back(added);
  workspace_.set_folders(std::move(folders));
}

void Session::change_settings(const Json& params) {
  const Json& given = field(params, "/settings");
  if (given.is_object() && !given.empty()) return workspace_.configure(initial_settings_, given);
  pull_settings();
}

void Session::pull_settings() {
  if (!client_.configuration) return;
  const Json params = Json::parse(R"({"items": [{"section": "hackenbush"}]})");
  connection_.request("workspace/configuration", params, [this](const Json& sections) {
    if (!sections.is_array() || sections.empty() || !sections.front().is_object()) return;
    workspace_.configure(initial_settings_, sections.front());
    scheduler_.catch_up();
  });
}

}  // namespace hb::lsp
