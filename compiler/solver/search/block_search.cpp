#include "solver/search/block_search.hpp"

#include <algorithm>

#include "game/short/arithmetic.hpp"
#include "solver/blue_red/search.hpp"
#include "support/deep.hpp"
#include "support/parallel.hpp"

namespace hb::searching {

/// One thread's walk. All walk the same tree, each in an order of its own, and so they share out the work through the
/// memo. Values are canonical, so the order cannot change them.
class BlockSearch::Worker {
 public:
  Worker(BlockSearch& search, Budget& budget, std::size_t index)
      : search_(search),
        store_(search.store_),
        budget_(budget, std::nullopt, 1),
        context_{store_, budget_},
        index_(index),
        blue_(store_.number(1)),
        red_(store_.number(-1)) {}

  Game follow(const Plan& plan, Loads loads) {
    const Vertex* vertex = plan.vertices.data();
    for (const Plan::Step& step : plan.steps) {
      Game value;
      if (step.outline == nullptr) {
        value = under_edge(step.colour, step.vertex_count == 0 ? Game() : loads[*vertex++]);
      } else {
        Loads carried(step.vertex_count + 1);
        for (std::uint32_t place = 1; place <= step.vertex_count; ++place) carried[place] = loads[*vertex++];
        value = block(*step.outline, carried);
      }
      loads[step.root] = add(context_, loads[step.root], value);
    }
    return loads[kGround];
  }

 private:
  Game under_edge(Colour colour, Game load) {
    if (colour == Colour::Green) return store_.flower(1, load);
    return ordinal_sum(context_, colour == Colour::Blue ? blue_ : red_, load);
  }

  Game block(const Outline& outline, const Loads& loads) {
    Loads key = loads;
    key[kGround] = Game::from_id(outline.id);
    return search_.values_.remember(key, [&] {
      budget_.poll();
      return deep([&] { return solve(outline, loads); });
    });
  }

  Game solve(const Outline& outline, const Loads& loads) {
    const auto every_load = [&](auto holds) { return std::all_of(loads.begin(), loads.end(), holds); };
    if (!outline.colours.green && every_load([&](Game load) { return store_.is_number(load); })) {
      return number_search(outline, loads);
    }
    if (!outline.colours.blue && !outline.colours.red &&
        every_load([&](Game load) { return store_.is_nimber(load); })) {
      return add(context_, add_all(context_, loads), Game::small_nimber(outline.links.size() % 2));
    }
    if (outline.has_mountain && every_load([&](Game load) { return store_.is_all_small(store_.split(load).rest); })) {
      return mountain_and_jungle(outline, loads);
    }
    return search_moves(outline, loads);
  }

  Game number_search(const Outline& outline, const Loads& loads) {
    NumberBlock numbers;
    for (const Link& link : outline.links) numbers.edges.push_back({link.from, link.to, link.colour == Colour::Blue});
    for (const Game load : loads) numbers.loads.push_back(*store_.as_number(load));
    return store_.number(BlueRedSearch(std::move(numbers)).value(budget_));
  }

  Game mountain_and_jungle(const Outline& outline, const Loads& loads) {
    Loads numbers(loads.size());
    Loads others = loads;
    for (Vertex vertex = 1; vertex < loads.size(); ++vertex) {
      if (!outline.on_mountain[vertex]) continue;
      const SplitGame parts = store_.split(loads[vertex]);
      numbers[vertex] = store_.number(parts.number);
      others[kGround] = add(context_, others[kGround], parts.rest);
    }
    const Game mountain = follow(search_.outlines_.mountain(outline), numbers);
    return add(context_, mountain, follow(search_.outlines_.jungle(outline), others));
  }

  Game search_moves(const Outline& outline, const Loads& loads) {
    budget_.count_positions(1);
    std::vector<Game> left;
    std::vector<Game> right;
    const std::size_t places = outline.links.size() + loads.size();
    const std::size_t start = index_ < 2 ? 0 : absl::HashOf(index_, outline.id) % places;
    for (std::size_t turn = 0; turn < places; ++turn) {
      const std::size_t place = (start + (index_ % 2 == 0 ? turn : places - 1 - turn)) % places;
      if (place < outline.links.size()) {
        try_cut(outline, loads, place, left, right);
      } else {
        try_load(outline, loads, place - outline.links.size(), left, right);
      }
    }
    return make_game(context_, left, right);
  }

  void try_cut(const Outline& outline, const Loads& loads, std::size_t place, std::vector<Game>& left,
               std::vector<Game>& right) {
    const Link& link = outline.links[place];
    if (place > 0 && link == outline.links[place - 1]) return;
    budget_.poll();
    Plan spare;
    const Game after = follow(search_.outlines_.after_cut(outline, place, spare), loads);
    if (link.belongs_to(true)) left.push_back(after);
    if (link.belongs_to(false)) right.push_back(after);
  }

  void try_load(const Outline& outline, const Loads& loads, std::size_t vertex, std::vector<Game>& left,
                std::vector<Game>& right) {
    if (loads[vertex].is_zero()) return;
    Loads changed = loads;
    for (const bool for_left : {true, false}) {
      for (const Game option : unordered_options(context_, loads[vertex], for_left)) {
        changed[vertex] = option;
        (for_left ? left : right).push_back(block(outline, changed));
      }
    }
  }

  BlockSearch& search_;
  GameStore& store_;
  Budget budget_;
  Context context_;
  std::size_t index_;
  Game blue_;
  Game red_;
};

Game BlockSearch::value(const Links& links, const Loads& loads, Budget& budget) {
  constexpr double kSecondsAlone = 0.01;
  const Plan plan = outlines_.plan(links, static_cast<std::uint32_t>(loads.size()));
  const auto walk = [&](Budget& share, std::size_t index = 0) {
    return Worker(*this, share, index).follow(plan, loads);
  };
  if (budget.threads() > 1) {
    if (const std::optional<Game> quick = within(budget, kSecondsAlone, walk)) return *quick;
    parallel_for(budget, budget.threads(), [&](std::size_t index, Budget& share) { walk(share, index); });
  }
  return walk(budget);
}

Loads copy_loads(Context& context, GameStore& source, const LoadedGraph& graph) {
  Loads loads;
  for (const Value& load : graph.loads) {
    loads.push_back(context.store.translated(copy_game(context, source, load.rest()), load.dyadic_part()));
  }
  return loads;
}

}  // namespace hb::searching

namespace hb {

Value search_block(Context& context, const LoadedGraph& block) {
  // The positions on the way far outweigh the answer, so they go in a store that is dropped afterwards.
  GameStore scratch;
  Context inner{scratch, context.budget};
  const searching::Loads loads = searching::copy_loads(inner, context.store, block);
  const Game value = searching::BlockSearch(scratch).value(searching::links_of(block.edges), loads, context.budget);
  return Value::from_game(context.store, copy_game(context, scratch, value));
}

}  // namespace hb
