#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "lsp/solving/findings.hpp"
#include "lsp/task_pool.hpp"

namespace hb::lsp {

struct SearchStatus {
  Digest fingerprint;
  std::uint64_t positions;
  double seconds;
};

enum class SearchNews : std::uint8_t {
  Partial,    ///< Tighter bounds, or a value whose cuts are yet to come.
  OneOfMany,  ///< A search has ended, and others are waiting to start.
  End,
};

/// The statements that proved hard. A few run at once, each with its own budget, at a low priority. One that has had a
/// long run makes way for one that has not, so that the hopeless never keep the merely hard waiting.
/// Safe from any thread.
class Searches {
 public:
  /// `on_news` is called, under a lock, whenever a search has recorded something new.
  Searches(Findings& findings, Engines& engines, std::function<void(SearchNews)> on_news);
  ~Searches();

  /// Takes over the caller's claim. `so_far` is `searching`.
  void add(Job job, Finding so_far);
  /// Cancels and forgets the others.
  void keep_only(const std::function<bool(const Digest&)>& wanted);
  /// Ends every search, and lets what it has proved stand.
  void give_up();
  /// Call a few times a second: records tighter bounds, and shares out the threads.
  void tend();

  std::vector<SearchStatus> statuses() const;

 private:
  struct Run;
  struct Search;
  using SearchPtr = std::shared_ptr<Search>;

  void share_threads();
  void run(const SearchPtr& search, Run& run);
  void end_run(const SearchPtr& search, const Run& run, Finding finding);
  void record(const SearchPtr& search, Finding finding);
  bool is_wanted(const SearchPtr& search) const;

  Findings& findings_;
  Engines& engines_;
  std::function<void(SearchNews)> on_news_;
  mutable std::mutex mutex_;
  absl::flat_hash_map<Digest, SearchPtr> searches_;
  TaskPool threads_;
};

}  // namespace hb::lsp
