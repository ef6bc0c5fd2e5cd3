#include "lsp/solving/findings.hpp"

#include <utility>

namespace hb::lsp {

FindingPtr Findings::latest_of(const Digest& fingerprint) const {
  const auto found = entries_.find(fingerprint);
  if (found == entries_.end()) return nullptr;
  const Entry& entry = found->second;
  if (entry.finding || Clock::now() < entry.claim_time + kOverrun) return entry.finding;
  return std::make_shared<const Finding>(Finding{.searching = true});
}

FindingPtr Findings::find(const Digest& fingerprint) const {
  const std::lock_guard lock(mutex_);
  return latest_of(fingerprint);
}

FindingPtr Findings::await(const Digest& fingerprint, Clock::time_point deadline,
                           const std::function<bool(const Finding&)>& enough) const {
  std::unique_lock lock(mutex_);
  while (true) {
    FindingPtr latest = latest_of(fingerprint);
    if ((latest && enough(*latest)) || Clock::now() >= deadline) return latest;
    recorded_.wait_until(lock, deadline);
  }
}

bool Findings::claim(const Digest& fingerprint, const Settings& settings) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[fingerprint];
  if (entry.claimed || (entry.finding && entry.finding->suffices(settings))) return false;
  entry.claim_time = Clock::now();
  return entry.claimed = true;
}

void Findings::record(const Digest& fingerprint, Finding finding) {
  auto shared = std::make_shared<const Finding>(std::move(finding));
  {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[fingerprint];
    entry.claimed = shared->searching;
    entry.finding.swap(shared);
  }
  recorded_.notify_all();
}

void Findings::forget(const Digest& fingerprint) {
  const std::lock_guard lock(mutex_);
  entries_.erase(fingerprint);
}

void Findings::keep_only(const std::function<bool(const Digest&)>& wanted) {
  const std::lock_guard lock(mutex_);
  absl::erase_if(entries_, [&](const auto& entry) { return !entry.second.claimed && !wanted(entry.first); });
}

}  // namespace hb::lsp
