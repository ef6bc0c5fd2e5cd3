#pragma once

#include <memory>
#include <vector>

#include "position/graph.hpp"
#include "position/position.hpp"

namespace hb {

/// The node behind a Position. It never changes once `finish` has measured it.
struct Position::Term {
  explicit Term(Kind kind, std::vector<Position> parts = {}, Ordinal count = {})
      : kind(kind), parts(std::move(parts)), count(std::move(count)) {}
  Term(const Term&) = delete;
  Term& operator=(const Term&) = delete;
  ~Term();

  void measure();
  void measure_parts();
  void measure_graph();
  void include(const Position& part);
  void identify();

  Kind kind;
  bool has_top = true;
  bool top_is_foot = false;
  bool bare = false;
  bool childish = false;
  bool cyclic = false;
  ColourSet colours;
  std::vector<Position> parts;
  Ordinal count;
  std::vector<Colour> edge_colours;
  std::vector<Origin> origins;
  std::unique_ptr<const Graph> graph;
  std::shared_ptr<const NumberStalk> signs;

  Ordinal edge_count;
  Ordinal number_span;
  Digest digest;
  std::uint64_t appearance = 0;
};

}  // namespace hb
