#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "lsp/request.hpp"

namespace hb::lsp {

/// The requests that are under way. Each is answered exactly once, by whoever takes it off the list: its handler, a
/// cancellation, or the end of the session.
class Calls {
 public:
  explicit Calls(const Request::Services& services);

  /// `entry` must outlive this.
  void start(Json id, const Registry::Entry& entry, Json params, SnapshotPtr snapshot);
  void cancel(const Json& id);
  /// Waits for them until `deadline`, and then cancels the rest.
  void finish(Clock::time_point deadline);

 private:
  struct Call;
  void run(Call& call, const Registry::Handler& handler, const SnapshotPtr& snapshot);
  void reply(Call& call, const std::function<void()>& send);
  void cancel_where(const std::function<bool(const Call&)>& matches);

  Request::Services services_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::vector<std::shared_ptr<Call>> unanswered_;
  TaskPool quick_threads_;
  TaskPool slow_threads_;
};

}  // namespace hb::lsp
