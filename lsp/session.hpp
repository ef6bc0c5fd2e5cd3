#pragma once

#include <filesystem>
#include <string>

#include "lsp/calls.hpp"
#include "lsp/reporter.hpp"
#include "lsp/request.hpp"

namespace hb::lsp {

/// All that lives from `initialize` to `shutdown`. For the protocol thread, which only keeps the text up to date.
class Session {
 public:
  Session(Connection& connection, const Json& initialize_params);
  ~Session();

  const Capabilities& client() const { return client_; }
  /// The result of `initialize`.
  Json description() const;

  /// Throws RequestError if there is no such method.
  void take_request(Json id, const std::string& method, Json params);
  void take_notification(const std::string& method, const Json& params);
  /// Gives what is under way a moment to end, cancels the rest, and falls silent.
  void finish();

 private:
  void begin(const Json& params);
  void open(const Json& params);
  void edit(const Json& params);
  void close(const Json& params);
  void note_save(const Json& params);
  void note_file_events(const Json& params);
  void change_folders(const Json& params);
  void change_settings(const Json& params);
  void pull_settings();
  DocumentPtr open_document(const Json& params) const;

  Connection& connection_;
  Capabilities client_;
  Settings initial_settings_;
  Registry registry_;
  Workspace workspace_;
  Alarm news_;
  Scheduler scheduler_;
  Reporter reporter_;
  Calls calls_;
};

}  // namespace hb::lsp
