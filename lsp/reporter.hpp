#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "lsp/alarm.hpp"
#include "lsp/features/progress.hpp"
#include "lsp/request.hpp"
#include "lsp/workspace/disk_watch.hpp"

namespace hb::lsp {

/// The thread that tells the client what it has not asked for: diagnostics, progress, and that its hints are stale.
/// It also keeps the clock for the scheduler and the disk.
class Reporter {
 public:
  Reporter(const Request::Services& services, Workspace& workspace, Alarm& news);
  ~Reporter();

  void start();
  /// Clears the diagnostics of a document that has been closed. None of its will follow.
  void withdraw(const std::string& uri);
  void cancel_progress(const Json& token);
  /// Returns once all that follows from the messages so far, and the disk as it is, has been sent.
  void wait_until_idle(bool for_searches, Budget& budget);
  /// Reports what is ready by `deadline`, and nothing after.
  void finish(Clock::time_point deadline);

 private:
  struct Published {
    std::weak_ptr<const Buffer> buffer;
    std::string diagnostics;
  };
  enum class Activity : std::uint8_t { Trying, Searching, Idle };

  void loop();
  void check_disk();
  Activity report(bool is_tick);
  void publish(const Scheduler::DocumentState& state, const Snapshot& snapshot);
  void send_refreshes();
  bool wait_until(Activity wanted, Clock::time_point deadline);

  Request::Services services_;
  Workspace& workspace_;
  Alarm& news_;
  DiskWatch disk_;
  SearchProgress progress_;

  std::mutex mutex_;
  std::condition_variable reported_;
  std::map<std::string, Published> published_;
  bool stopped_ = false;
  std::uint64_t questions_ = 0;  ///< How often someone has asked whether we are idle.
  std::uint64_t answered_questions_ = 0;
  Activity activity_ = Activity::Idle;
  std::thread thread_;
};

}  // namespace hb::lsp
