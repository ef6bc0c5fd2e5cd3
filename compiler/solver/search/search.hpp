#pragma once

#include <span>
#include <vector>

#include "game/value.hpp"
#include "position/flat_graph.hpp"

namespace hb {

/// A graph with a value standing on each vertex. Vertex 0 is the root, whose load is 0; all else is joined to it.
struct LoadedGraph {
  struct Edge {
    Vertex from;
    Vertex to;
    Colour colour;
  };
  std::vector<Edge> edges;
  std::vector<Value> loads;  ///< One for each vertex.
};

/// The value of a 2-connected block whose loads are short games. The solver calls it only when no shortcut applies: the
/// block is a jungle (only green touches the root) or a load is not a number plus an all-small game.
Value search_block(Context& context, const LoadedGraph& block);

/// Who wins the sum of all-small games and unsolved jungles, with no more work than that needs.
Outcome all_small_outcome(Context& context, std::span<const Value> games, std::span<const LoadedGraph> jungles);

/// The value of a position of which every edge is childish.
Value search_childish(Context& context, const FlatGraph& position);

/// Who wins if the player who cannot cut wins. Edges may be childish.
Outcome search_misere(const FlatGraph& position, Budget& budget);

}  // namespace hb
