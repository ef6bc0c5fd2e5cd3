#include "solver/search/quick_weight.hpp"

#include <algorithm>

#include "solver/search/weight_bounds.hpp"

namespace hb {

std::optional<Dyadic> quick_atomic_weight(Context& context, const Position& position) {
  constexpr std::uint64_t kMostEdgesWeighed = 1 << 16;
  if (!position.has_cycle() || position.has_childish_part() || position.edge_count() > kMostEdgesWeighed) {
    return std::nullopt;
  }
  const FlatGraph flat = flatten(position, context.budget);
  const searching::Board board(searching::links_of(flat.edges), flat.vertex_count);
  const auto is_mountain = [](const searching::Link& link) {
    return link.touches_ground() && link.colour != Colour::Green;
  };
  if (std::any_of(board.links().begin(), board.links().end(), is_mountain)) return std::nullopt;
  const searching::WeightRange weight =
      searching::JungleScales(context).weigh(board, board.whole(), std::vector<Game>(flat.vertex_count));
  return weight.lower == weight.upper ? std::optional(weight.lower) : std::nullopt;
}

}  // namespace hb
