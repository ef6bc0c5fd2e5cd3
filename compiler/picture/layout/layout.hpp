#pragma once

#include <cstdint>
#include <map>

#include "picture/layout/sketch.hpp"

namespace hb {

/// The coordinates in which one copy of a graph gives its `at`.
struct Frame {
  Point origin;
  double unit = 1;
};

struct Layout {
  Sketch sketch;
  std::map<std::uint32_t, Frame> frames;  ///< By FlatMark::instance.
};

Layout lay_out(const FlatGraph& graph, const Skeleton& skeleton, Budget& budget);

/// Moves the vertices of one group of blocks on the ground to their `at`, and hangs again what they carry.
/// `marks` are those of the group's graphs.
void honour_places(Layout& group, std::span<const std::uint32_t> marks, const FlatGraph& graph,
                   const Skeleton& skeleton, Budget& budget);

/// Bows each line that runs through a node which is not its own.
void steer_clear(Sketch& sketch, const Skeleton& skeleton, Budget& budget);

}  // namespace hb
