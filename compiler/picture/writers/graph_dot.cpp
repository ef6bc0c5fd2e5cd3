#include <fmt/format.h>

#include <string>

#include "picture/picture.hpp"

namespace hb {

std::string write_dot(const FlatGraph& graph) {
  const auto node = [](Vertex vertex) { return vertex == kGround ? "ground" : std::to_string(vertex); };
  std::string text = "graph hackenbush {\n  rankdir=BT;\n  node [shape=point];\n  ground [shape=box];\n";
  for (const FlatEdge& edge : graph.edges) {
    text += fmt::format("  {} -- {} [color={}, label={}];\n", node(edge.from), node(edge.to), colour_name(edge.colour),
                        colour_letter(edge.colour));
  }
  return text + "}\n";
}

}  // namespace hb
