#include "solver/search/weight_bounds.hpp"

#include <algorithm>

#include "game/short/arithmetic.hpp"
#include "game/short/measures.hpp"

namespace hb::searching {

WeightRange JungleScales::weigh(Game game) {
  if (const auto known = game_weights_.find(game); known != game_weights_.end()) return known->second;
  const GameStore& store = context_.store;
  const Game weight = atomic_weight(context_, game);
  const Dyadic lower = store.right_stop(weight);
  const Dyadic upper = store.left_stop(weight);
  return game_weights_[game] = store.is_number(weight) ? WeightRange{lower.floor(), upper.ceil()}
                                                       : WeightRange{lower.ceil() - 1, upper.floor() + 1};
}

WeightRange JungleScales::weigh(const Board& board, const LinkSet& standing, std::span<const Game> loads) {
  board_ = &board;
  sides_.resize(loads.size());
  came_by_.resize(loads.size());
  heads_.resize(board.links().size());
  return {-generous_weight(standing, loads, false), generous_weight(standing, loads, true)};
}

JungleScales::Side JungleScales::side_of(Game load, bool left) {
  if (context_.store.is_nimber(load)) return Side::Neither;
  if (const auto known = load_sides_.find({load, left}); known != load_sides_.end()) return known->second;
  const Game facing = left ? load : negate(context_, load);
  Side side = less_or_equal(context_, facing, Game()) ? Side::Neither : Side::Favoured;
  if (less_or_equal(context_, facing, context_.store.number(-1))) side = Side::Other;
  return load_sides_[{load, left}] = side;
}

int JungleScales::generous_weight(const LinkSet& standing, std::span<const Game> loads, bool left) {
  const Links& links = board_->links();
  for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) sides_[vertex] = side_of(loads[vertex], left);
  for (std::uint32_t link = 0; link < links.size(); ++link) {
    if (standing.has(link) && !links[link].belongs_to(!left)) {
      sides_[links[link].from] = sides_[links[link].to] = Side::Favoured;
    }
  }
  for (std::uint32_t link = 0; link < links.size(); ++link) {
    if (!standing.has(link) || links[link].belongs_to(left)) continue;
    Side& from = sides_[links[link].from];
    Side& to = sides_[links[link].to];
    if (from != Side::Favoured && to != Side::Favoured) from = to = Side::Other;
  }
  // What would fall with the edges that were cut adds the same to both flows.
  return flow(standing, Side::Favoured) - flow(standing, Side::Other);
}

int JungleScales::flow(const LinkSet& standing, Side source) {
  std::fill(heads_.begin(), heads_.end(), kNone);
  int paths = 0;
  for (; augment(standing, source); ++paths) context_.budget.poll();
  return paths;
}

bool JungleScales::augment(const LinkSet& standing, Side source) {
  queue_.clear();
  for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) {
    came_by_[vertex].link = kNone;
    if (sides_[vertex] == source) queue_.push_back(vertex);
  }
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const Vertex vertex = queue_[next];
    for (const auto [link, to] : board_->incidence().at(vertex)) {
      if (board_->links()[link].colour != Colour::Green || !standing.has(link) || heads_[link] == to) continue;
      if (sides_[to] == source || came_by_[to].link != kNone) continue;
      came_by_[to] = {link, vertex};
      if (to != kGround && sides_[to] == Side::Neither) {
        queue_.push_back(to);
        continue;
      }
      for (Vertex at = to; sides_[at] != source; at = came_by_[at].to) {
        Vertex& head = heads_[came_by_[at].link];
        head = head == kNone ? at : kNone;
      }
      return true;
    }
  }
  return false;
}

}  // namespace hb::searching
