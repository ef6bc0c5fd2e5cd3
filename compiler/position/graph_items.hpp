#pragma once

#include <span>
#include <vector>

#include "position/graph.hpp"
#include "position/position.hpp"

namespace hb {

/// Numbers the vertices as they appear, and drops the vertices and parts that no item uses. Equal drawings thereby
/// become equal terms, whatever their vertices were called.
Position compact_graph(Graph graph, std::span<const Position> parts);

/// How many edge numbers an item takes.
Ordinal item_span(const GraphItem& item, std::span<const Position> parts);

/// Appends items to a graph under construction, and one gap for each stretch of numbers skipped between them.
class GapWriter {
 public:
  GapWriter(Graph& graph, std::vector<Position>& parts) : graph_(graph), parts_(parts) {}

  void skip(const Ordinal& numbers) { skipped_ += numbers; }
  void keep(const GraphItem& item);
  void finish();

 private:
  Graph& graph_;
  std::vector<Position>& parts_;
  Ordinal skipped_;
};

}  // namespace hb
