#include "solver/mountain_sign.hpp"

#include <absl/container/flat_hash_set.h>

#include <optional>
#include <vector>

#include "game/short/numbers.hpp"
#include "solver/valuer.hpp"

namespace hb {
namespace {

/// A number strictly inside the bounds: a whole one near the middle while they are far apart.
Dyadic probe_between(const NumberBounds& bounds) {
  if (bounds.upper - bounds.lower > 2) return (bounds.lower + bounds.upper).scaled(-1).floor();
  return simplest_between(bounds.lower, bounds.upper);
}

class MountainQuestion {
 public:
  MountainQuestion(SolverMemory& memory, Context& context, const Position& position, const Value& number)
      : memory_(memory), context_(context), position_(position), number_(number) {}

  int answer() {
    while (true) {
      Valuer below(memory_, context_, Aim::LowerBound);
      const int lower = sign_by(below);
      if (lower > 0 || below.open_blocks().empty()) return lower;
      Valuer above(memory_, context_, Aim::UpperBound);
      const int upper = sign_by(above);
      // Blocks that green holds up are open too, though the number does not move with them.
      if (upper == lower) return lower;
      const std::vector<OpenBlock>& open = below.open_blocks();
      if (open.size() == 1) {
        if (const std::optional<Dyadic> balance = balance_of(open[0])) {
          const int sign = memory_.compare(open[0].search, *balance, context_.budget);
          return open[0].negated ? -sign : sign;
        }
      }
      narrow(open, above.open_blocks());
    }
  }

 private:
  int sign_by(Valuer& valuer) {
    const Comparison comparison = compare(context_, add(context_, valuer.term(position_), number_), {});
    return comparison == Comparison::Equal ? 0 : comparison == Comparison::Greater ? 1 : -1;
  }

  /// The value that the one open block would need for the whole to be 0. The whole moves strictly with the block.
  std::optional<Dyadic> balance_of(const OpenBlock& block) {
    constexpr int kMostTrials = 64;
    NumberBounds range = block.search->search.bounds();
    for (int trial = 0; trial < kMostTrials && range.lower < range.upper; ++trial) {
      const Dyadic guess = trial == 0 ? range.lower : trial == 1 ? range.upper : probe_between(range);
      Valuer valuer(memory_, context_, Aim::LowerBound);
      valuer.assume(block.search, guess);
      const int sign = sign_by(valuer);
      if (!valuer.open_blocks().empty()) break;
      if (sign == 0) return guess;
      ((sign > 0) != block.negated ? range.upper : range.lower) = guess;
    }
    return std::nullopt;
  }

  /// Solves the easy blocks, or failing those halves the doubt about the vaguest.
  void narrow(const std::vector<OpenBlock>& for_lower, const std::vector<OpenBlock>& for_upper) {
    constexpr std::size_t kEasyEdges = 22;
    // A block that carries another open one was given different loads for the two bounds, and neither is its own.
    absl::flat_hash_set<const SharedSearch*> in_both;
    for (const OpenBlock& block : for_upper) in_both.insert(block.search.get());
    std::shared_ptr<SharedSearch> vaguest = for_lower.front().search;
    const auto doubt = [](const std::shared_ptr<SharedSearch>& shared) {
      const NumberBounds bounds = shared->search.bounds();
      return bounds.upper - bounds.lower;
    };
    bool solved_one = false;
    for (const OpenBlock& block : for_lower) {
      if (!in_both.contains(block.search.get())) continue;
      if (block.search->edge_count <= kEasyEdges) {
        memory_.solve(block.search, context_.budget);
        solved_one = true;
      } else if (doubt(block.search) > doubt(vaguest)) {
        vaguest = block.search;
      }
    }
    if (solved_one) return;
    const NumberBounds before = vaguest->search.bounds();
    if (before.upper - before.lower > 1) memory_.compare(vaguest, probe_between(before), context_.budget);
    if (doubt(vaguest) == before.upper - before.lower) memory_.solve(vaguest, context_.budget);
  }

  SolverMemory& memory_;
  Context& context_;
  const Position& position_;
  const Value& number_;
};

}  // namespace

int mountain_sign(SolverMemory& memory, Context& context, const Position& position, const Value& number) {
  return MountainQuestion(memory, context, position, number).answer();
}

}  // namespace hb
