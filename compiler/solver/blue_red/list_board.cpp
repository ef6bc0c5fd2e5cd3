#include "solver/blue_red/list_board.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <array>

namespace hb::blue_red {
namespace {

std::vector<NumberBlock::Edge> edges_without(const NumberBlock& block, std::optional<unsigned> cut) {
  std::vector<NumberBlock::Edge> edges = block.edges;
  if (cut) edges.erase(edges.begin() + *cut);
  return edges;
}

template <class Usable>
std::vector<bool> vertices_joined_by(const NumberBlock& block, Usable usable) {
  std::vector<Ends> ends;
  for (const NumberBlock::Edge& edge : block.edges) {
    if (usable(edge)) ends.push_back({edge.from, edge.to});
  }
  return grounded_vertices(block.loads.size(), ends);
}

}  // namespace

Census<Dyadic> take_census(const NumberBlock& block) {
  using Edge = NumberBlock::Edge;
  const auto owner = [](const Edge& edge) { return edge.blue ? kBlue : kRed; };
  std::array<std::vector<bool>, 2> safe;
  for (const Side side : {kBlue, kRed}) {
    safe[side] = vertices_joined_by(block, [&](const Edge& edge) { return owner(edge) == side; });
  }
  Census<Dyadic> census;
  for (const Side side : {kBlue, kRed}) {
    const std::vector<bool> standing = vertices_joined_by(
        block, [&](const Edge& edge) { return owner(edge) == side || safe[other(side)][edge.from]; });
    Holdings<Dyadic>& own = census[side];
    std::int64_t standing_edges = 0;
    for (const Edge& edge : block.edges) {
      if (owner(edge) != side) continue;
      ++own.edges;
      own.safe_edges += safe[side][edge.from] ? 1 : 0;
      standing_edges += standing[edge.from] ? 1 : 0;
    }
    own.within_reach = standing_edges;
    ListBoard::for_each_load(block, [&](unsigned vertex, const Dyadic& load) {
      if ((load.sign() > 0) != (side == kBlue)) return;
      own.add_load(load.abs(), safe[side][vertex]);
      if (standing[vertex]) *own.within_reach += load.abs();
    });
  }
  return census;
}

std::size_t ListBoard::key_heap_bytes() const {
  constexpr std::size_t kAllocatorOverhead = 256;
  std::size_t bits = whole_.edges.size();
  for (const Dyadic& load : whole_.loads) bits += load.numerator_bits() + load.exponent();
  return whole_.edges.size() * sizeof(NumberBlock::Edge) + whole_.loads.size() * sizeof(Dyadic) + bits / 2 +
         kAllocatorOverhead;
}

std::uint64_t ListBoard::hash(const Key& key) {
  std::uint64_t edges = 0;
  for (const NumberBlock::Edge& edge : key.edges) edges = absl::HashOf(edges, edge.from, edge.to, edge.blue);
  return absl::HashOf(edges, key.loads);
}

Survey<Dyadic> ListBoard::survey(const Block& block) {
  const Census<Dyadic> census = take_census(block);
  return {counting_bounds(census, true), guess_value(census)};
}

ListBoard::Pieces::Pieces(const ListBoard& /*board*/, const Block& block, std::optional<unsigned> cut)
    : edges_(edges_without(block, cut)), loads_(block.loads), tree_(block.loads.size(), ends_of(edges_)) {}

bool ListBoard::Pieces::carries(unsigned piece, unsigned vertex) const {
  const std::span<const Vertex> vertices = tree_.vertices(piece);
  return std::find(vertices.begin(), vertices.end(), vertex) != vertices.end();
}

void ListBoard::Pieces::copy_block(unsigned piece, Block& block) const {
  block.edges.clear();
  block.loads.assign(1, Dyadic());
  absl::flat_hash_map<Vertex, std::uint32_t> numbers(size(piece));
  numbers[root(piece)] = 0;
  const auto renumber = [&](Vertex vertex) {
    const auto [place, is_new] = numbers.try_emplace(vertex, block.loads.size());
    if (is_new) block.loads.push_back(loads_[vertex]);
    return place->second;
  };
  for (const std::uint32_t index : tree_.edges(piece)) {
    block.edges.push_back({renumber(edges_[index].from), renumber(edges_[index].to), edges_[index].blue});
  }
}

}  // namespace hb::blue_red
