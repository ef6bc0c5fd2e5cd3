#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "lsp/solving/searches.hpp"
#include "lsp/workspace/workspace.hpp"

namespace hb::lsp {

/// Keeps the findings of the open documents up to date. After each change, a pass gives every statement that has none
/// a few milliseconds, and hands those that need more to the searches. Safe from any thread.
class Scheduler {
 public:
  /// A search, with its statement.
  struct Solving {
    std::size_t statement;
    SearchStatus status;
  };
  struct DocumentState {
    DocumentPtr document;
    bool tried = false;    ///< Each statement has a finding, if only that of a search.
    bool is_slow = false;  ///< It is loaded, and the pass began so long ago that its end should not be waited for.
    std::vector<Solving> solving;
  };

  /// `on_news` is called, on any thread and under a lock, when there is something to tell the client.
  Scheduler(Workspace& workspace, std::function<void()> on_news);
  ~Scheduler();

  /// Call after each change to the workspace.
  void catch_up();
  /// Call a few times a second while there is work, and after it.
  void tend();
  void give_up_searches() { searches_.give_up(); }

  /// The findings of shown statements, null where there is none yet. It waits for quick work, and for no more than
  /// `search_patience` for searches.
  std::vector<FindingPtr> await(const ModulePtr& module, const std::vector<std::size_t>& statements,
                                const Settings& settings, std::chrono::milliseconds search_patience = {});
  FindingPtr finding(const Module& module, std::size_t statement) const;
  EnginePtr engine() const { return engines_.current(); }

  std::vector<DocumentState> states() const;
  /// Whether the client's hints, or its lenses, may be out of date for a reason that it cannot see. Asking clears it.
  bool take_stale_hints() { return stale_hints_.exchange(false); }
  bool take_stale_lenses() { return stale_lenses_.exchange(false); }

 private:
  struct Pass;
  using PassPtr = std::shared_ptr<Pass>;
  struct Tracked {
    PassPtr pass;
    bool loading = false;
  };

  void load(const std::string& uri);
  void run_pass(Pass& pass);
  void attempt(const Job& job);
  bool all_loaded() const;
  /// Tells whether an open document has a statement. For use under the lock.
  std::function<bool(const Digest&)> live() const;
  void let_go();
  void make_stale() { stale_hints_ = stale_lenses_ = true; }

  Workspace& workspace_;
  std::function<void()> on_news_;
  std::atomic<bool> stale_hints_ = false;
  std::atomic<bool> stale_lenses_ = false;
  std::atomic<std::size_t> hard_statements_ = 0;
  Engines engines_;
  Findings findings_;
  Searches searches_;

  mutable std::mutex mutex_;
  Settings settings_;
  std::map<std::string, Tracked> tracked_;
  std::size_t untended_edits_ = 0;
  TaskPool threads_;
};

}  // namespace hb::lsp
