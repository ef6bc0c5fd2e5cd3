#include "solver/infinite/sure_options.hpp"

#include <algorithm>
#include <vector>

#include "game/infinite/expansion.hpp"
#include "game/short/measures.hpp"
#include "support/failure.hpp"

namespace hb {
namespace {

/// The finite heaps that may be at least `game`, the likeliest first. Past the game's birthday, all are alike.
std::vector<Dyadic> heaps_to_try(Context& context, Game game) {
  constexpr std::int64_t kMostHeaps = 4096;
  if (const auto parts = context.store.as_number_up_star(game)) return {parts->nimber, 0, 1};
  const Dyadic remote = birthday(context, game) + 1;
  std::vector<Dyadic> heaps = {context.store.as_flower(game).height, remote};
  for (Dyadic heap; heap < std::min(remote, Dyadic(kMostHeaps)); heap += 1) heaps.push_back(heap);
  return heaps;
}

/// The first of the numbers that the signs of `number` pass through on their way up, from `target` on.
std::optional<Value> ancestor_at_least(Context& context, const Value& number, const Value& target) {
  const Surreal value = number.surreal_part();
  const SurrealBound lower{target.surreal_part(), at_least(context, target.number_part(), target)};
  const auto simplest = simplest_within(lower, SurrealBound{value, true}, context.budget);
  return simplest && *simplest != value ? std::optional(Value::from_surreal(*simplest)) : std::nullopt;
}

}  // namespace

bool at_least(Context& context, const Value& value, const Value& target) {
  return wins_moving_second(Player::Left, outcome_of(compare(context, value, target)));
}

std::optional<Ordinal> heap_at_least(Context& context, const Value& target, const Ordinal& bound) {
  if (bound.is_zero()) return std::nullopt;
  if (at_least(context, {}, target)) return 0;
  if (!target.number_part().is_zero()) return std::nullopt;
  for (const Dyadic& finite : heaps_to_try(context, target.rest())) {
    context.budget.poll();
    const Ordinal heap = target.nimber_limit() + Ordinal::from_mpz(finite.numerator());
    if (heap < bound && at_least(context, Value::nimber(context.store, heap), target)) return heap;
  }
  return std::nullopt;
}

std::optional<Value> sure_option(Context& context, const Value& value, const Value& target) {
  if (value.is_number() && !value.is_short()) return ancestor_at_least(context, value, target);
  if (const auto bound = value.as_nimber(context.store)) {
    const auto heap = heap_at_least(context, target, *bound);
    return heap ? std::optional(Value::nimber(context.store, *heap)) : std::nullopt;
  }
  try {
    for (const Value& option : options(context, value, Player::Left)) {
      if (at_least(context, option, target)) return option;
    }
  } catch (const Failure&) {
    // The options are too many to list, and the caller can search without them.
  }
  return std::nullopt;
}

}  // namespace hb
