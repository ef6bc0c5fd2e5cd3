#include "game/short/structural_order.hpp"

#include <algorithm>

#include "support/deep.hpp"

namespace hb {

std::vector<Game> StructuralOrder::sorted(std::span<const Game> games) {
  std::vector<Game> result(games.begin(), games.end());
  const auto before = [&](Game a, Game b) { return std::is_lt(order(a, b)); };
  if (!std::is_sorted(result.begin(), result.end(), before)) std::sort(result.begin(), result.end(), before);
  return result;
}

Options StructuralOrder::sorted_options(Game game) {
  auto found = options_.find(game);
  if (found == options_.end()) {
    const Options options = options_of(context_, game);
    std::pair sides(sorted(options.left), sorted(options.right));
    found = options_.emplace(game, std::move(sides)).first;
  }
  return {found->second.first, found->second.second};
}

std::strong_ordering StructuralOrder::order(Game a, Game b) {
  if (a == b || (a.is_small_nimber() && b.is_small_nimber())) return a.id() <=> b.id();
  context_.budget.poll();
  const auto [a_stop, a_rest] = table_.split(a);
  const auto [b_stop, b_rest] = table_.split(b);
  if (a_rest == b_rest) return table_.value(a_stop) <=> table_.value(b_stop);
  const GameNode& first = table_.node(a_rest);
  const GameNode& second = table_.node(b_rest);
  if (first.depth != second.depth) return first.depth <=> second.depth;
  if (first.shape != second.shape) return first.shape <=> second.shape;
  if (first.shape == Shape::Nimber) return table_.heap(a_rest) <=> table_.heap(b_rest);
  return deep([&, a_form = a_rest, b_form = b_rest] {
    if (first.shape == Shape::Form) return order_forms(a_form, b_form);
    return first.first != second.first ? order(first.first, second.first) : order(first.second, second.second);
  });
}

std::strong_ordering StructuralOrder::order_forms(Game a, Game b) {
  const auto sizes = [&](Game form) {
    const Options options = options_of(context_, form);
    return std::pair(options.left.size(), options.right.size());
  };
  if (sizes(a) != sizes(b)) return sizes(a) <=> sizes(b);
  const Options first = sorted_options(a);
  const Options second = sorted_options(b);
  auto differing = std::mismatch(first.left.begin(), first.left.end(), second.left.begin());
  if (differing.first == first.left.end()) {
    differing = std::mismatch(first.right.begin(), first.right.end(), second.right.begin());
  }
  return order(*differing.first, *differing.second);
}

}  // namespace hb
