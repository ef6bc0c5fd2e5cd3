#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "position/cuts.hpp"
#include "position/graph_builder.hpp"
#include "tests/oracle/oracle.hpp"

namespace kit {

inline hb::Colour colour_of(char letter) {
  return letter == 'B' ? hb::Colour::Blue : letter == 'R' ? hb::Colour::Red : hb::Colour::Green;
}

inline hb::Position stalk(std::string_view letters) {
  std::vector<hb::Colour> colours;
  for (const char letter : letters) colours.push_back(colour_of(letter));
  return hb::Position::stalk(colours);
}

inline hb::Position graph(const oracle::Edges& edges) {
  hb::GraphBuilder builder;
  builder.ensure_vertices(oracle::vertex_count(edges));
  for (const oracle::Edge& edge : edges) builder.add_edge(edge.from, edge.to, colour_of(edge.colour));
  hb::Budget budget;
  return std::move(builder).build(budget);
}

/// One position built twice: as a term, and by hand as a plain list of edges.
struct Sample {
  hb::Position position;
  oracle::Edges edges;
  std::optional<int> top = 0;
};

/// Terms of every finite kind, nested at random.
class RandomTerms {
 public:
  RandomTerms(std::uint64_t seed, std::string_view colours) : random_(seed), colours_(colours) {}

  oracle::Random& random() { return random_; }

  Sample next(int most_edges) {
    while (true) {
      Sample sample = term(3, false);
      if (std::ssize(sample.edges) <= most_edges && oracle::vertex_count(sample.edges) < 64) return sample;
    }
  }

 private:
  /// Sets `load` on a vertex of `base`, and returns where the load's top has gone.
  static std::optional<int> set_on(oracle::Edges& base, int& vertices, int vertex, const Sample& load) {
    const int shift = vertices - 1;
    const auto place = [&](int end) { return end == 0 ? vertex : end + shift; };
    for (const oracle::Edge& edge : load.edges) base.push_back({place(edge.from), place(edge.to), edge.colour});
    vertices += oracle::vertex_count(load.edges) - 1;
    return load.top ? std::optional(place(*load.top)) : std::nullopt;
  }

  static Sample joined(const hb::Position& position, const std::vector<Sample>& parts, bool stacked) {
    Sample whole{position, {}};
    int vertices = 1;
    for (const Sample& part : parts) whole.top = set_on(whole.edges, vertices, stacked ? *whole.top : 0, part);
    if (!stacked) whole.top.reset();
    return whole;
  }

  Sample term(int depth, bool needs_top) {
    const int kind = depth == 0 ? 0 : random_.between(0, needs_top ? 6 : 8);
    if (kind == 0) return letters();
    if (kind == 1 || kind == 2) return drawn(depth - 1, needs_top);
    Sample part = term(depth - 1, kind == 3 || kind == 4 || (kind == 5 && needs_top));
    const std::size_t count = random_.between(1, 3);
    if (kind == 4) return joined(hb::Position::repeat(part.position, count), std::vector(count, part), true);
    if (kind == 6) return {hb::Position::branch(part.position), part.edges};
    if (kind == 7) return joined(hb::Position::multiple(part.position, count), std::vector(count, part), false);
    if (kind == 5) {
      for (oracle::Edge& edge : part.edges) edge.colour = edge.colour == 'G' ? 'G' : 'B' + 'R' - edge.colour;
      return {hb::Position::negative(part.position), part.edges, part.top};
    }
    const Sample other = term(depth - 1, needs_top);
    const std::vector both{part.position, other.position};
    return joined(kind == 3 ? hb::Position::chain(both) : hb::Position::sum(both), {part, other}, kind == 3);
  }

  Sample letters() {
    std::string word;
    oracle::Edges edges;
    for (int height = 0, length = random_.between(1, 3); height < length; ++height) {
      word += random_.colour(colours_);
      edges.push_back({height, height + 1, word.back()});
    }
    return {stalk(word), edges, static_cast<int>(word.size())};
  }

  /// A graph in which some links are whole stems, either way up, and some vertices carry loads.
  Sample drawn(int depth, bool needs_top) {
    const oracle::Edges links = random_.graph(random_.between(1, 4), colours_);
    const int named = oracle::vertex_count(links);
    int vertices = named;
    hb::GraphBuilder builder;
    builder.ensure_vertices(named);
    Sample sample;
    std::vector<std::pair<int, int>> fusions;
    for (oracle::Edge link : links) {
      if (random_.between(0, 3) == 0) std::swap(link.from, link.to);
      if (random_.between(0, 3) == 0) {
        const Sample stem = term(depth, true);
        builder.add_stem(link.from, link.to, stem.position);
        fusions.emplace_back(*set_on(sample.edges, vertices, link.from, stem), link.to);
      } else {
        builder.add_edge(link.from, link.to, colour_of(link.colour));
        sample.edges.push_back(link);
      }
      if (random_.between(0, 5) != 0) continue;
      const Sample load = term(depth, false);
      builder.add_load(link.to, load.position);
      set_on(sample.edges, vertices, link.to, load);
    }
    sample.top = needs_top || random_.between(0, 1) == 0 ? std::optional(random_.between(0, named - 1)) : std::nullopt;
    if (sample.top) builder.set_top(*sample.top);
    fuse(sample, fusions);
    hb::Budget budget;
    sample.position = std::move(builder).build(budget);
    return sample;
  }

  static void fuse(Sample& sample, std::vector<std::pair<int, int>>& fusions) {
    for (const auto& fusion : fusions) {
      const int kept = std::min(fusion.first, fusion.second);
      const int lost = std::max(fusion.first, fusion.second);
      const auto rename = [&](int& vertex) { vertex = vertex == lost ? kept : vertex; };
      for (oracle::Edge& edge : sample.edges) rename(edge.from), rename(edge.to);
      for (auto& later : fusions) rename(later.first), rename(later.second);
      if (sample.top) rename(*sample.top);
    }
  }

  oracle::Random random_;
  std::string_view colours_;
};

}  // namespace kit
