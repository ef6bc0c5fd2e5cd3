#include "solver/search/links.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace hb::searching {
namespace {

constexpr int kRefinementRounds = 3;

std::uint64_t stir(std::uint64_t mark, const Link& link) {
  mark = (mark + 2 * static_cast<std::uint64_t>(link.colour) + (link.childish ? 1 : 0) + 1) * 0x9E3779B97F4A7C15U;
  return (mark ^ (mark >> 29)) * 0xBF58476D1CE4E5B9U;
}

/// Numbers the vertices in use from 0, and returns their old numbers.
std::vector<Vertex> close_gaps(Links& links, Vertex& root) {
  Vertex highest = root;
  for (const Link& link : links) highest = std::max({highest, link.from, link.to});
  std::vector<Vertex> numbers(highest + 1, kNone);
  std::vector<Vertex> used;
  used.reserve(links.size() + 1);
  const auto renumber = [&](Vertex& vertex) {
    if (numbers[vertex] == kNone) {
      numbers[vertex] = static_cast<Vertex>(used.size());
      used.push_back(vertex);
    }
    vertex = numbers[vertex];
  };
  renumber(root);
  for (Link& link : links) {
    renumber(link.from);
    renumber(link.to);
  }
  return used;
}

/// A mark for each vertex that tells of its surroundings, and owes nothing to its number.
std::vector<std::uint64_t> surroundings(const Links& links, std::size_t vertex_count) {
  std::vector<std::uint64_t> marks(vertex_count);
  marks[0] = 0x5DEECE66DU;
  std::vector<std::uint64_t> before;
  for (int round = 0; round < kRefinementRounds; ++round) {
    before = marks;
    for (const Link& link : links) {
      marks[link.from] += stir(link.from == link.to ? ~std::uint64_t{99} : before[link.to], link);
      marks[link.to] += stir(before[link.from], link);
    }
  }
  return marks;
}

}  // namespace

Incidence::Incidence(std::span<const Link> links, std::size_t vertex_count)
    : starts_(vertex_count + 1), steps_(2 * links.size()) {
  for (const Link& link : links) {
    ++starts_[link.from];
    ++starts_[link.to];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < links.size(); ++index) {
    steps_[--starts_[links[index].from]] = {index, links[index].to};
    steps_[--starts_[links[index].to]] = {index, links[index].from};
  }
}

Relabelled relabel(Links links, Vertex root) {
  const std::vector<Vertex> used = close_gaps(links, root);
  const Incidence incidence(links, used.size());
  std::vector<std::uint64_t> marks = surroundings(links, used.size());
  std::vector<Vertex> labels(used.size(), kNone);
  std::vector<Vertex> original;
  original.reserve(used.size());
  // Each label changes its neighbours' marks, so that a choice between twins settles the choices that follow from it.
  std::priority_queue<std::pair<std::uint64_t, Vertex>> waiting;
  for (waiting.emplace(marks[root], root); !waiting.empty();) {
    const auto [mark, vertex] = waiting.top();
    waiting.pop();
    if (labels[vertex] != kNone || mark != marks[vertex]) continue;
    labels[vertex] = static_cast<Vertex>(original.size());
    original.push_back(used[vertex]);
    for (const auto [link, to] : incidence.at(vertex)) {
      if (labels[to] == kNone) waiting.emplace(marks[to] += stir(8 * original.size(), links[link]), to);
    }
  }
  for (Link& link : links) std::tie(link.from, link.to) = std::minmax(labels[link.from], labels[link.to]);
  std::sort(links.begin(), links.end());
  return {std::move(links), std::move(original)};
}

}  // namespace hb::searching
