#include "solver/blue_red/engine.hpp"

#include <limits>

#include "solver/blue_red/bit_board.hpp"
#include "solver/blue_red/list_board.hpp"
#include "solver/blue_red/prover.hpp"
#include "support/parallel.hpp"

namespace hb::blue_red {
namespace {

/// Work that takes about as long as starting threads would.
constexpr std::uint64_t kMoment = 50'000;
constexpr std::uint64_t kNoQuota = std::numeric_limits<std::uint64_t>::max();

template <class Board>
class BoardEngine final : public Engine {
 public:
  explicit BoardEngine(const NumberBlock& graph) : board_(graph), table_(board_.key_heap_bytes()) {}

  std::optional<Dyadic> quick_value(Budget& budget) override {
    try {
      Prover<Board> prover(board_, table_, habits_, budget, kMoment, nullptr);
      return to_dyadic(Whole(prover, board_.whole(), std::nullopt).value());
    } catch (const Recalled&) {
      return std::nullopt;
    }
  }

  Range<Dyadic> decide(Side side, const Dyadic& target, Budget& budget) override {
    table_.allow_growth();
    try {
      Prover<Board> prover(board_, table_, habits_, budget, budget.threads() > 1 ? kMoment : kNoQuota, nullptr);
      return answer(prover, side, target);
    } catch (const Recalled&) {
      return answer_as_team(side, target, budget);
    }
  }

 private:
  using Number = typename Board::Number;
  using Whole = Remains<Prover<Board>>;

  Range<Dyadic> answer(Prover<Board>& prover, Side side, const Dyadic& target) {
    Whole whole(prover, board_.whole(), std::nullopt);
    const bool holds = whole.reaches(side, Number(target));
    const Range<Number> known = whole.known();
    Range<Dyadic> range{{to_dyadic(known.least[kBlue]), to_dyadic(known.least[kRed])}, known.strict};
    holds ? range.raise(side, target, false) : range.raise(other(side), -target, true);
    return range;
  }

  /// Every thread asks the same question. They share the table, and keep out of each other's way by their claims.
  Range<Dyadic> answer_as_team(Side side, const Dyadic& target, Budget& budget) {
    Team team;
    const Habits start = habits_;
    Range<Dyadic> range;
    parallel_for(budget, budget.threads(), [&](std::size_t /*thread*/, Budget& share) {
      const Team::Member member(team);
      if (team.finished) return;
      Habits habits = start;
      try {
        Prover<Board> prover(board_, table_, habits, share, kNoQuota, &team);
        const Range<Dyadic> found = answer(prover, side, target);
        if (team.finished.exchange(true)) return;
        range = found;
        habits_ = habits;
      } catch (const Recalled&) {
        return;
      }
    });
    return range;
  }

  Board board_;
  Habits habits_;
  Table<Board> table_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const NumberBlock& graph, Width width) {
  if (width == Width::Word) return std::make_unique<BoardEngine<NarrowBoard>>(graph);
  if (width == Width::DoubleWord) return std::make_unique<BoardEngine<WideBoard>>(graph);
  return std::make_unique<BoardEngine<ListBoard>>(graph);
}

}  // namespace hb::blue_red
