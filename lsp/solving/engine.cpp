#include "lsp/solving/engine.hpp"

#include <utility>
#include <vector>

#include "game/encoding.hpp"
#include "support/platform.hpp"

namespace hb::lsp {
namespace {

constexpr std::size_t kEditsInAnEngine = 1000;
constexpr std::size_t kWornEngineBytes = std::size_t{96} << 20;
constexpr std::size_t kBytesInASolverResult = 128;
constexpr std::size_t kMaxHeirloomBytes = std::size_t{1} << 20;
/// An heirloom holds its position, and each edit of a very large one makes another.
constexpr std::uint64_t kMaxHeirloomEdges = 10'000;

}  // namespace

EnginePtr Engines::current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

void Engines::inherit(Engine& engine, const Heirloom& heirloom, Budget& budget) {
  Context context{engine.store, budget};
  engine.solver.remember(heirloom.position, decode_value(context, heirloom.encoded_value));
}

void Engines::bequeath(Engine& finder, const Position& position, const Digest& fingerprint, Budget& budget) {
  if (position.edge_count() > Ordinal(kMaxHeirloomEdges)) return;
  Context context{finder.store, budget};
  const auto heirloom = std::make_shared<const Heirloom>(
      Heirloom{position, encode_value(context, finder.solver.value(position, budget))});
  if (heirloom->encoded_value.size() > kMaxHeirloomBytes) return;
  std::unique_lock lock(mutex_);
  heirlooms_[fingerprint] = heirloom;
  const EnginePtr heir = current_;
  lock.unlock();
  if (heir.get() != &finder) inherit(*heir, *heirloom, budget);
}

bool Engines::is_worn(std::size_t edits, bool searching) {
  const std::lock_guard lock(mutex_);
  edits_ += edits;
  if (edits_ >= kEditsInAnEngine) return true;
  // A search holds its engine anyway, and what the last edit needed will be needed by the next hover.
  return !searching && edits > 0 &&
         current_->store.bytes() + current_->solver.remembered() * kBytesInASolverResult > kWornEngineBytes;
}

void Engines::renew(std::span<const ModulePtr> modules, const BudgetLimits& limits) {
  auto engine = std::make_shared<Engine>();
  std::unique_lock lock(mutex_);
  decltype(heirlooms_) kept;
  for (const ModulePtr& module : modules) {
    for (std::size_t statement = 0; statement < module->statements().size(); ++statement) {
      if (auto heirloom = heirlooms_.extract(module->fingerprint(statement))) kept.insert(std::move(heirloom));
    }
  }
  heirlooms_ = kept;
  edits_ = 0;
  EnginePtr worn = std::exchange(current_, engine);
  lock.unlock();

  Budget budget(limits);
  for (const auto& [fingerprint, heirloom] : kept) inherit(*engine, *heirloom, budget);
  worn.reset();
  platform::return_free_memory();
}

}  // namespace hb::lsp
