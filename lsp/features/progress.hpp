#pragma once

#include <atomic>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lsp/request.hpp"

namespace hb::lsp {

/// One of the client's progress bars, which ends with this. It shows nothing until the client has accepted it.
class ProgressBar {
 public:
  struct Options {
    std::string title;
    bool is_clients_own = false;  ///< The client chose the token, so that it need not be asked.
    bool cancellable = false;
  };

  ProgressBar(const Request::Services& services, const Json& token, Options options);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(const std::string& message);

 private:
  void send(Json value);

  Connection& connection_;
  std::shared_ptr<const Json> token_;
  Options options_;
  std::shared_ptr<std::atomic<bool>> accepted_;
  bool begun_ = false;
};

/// Shows the searches that last: all in one bar, and line by line to a client that asked for `hackenbush/status`.
class SearchProgress {
 public:
  explicit SearchProgress(const Request::Services& services) : services_(services) {}

  void update(const std::vector<Scheduler::DocumentState>& states, const Snapshot& snapshot);
  void end() { bar_.reset(); }
  static bool owns(const Json& token);

 private:
  std::string describe(const Module& module, const Scheduler::Solving& solving, const Settings& settings) const;
  void send_status(const Scheduler::DocumentState& state, const Snapshot& snapshot);

  Request::Services services_;
  std::unique_ptr<ProgressBar> bar_;
  int bars_ = 0;
  std::set<std::string> busy_uris_;
};

}  // namespace hb::lsp
