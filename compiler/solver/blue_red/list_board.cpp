#include "solver/blue_red/list_board.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>

namespace hb::blue_red {
namespace {

std::vector<NumberBlock::Edge> edges_without(const NumberBlock& block, std::optional<unsigned> cut) {
  std::vector<NumberBlock::Edge> edges = block.edges;
  if (cut) edges.erase(edges.begin() + *cut);
  return edges;
}

}  // namespace

Census<Dyadic> take_census(const NumberBlock& block) {
  Census<Dyadic> census;
  for (const Side side : {kBlue, kRed}) {
    std::vector<Ends> own;
    ListBoard::for_each_edge(block, side, [&](unsigned edge) {
      own.push_back({block.edges[edge].from, block.edges[edge].to});
    });
    const std::vector<bool> safe = grounded_vertices(block.loads.size(), own);
    census[side].edges = std::ssize(own);
    census[side].safe_edges = std::count_if(own.begin(), own.end(), [&](Ends edge) { return safe[edge.from]; });
    ListBoard::for_each_load(block, [&](unsigned vertex, const Dyadic& load) {
      if ((load.sign() > 0) == (side == kBlue)) census[side].add_load(load.abs(), safe[vertex]);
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
