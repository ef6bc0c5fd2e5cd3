#pragma once

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "lsp/solving/finding.hpp"

namespace hb::lsp {

using Clock = std::chrono::steady_clock;

/// One step of big arithmetic cannot be interrupted. A statement that is claimed for this long counts as searching.
inline constexpr std::chrono::milliseconds kOverrun{50};

/// What is known of each statement, by fingerprint, so that it outlives every edit that leaves the statement alone.
/// Safe from any thread.
class Findings {
 public:
  FindingPtr find(const Digest& fingerprint) const;
  /// Waits for a finding that is `enough`, and gives the latest in any case.
  FindingPtr await(const Digest& fingerprint, Clock::time_point deadline,
                   const std::function<bool(const Finding&)>& enough) const;

  /// True if there is work to do, and nobody is at it. The caller must then record or forget it.
  bool claim(const Digest& fingerprint, const Settings& settings);
  /// Ends the claim, unless the finding is `searching`.
  void record(const Digest& fingerprint, Finding finding);
  void forget(const Digest& fingerprint);
  /// Forgets those that nobody is working on, and are not `wanted`.
  void keep_only(const std::function<bool(const Digest&)>& wanted);

 private:
  struct Entry {
    FindingPtr finding;
    bool claimed = false;
    Clock::time_point claim_time;
  };
  FindingPtr latest_of(const Digest& fingerprint) const;

  mutable std::mutex mutex_;
  mutable std::condition_variable recorded_;
  absl::flat_hash_map<Digest, Entry> entries_;
};

}  // namespace hb::lsp
