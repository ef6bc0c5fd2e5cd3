#include "solver/blue_red/search.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

#include "solver/blue_red/arch.hpp"
#include "solver/blue_red/engine.hpp"
#include "solver/blue_red/list_board.hpp"
#include "solver/blue_red/pivot.hpp"
#include "solver/blue_red/redwood.hpp"

namespace hb {

using blue_red::kBlue;
using blue_red::kRed;

NumberBounds static_bounds(const NumberBlock& block) {
  const auto range = blue_red::counting_bounds(blue_red::take_census(block), false);
  return {range.least[kBlue], -range.least[kRed]};
}

/// Chooses the questions, keeps their answers, and widens the engine when it must.
class BlueRedSearch::State {
 public:
  explicit State(NumberBlock block) : graph_(std::move(block)) {
    graph_.loads.resize(std::max<std::size_t>(graph_.loads.size(), 1));
    graph_.loads[0] = 0;
    for (const NumberBlock::Edge& edge : graph_.edges) {
      if (edge.from == edge.to) graph_.loads[edge.from] += edge.blue ? 1 : -1;
    }
    std::erase_if(graph_.edges, [](const NumberBlock::Edge& edge) { return edge.from == edge.to; });
    on_root_ = std::exchange(graph_.loads[0], 0);
    known_ = blue_red::counting_bounds(blue_red::take_census(graph_), false);
    if (known_.is_exact()) return;
    arch_ = blue_red::Arch::recognise(graph_);
    if (!arch_) bed_ = blue_red::RedwoodBed::recognise(graph_);
    if (bed_) known_.raise(other(bed_->owner()), Dyadic(-1).scaled(-1), false);
  }

  Dyadic value(Budget& budget) {
    apply_formula(budget);
    if (!known_.is_exact()) {
      const auto quick = with_engine([&](blue_red::Engine& engine) { return engine.quick_value(budget); });
      if (quick) learn(Known::exactly(*quick));
    }
    while (!known_.is_exact()) tighten(budget);
    return on_root_ + known_.least[kBlue];
  }

  int compare(const Dyadic& threshold, Budget& budget) {
    const Dyadic target = threshold - on_root_;
    // Coarser neighbours usually settle it, and need no wider numbers.
    for (std::int64_t bits = 0; bits < target.exponent(); bits = 4 * bits + 8) {
      const Dyadic scaled = target.scaled(bits);
      if (reaches(kBlue, scaled.ceil().scaled(-bits), budget)) return 1;
      if (reaches(kRed, -scaled.floor().scaled(-bits), budget)) return -1;
    }
    if (!reaches(kBlue, target, budget)) return -1;
    return reaches(kRed, -target, budget) ? 0 : 1;
  }

  NumberBounds bounds() const {
    const std::scoped_lock lock(mutex_);
    return {on_root_ + known_.least[kBlue], on_root_ - known_.least[kRed]};
  }

  void release_memory() { engine_.reset(); }

 private:
  using Known = blue_red::Range<Dyadic>;

  /// Raises one side's bound to the next whole number, on the side where that was last cheaper. Each such step costs a
  /// few times the one before, so the bounds close in steadily at little more than the cost of the last step.
  void tighten(Budget& budget) {
    const blue_red::Side side = last_cost_[kBlue] <= last_cost_[kRed] ? kBlue : kRed;
    const Dyadic next = known_.least[side].floor() + 1;
    const std::uint64_t start = budget.positions();
    if (next < -known_.least[other(side)]) {
      reaches(side, next, budget);
    } else {
      compare(on_root_ + blue_red::pivot(known_, 0), budget);
    }
    last_cost_[side] = budget.positions() - start;
  }

  bool reaches(blue_red::Side side, const Dyadic& target, Budget& budget) {
    const auto is_open = [&] { return !known_.reaches(side, target) && !known_.misses(side, target); };
    if (is_open()) apply_formula(budget);
    if (is_open()) learn(with_engine([&](blue_red::Engine& engine) { return engine.decide(side, target, budget); }));
    return known_.reaches(side, target);
  }

  void apply_formula(Budget& budget) {
    if (known_.is_exact()) return;
    if (arch_) learn(Known::exactly(arch_->value(budget)));
    if (bed_) learn(Known::exactly(bed_->value(budget)));
  }

  template <class Ask>
  std::invoke_result_t<Ask, blue_red::Engine&> with_engine(Ask ask) {
    for (;;) {
      try {
        if (!engine_) engine_ = make_engine(graph_, width_);
        return ask(*engine_);
      } catch (const blue_red::TooWide&) {
        engine_.reset();
        width_ = width_ == blue_red::Width::Word ? blue_red::Width::DoubleWord : blue_red::Width::Unbounded;
      }
    }
  }

  void learn(const Known& more) {
    const std::scoped_lock lock(mutex_);
    known_.narrow(more);
  }

  NumberBlock graph_;  ///< Its loops have become loads.
  Dyadic on_root_;     ///< The loops on the root, which `known_` leaves out.
  std::optional<blue_red::Arch> arch_;
  std::optional<blue_red::RedwoodBed> bed_;
  blue_red::Width width_ = blue_red::Width::Word;
  std::unique_ptr<blue_red::Engine> engine_;
  std::array<std::uint64_t, 2> last_cost_{};
  mutable std::mutex mutex_;  ///< Held to write `known_`, and to read it from another thread.
  Known known_;
};

BlueRedSearch::BlueRedSearch(NumberBlock block) : state_(std::make_unique<State>(std::move(block))) {}
BlueRedSearch::BlueRedSearch(BlueRedSearch&&) noexcept = default;
BlueRedSearch& BlueRedSearch::operator=(BlueRedSearch&&) noexcept = default;
BlueRedSearch::~BlueRedSearch() = default;

Dyadic BlueRedSearch::value(Budget& budget) { return state_->value(budget); }
int BlueRedSearch::compare(const Dyadic& threshold, Budget& budget) { return state_->compare(threshold, budget); }
NumberBounds BlueRedSearch::bounds() const { return state_->bounds(); }
void BlueRedSearch::release_memory() { state_->release_memory(); }

}  // namespace hb
