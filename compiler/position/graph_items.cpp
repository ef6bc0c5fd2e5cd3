#include "position/graph_items.hpp"

#include <utility>

#include "position/vertex_sets.hpp"

namespace hb {

Position compact_graph(Graph graph, std::span<const Position> parts) {
  Renumbering renumber(graph.vertex_count);
  std::vector<Position> used;
  for (GraphItem& item : graph.items) {
    item.from = renumber(item.from);
    item.to = renumber(item.to);
    if (item.role == GraphItem::Role::Edge) continue;
    used.push_back(parts[item.part]);
    item.part = static_cast<std::uint32_t>(used.size() - 1);
  }
  graph.top = graph.top && renumber.has(*graph.top) ? std::optional(renumber(*graph.top)) : std::nullopt;
  graph.vertex_count = renumber.count();
  return Position::from_graph(std::move(graph), std::move(used));
}

Ordinal item_span(const GraphItem& item, std::span<const Position> parts) {
  return item.role == GraphItem::Role::Edge ? Ordinal(1) : parts[item.part].number_span();
}

void GapWriter::keep(const GraphItem& item) {
  finish();
  graph_.items.push_back(item);
}

void GapWriter::finish() {
  if (skipped_.is_zero()) return;
  graph_.items.push_back({.role = GraphItem::Role::Load, .part = static_cast<std::uint32_t>(parts_.size())});
  parts_.push_back(Position::gap(std::exchange(skipped_, 0)));
}

}  // namespace hb
