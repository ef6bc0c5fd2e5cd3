#pragma once

#include <vector>

#include "picture/picture.hpp"
#include "position/graph_builder.hpp"
#include "tests/kit/random_terms.hpp"

namespace drawing {

using kit::colour_of;
using kit::stalk;

struct Placed {
  hb::Vertex vertex;
  hb::Place at;
};

/// Every vertex is named.
inline hb::Position graph(const oracle::Edges& edges, const std::vector<Placed>& places = {}) {
  hb::GraphBuilder builder;
  builder.ensure_vertices(oracle::vertex_count(edges));
  for (int vertex = 0; vertex < oracle::vertex_count(edges); ++vertex) {
    builder.name_vertex(vertex, vertex == 0 ? "ground" : "v" + std::to_string(vertex));
  }
  for (const auto& [vertex, at] : places) builder.place_vertex(vertex, at);
  for (const oracle::Edge& edge : edges) builder.add_edge(edge.from, edge.to, colour_of(edge.colour));
  hb::Budget budget;
  return std::move(builder).build(budget);
}

inline hb::Scene scene(const hb::Position& position, bool numbered = false) {
  hb::Budget budget;
  const hb::FlatGraph flat = hb::drawn_part(position, budget);
  return hb::compose_scene(flat, numbered ? hb::number_notes(flat) : hb::EdgeNotes(), budget);
}

}  // namespace drawing
