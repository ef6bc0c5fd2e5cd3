#pragma once

#include "solver/solver.hpp"
#include "tests/kit/random_terms.hpp"
#include "tests/oracle/bridge.hpp"

namespace kit {

/// A solver with all that it needs, and a referee for its answers.
struct Engine {
  explicit Engine(unsigned threads = 1) : budget({.threads = threads}) {}

  hb::Value value(const hb::Position& position) { return solver.value(position, budget); }

  hb::GameStore store;
  hb::Budget budget;
  hb::Context context{store, budget};
  hb::Solver solver{store};
  oracle::Referee referee{context};
};

/// A blue-red grid that is far too hard to solve at 8 by 8.
inline oracle::Edges grid(int width, int height, std::uint64_t seed) {
  oracle::Random random(seed);
  oracle::Edges edges;
  for (int vertex = 1; vertex <= width * height; ++vertex) {
    edges.push_back({std::max(0, vertex - width), vertex, random.colour("BR")});
    if (vertex % width != 0) edges.push_back({vertex, vertex + 1, random.colour("BR")});
  }
  return edges;
}

}  // namespace kit
