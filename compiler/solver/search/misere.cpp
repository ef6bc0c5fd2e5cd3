#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include "solver/search/board.hpp"
#include "solver/search/search.hpp"
#include "support/deep.hpp"

namespace hb::searching {
namespace {

class MisereSearch {
 public:
  MisereSearch(const FlatGraph& position, Budget& budget)
      : budget_(budget), board_(links_of(position.edges), position.vertex_count) {}

  Outcome outcome() { return outcome_of_first_moves(wins(board_.whole(), true), wins(board_.whole(), false)); }

 private:
  bool wins(const LinkSet& standing, bool left) {
    if (const auto known = by_links_[left].find(standing); known != by_links_[left].end()) return known->second;
    budget_.poll();
    const bool answer = wins_anew(standing, left);
    reserve_growth(budget_, by_links_[left]);
    return by_links_[left][standing] = answer;
  }

  bool wins_anew(const LinkSet& standing, bool left) {
    // With the colours swapped for Right, the mover is always blue, and green positions are searched once for both.
    Links links = board_.chosen(standing);
    ColourSet colours;
    for (Link& link : links) {
      link.colour = left ? link.colour : opposite(link.colour);
      colours |= ColourSet::of(link.colour);
    }
    if (!colours.green && std::none_of(links.begin(), links.end(), std::mem_fn(&Link::childish))) {
      return feet(links, Colour::Blue) <= feet(links, Colour::Red);
    }
    if (const auto answer = colours.blue || colours.red ? std::nullopt : wins_nim(standing)) return *answer;
    Links form = relabel(std::move(links), kGround).links;
    if (const auto known = by_form_.find(form); known != by_form_.end()) return known->second;
    const bool answer = deep([&] { return search_cuts(standing, left); });
    reserve_growth(budget_, by_form_);
    return by_form_[std::move(form)] = answer;
  }

  static std::ptrdiff_t feet(const Links& links, Colour colour) {
    return std::count_if(links.begin(), links.end(),
                         [&](const Link& link) { return link.colour == colour && link.touches_ground(); });
  }

  /// Bouton's rule, if green edges stand in stalks: play as in nim, unless no stalk has more than one.
  std::optional<bool> wins_nim(const LinkSet& standing) const {
    std::size_t sum = 0;
    bool has_tall = false;
    for (Incidence::Step step : board_.incidence().at(kGround)) {
      if (!standing.has(step.link)) continue;
      std::size_t height = 1;
      for (; step.to != kGround; ++height) {
        const std::span<const Incidence::Step> steps = board_.incidence().at(step.to);
        const auto leads_on = [&](const Incidence::Step& next) {
          return next.link != step.link && standing.has(next.link);
        };
        const auto next = std::find_if(steps.begin(), steps.end(), leads_on);
        if (next == steps.end()) break;
        if (std::any_of(next + 1, steps.end(), leads_on)) return std::nullopt;
        step = *next;
      }
      if (step.to == kGround) return std::nullopt;
      sum ^= height;
      has_tall = has_tall || height > 1;
    }
    return has_tall == (sum != 0);
  }

  bool search_cuts(const LinkSet& standing, bool left) {
    budget_.count_positions(1);
    std::vector<std::pair<std::size_t, std::uint32_t>> cuts;
    for (const std::uint32_t link : standing.members()) {
      budget_.poll();
      const auto after = board_.links()[link].belongs_to(left) ? board_.cut(standing, link) : std::nullopt;
      if (!after) continue;
      const auto known = by_links_[!left].find(*after);
      if (known != by_links_[!left].end() && !known->second) return true;
      cuts.emplace_back(after->size(), link);
    }
    // The cuts that leave least are the quickest to settle.
    std::sort(cuts.begin(), cuts.end());
    return cuts.empty() || std::any_of(cuts.begin(), cuts.end(), [&](const auto& cut) {
             return !wins(*board_.cut(standing, cut.second), !left);
           });
  }

  Budget& budget_;
  Board board_;
  std::array<absl::flat_hash_map<LinkSet, bool>, 2> by_links_;  ///< By whether Left is to move.
  absl::flat_hash_map<Links, bool> by_form_;
};

}  // namespace
}  // namespace hb::searching

namespace hb {

Outcome search_misere(const FlatGraph& position, Budget& budget) {
  return searching::MisereSearch(position, budget).outcome();
}

}  // namespace hb
