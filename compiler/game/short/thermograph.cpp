#include "game/short/thermograph.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "game/short/table.hpp"
#include "support/deep.hpp"

namespace hb {

Wall::Piece Wall::piece_from(const Dyadic& temperature) const {
  const Piece& piece = *std::prev(std::partition_point(pieces_.begin(), pieces_.end(),
                                                       [&](const Piece& each) { return each.start <= temperature; }));
  return {temperature, piece.value + (temperature - piece.start) * piece.slope, piece.slope};
}

Dyadic Wall::at(const Dyadic& temperature) const { return piece_from(temperature).value; }

Wall Wall::plus(const Dyadic& offset, int slope) const {
  Wall result = *this;
  for (Piece& piece : result.pieces_) {
    piece.value += offset + piece.start * slope;
    piece.slope += slope;
  }
  return result;
}

std::vector<Dyadic> Wall::corners(const Wall& other) const {
  std::vector<Dyadic> bends;
  for (const Wall* wall : {this, &other}) {
    for (const Piece& piece : wall->pieces_) bends.push_back(piece.start);
  }
  std::sort(bends.begin(), bends.end());
  bends.erase(std::unique(bends.begin(), bends.end()), bends.end());
  std::vector<Dyadic> all;
  for (std::size_t index = 0; index < bends.size(); ++index) {
    all.push_back(bends[index]);
    const Piece mine = piece_from(bends[index]);
    const Piece theirs = other.piece_from(bends[index]);
    const Dyadic gap = mine.value - theirs.value;
    const int closing = theirs.slope - mine.slope;
    if (gap.sign() * closing <= 0) continue;
    // Slopes are -1, 0 or 1, so the gap closes at a rate of 1 or 2.
    Dyadic crossing = bends[index] + gap.abs().scaled(1 - std::abs(closing));
    if (index + 1 == bends.size() || crossing < bends[index + 1]) all.push_back(std::move(crossing));
  }
  return all;
}

Wall Wall::extreme(const Wall& other, int sign) const {
  Wall result(0);
  result.pieces_.clear();
  for (const Dyadic& corner : corners(other)) {
    const Piece mine = piece_from(corner);
    const Piece theirs = other.piece_from(corner);
    const int lead = mine.value != theirs.value ? (mine.value - theirs.value).sign() : mine.slope - theirs.slope;
    const Piece& best = lead * sign > 0 ? mine : theirs;
    if (result.pieces_.empty() || result.pieces_.back().slope != best.slope) result.pieces_.push_back(best);
  }
  return result;
}

Dyadic Wall::meeting(const Wall& other) const {
  const std::vector<Dyadic> places = corners(other);
  return *std::find_if(places.begin(), places.end(), [&](const Dyadic& place) { return at(place) <= other.at(place); });
}

Wall Wall::frozen(const Dyadic& temperature) const {
  Wall result = *this;
  std::erase_if(result.pieces_, [&](const Piece& piece) { return piece.start >= temperature; });
  result.pieces_.push_back({temperature, at(temperature), 0});
  return result;
}

const Thermograph& Thermographs::of(Game rest) {
  if (const auto found = known_.find(rest); found != known_.end()) return found->second;
  context_.budget.poll();
  return known_.emplace(rest, deep([&] { return draw(rest); })).first->second;
}

Thermograph Thermographs::draw(Game rest) {
  if (context_.store.is_infinitesimal(rest)) return {Wall(0), Wall(0), 0, 0};
  const auto scaffold = [&](std::span<const Game> side, int sign) {
    std::optional<Wall> best;
    for (const Game option : side) {
      const SplitGame parts = context_.store.split(option);
      const Thermograph& graph = of(parts.rest);
      const Wall taxed = (sign > 0 ? graph.right : graph.left).plus(parts.number, -sign);
      best = best ? best->extreme(taxed, sign) : taxed;
    }
    return *best;
  };
  const Options options = options_of(context_, rest);
  const Wall left = scaffold(options.left, 1);
  const Wall right = scaffold(options.right, -1);
  const Dyadic temperature = left.meeting(right);
  return {left.frozen(temperature), right.frozen(temperature), temperature, left.at(temperature)};
}

}  // namespace hb
