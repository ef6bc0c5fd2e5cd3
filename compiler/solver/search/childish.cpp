#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "game/short/arithmetic.hpp"
#include "solver/search/board.hpp"
#include "solver/search/search.hpp"
#include "support/deep.hpp"

namespace hb::searching {
namespace {

/// Whether a relabelled graph is one path up from the ground.
bool is_one_stalk(const Links& links) {
  for (Vertex height = 0; height < links.size(); ++height) {
    if (links[height].from != height || links[height].to != height + 1) return false;
  }
  return true;
}

/// The colon principle fails here, so only parts that meet at the ground are valued apart.
class ChildishSearch {
 public:
  ChildishSearch(Context& context, const FlatGraph& position)
      : context_(context), board_(links_of(position.edges), position.vertex_count) {}

  Game whole() { return sum_of_parts(board_.whole()); }

 private:
  Game sum_of_parts(const LinkSet& standing) {
    std::vector<Game> values;
    for (const LinkSet& part : board_.parts(standing)) values.push_back(value_of(part));
    if (values.size() == 2) return add(context_, values[0], values[1]);
    return values.size() == 1 ? values[0] : add_all(context_, values);
  }

  Game value_of(const LinkSet& part) {
    if (const auto known = by_links_.find(part); known != by_links_.end()) return known->second;
    context_.budget.poll();
    Links form = relabel(board_.chosen(part), kGround).links;
    auto known = by_form_.find(form);
    if (known == by_form_.end()) {
      const Game value = is_one_stalk(form) ? stalk_value(form) : deep([&] { return search_cuts(part); });
      reserve_growth(context_.budget, by_form_);
      known = by_form_.emplace(std::move(form), value).first;
    }
    reserve_growth(context_.budget, by_links_);
    return by_links_[part] = known->second;
  }

  Game search_cuts(const LinkSet& part) {
    context_.budget.count_positions(1);
    std::vector<Game> left;
    std::vector<Game> right;
    for (const std::uint32_t link : part.members()) {
      context_.budget.poll();
      const std::optional<LinkSet> after = board_.cut(part, link);
      if (!after) continue;
      const Game value = sum_of_parts(*after);
      if (board_.links()[link].belongs_to(true)) left.push_back(value);
      if (board_.links()[link].belongs_to(false)) right.push_back(value);
    }
    return make_game(context_, left, right);
  }

  /// Every cut leaves a shorter stalk, so they are valued from the ground up.
  Game stalk_value(const Links& stalk) {
    Game value;
    std::vector<Game> left;
    std::vector<Game> right;
    for (const Link& link : stalk) {
      context_.budget.poll();
      if (link.belongs_to(true)) left.push_back(value);
      if (link.belongs_to(false)) right.push_back(value);
      value = make_game(context_, left, right);
      if (link.childish) (link.colour == Colour::Blue ? left : right).pop_back();
    }
    return value;
  }

  Context& context_;
  Board board_;
  absl::flat_hash_map<LinkSet, Game> by_links_;
  absl::flat_hash_map<Links, Game> by_form_;
};

}  // namespace
}  // namespace hb::searching

namespace hb {

Value search_childish(Context& context, const FlatGraph& position) {
  GameStore scratch;
  Context inner{scratch, context.budget};
  const Game value = searching::ChildishSearch(inner, position).whole();
  return Value::from_game(context.store, copy_game(context, scratch, value));
}

}  // namespace hb
