#include "solver/summands.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <optional>

#include "position/subgraph.hpp"
#include "solver/runs.hpp"
#include "support/deep.hpp"

namespace hb {
namespace {

/// Smaller graphs are solved faster than they are split, and splitting much larger ones would double their cost.
bool is_worth_splitting(const Position& graph) {
  constexpr std::uint64_t kFewestEdges = 8;
  constexpr std::size_t kMostItems = 1 << 14;
  return graph.colours().size() > 1 && graph.edge_count() > kFewestEdges && graph.graph().items.size() <= kMostItems;
}

std::vector<Summand> graph_pieces(const Position& graph) {
  std::vector<Summand> pieces;
  for (const ItemIndices& items : ground_components(graph)) {
    const GraphItem& first = graph.graph().items[items[0]];
    const bool is_part = items.size() == 1 && first.role != GraphItem::Role::Edge;
    pieces.push_back({is_part ? graph.parts()[first.part] : subgraph(graph, items, kGround, Numbers::Closed), 1});
  }
  if (pieces.size() == 1 && pieces[0].position == graph) return {};
  return pieces;
}

/// What the term is the sum of, one level down. Empty if it is in one piece.
std::vector<Summand> pieces_of(const Position& term) {
  using Kind = Position::Kind;
  const Kind kind = term.kind();
  if (kind == Kind::Negative) return {{term.part(), -1}};
  if (kind == Kind::Multiple || (kind == Kind::Repeat && term.top_is_foot())) {
    return {{term.part(), whole_number(term.count())}};
  }
  if (kind == Kind::Graph) return is_worth_splitting(term) ? graph_pieces(term) : std::vector<Summand>{};
  if (kind != Kind::Sum && kind != Kind::Branch && kind != Kind::Chain) return {};

  const std::span<const Position> parts = term.parts();
  const auto stem = kind == Kind::Chain ? std::ranges::find_if_not(parts, &Position::top_is_foot) : parts.end();
  std::vector<Summand> pieces;
  for (auto part = parts.begin(); part != stem; ++part) pieces.push_back({*part, 1});
  if (!pieces.empty() && stem != parts.end()) pieces.push_back({Position::chain({stem, parts.end()}), 1});
  return pieces;
}

/// The terms on the ground as a shared graph, in which each is visited once however often it occurs.
class SumGraph {
 public:
  SumGraph(const SolverMemory& memory, Budget& budget) : memory_(memory), budget_(budget) {}

  std::vector<Summand> summands(const Position& position) && {
    add(position);
    nodes_.back().times = 1;
    for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
      for (const auto& [piece, times] : node->pieces) nodes_[piece].times += times * node->times;
    }
    cancel_mirror_images();
    std::vector<Summand> summands;
    for (Node& node : nodes_) {
      if (!node.pieces.empty() || node.times.is_zero() || node.position.is_empty()) continue;
      summands.push_back({std::move(node.position), std::move(node.times)});
    }
    std::ranges::stable_sort(summands, {}, [](const Summand& summand) { return summand.position.edge_count(); });
    return summands;
  }

 private:
  struct Node {
    Position position;
    std::vector<std::pair<std::size_t, Dyadic>> pieces;
    bool solved;
    Dyadic times;
  };

  /// A node comes after its pieces.
  std::size_t add(const Position& term) {
    if (const auto known = indices_.find(term.digest()); known != indices_.end()) return known->second;
    budget_.poll();
    Node node{term, {}, term.is_empty() || memory_.grafts.find({term.digest(), {}}).has_value()};
    if (!node.solved) {
      for (const Summand& piece : pieces_of(term)) {
        node.pieces.emplace_back(deep([&] { return add(piece.position); }), piece.times);
      }
    }
    nodes_.push_back(std::move(node));
    return indices_[term.digest()] = nodes_.size() - 1;
  }

  void cancel_mirror_images() {
    if (nodes_.size() < 3) return;
    for (Node& node : nodes_) {
      if (node.solved || !node.pieces.empty() || node.times.is_zero()) continue;
      if (node.position.kind() != Position::Kind::Graph || !is_worth_splitting(node.position)) continue;
      const auto image = indices_.find(mirror_image(node.position).digest());
      if (image == indices_.end()) continue;
      Node& other = nodes_[image->second];
      if (&other != &node && other.pieces.empty()) other.times -= std::exchange(node.times, 0);
    }
  }

  const SolverMemory& memory_;
  Budget& budget_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<Digest, std::size_t> indices_;
};

}  // namespace

std::vector<Summand> summands_of(const Position& position, const SolverMemory& memory, Budget& budget) {
  return SumGraph(memory, budget).summands(position);
}

Position sum_of(const std::vector<Summand>& summands) {
  std::vector<Position> parts;
  for (const auto& [position, times] : summands) {
    const Position copies =
        times.abs() == 1 ? position : Position::multiple(position, Ordinal::from_mpz(times.abs().numerator()));
    parts.push_back(times.sign() < 0 ? Position::negative(copies) : copies);
  }
  return Position::sum(std::move(parts));
}

}  // namespace hb
