#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "position/graph.hpp"

namespace hb {

/// Names for writing a graph as source: the author's if they are sure to read back as the same graph, and otherwise
/// v1, v2 and so on. A library can hold any text as a name.
class VertexNames {
 public:
  explicit VertexNames(const Graph& graph);

  /// Each foot keeps its own name, so that it keeps its own place.
  std::string of(Vertex vertex, std::uint32_t mark = kNone) const;

 private:
  const std::string& name_in(std::uint32_t mark) const { return (*graph_.marks)[mark].name; }
  bool is_named(std::uint32_t mark) const { return mark != kNone && !name_in(mark).empty(); }
  bool names_read_back() const;

  const Graph& graph_;
  std::vector<std::uint32_t> marks_;
  bool keeps_names_ = false;
};

}  // namespace hb
