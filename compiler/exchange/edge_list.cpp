#include "exchange/edge_list.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "exchange/edge_table.hpp"
#include "exchange/foreign_graph.hpp"

namespace hb {
namespace {

struct ListedEdge {
  std::string_view from;
  std::string_view to;
  Colour colour;
};

ForeignTextFailure bad_edge_row(std::string_view place, const std::string& cause, std::string hint) {
  return {"bad-edge-list", place, cause, std::move(hint)};
}

Colour colour_in_cell(std::string_view cell, const TableRow& row, const EdgeListOptions& options) {
  if (cell.empty()) {
    if (options.colour) return *options.colour;
    throw bad_edge_row(row.text, fmt::format("the edge {} has no colour", quote_foreign(row.text)),
                       "add one to the row, or give --colour blue, red or green for all such rows");
  }
  if (const auto colour = colour_named(cell)) return *colour;
  throw bad_edge_row(cell, fmt::format("{} is not a colour", quote_foreign(cell)),
                     "the colours are B, R and G, or blue, red and green; a header names its columns from, to, colour");
}

ListedEdge edge_in_row(const TableRow& row, const std::optional<EdgeColumns>& named, const EdgeListOptions& options) {
  auto cells = row.cells;
  if (!named && cells.size() > 3) {
    cells.erase(std::remove(cells.begin(), cells.end(), std::string_view()), cells.end());
    if (cells.size() != 3) cells = row.cells;
  }
  if (!named && cells.size() > 3) {
    throw bad_edge_row(row.text, fmt::format("this row has {} cells, and an edge has 3", cells.size()),
                       "write `u v colour`, or add a header that names the columns from, to and colour");
  }
  const EdgeColumns columns = named.value_or(EdgeColumns());
  const auto cell = [&](std::optional<std::size_t> column) {
    return column && *column < cells.size() ? cells[*column] : std::string_view();
  };
  if (cell(columns.from).empty() || cell(columns.to).empty()) {
    throw bad_edge_row(row.text, fmt::format("{} does not name two vertices", quote_foreign(row.text)),
                       "write `u v colour`; a comment starts with `#`");
  }
  return {vertex_key(cell(columns.from)), vertex_key(cell(columns.to)),
          colour_in_cell(cell(columns.colour), row, options)};
}

/// Colours in a column that the header does not name as such must not lose to --colour unnoticed.
void check_no_colours_are_ignored(const EdgeTable& table) {
  if (!table.named_columns || table.named_columns->colour || table.edges.empty()) return;
  const auto& cells = table.edges.front().cells;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (column == table.named_columns->from || column == table.named_columns->to || !colour_named(cells[column]))
      continue;
    throw bad_edge_row(cells[column], "this looks like a colour, but no column is called colour",
                       "name its column `colour` in the header");
  }
}

using VertexNumbers = absl::flat_hash_map<std::string_view, Vertex>;

VertexNumbers ground_vertices(const std::vector<ListedEdge>& edges, const EdgeListOptions& options) {
  VertexNumbers ground;
  for (const std::string& name : options.ground) {
    const std::string_view key = vertex_key(name);
    const auto touches = [&](const ListedEdge& edge) { return edge.from == key || edge.to == key; };
    if (std::none_of(edges.begin(), edges.end(), touches)) {
      throw ForeignTextFailure("ambiguous-ground", edges.front().from,
                               fmt::format("--ground names {}, which is not in the list", quote_foreign(name)),
                               fmt::format("its vertices have names such as {}", quote_foreign(edges.front().from)));
    }
    ground.emplace(key, kGround);
  }
  for (const ListedEdge& edge : edges) {
    for (const std::string_view end : {edge.from, edge.to}) {
      if (!is_called_ground(end) || ground.contains(end)) continue;
      if (!options.ground.empty()) {
        throw ForeignTextFailure("ambiguous-ground", end, "the list has a ground, but --ground names another vertex",
                                 "leave --ground out, or give it once for each of the two");
      }
      ground.emplace(end, kGround);
    }
  }
  if (!ground.empty()) return ground;
  throw ForeignTextFailure(
      "ambiguous-ground", edges.front().from, "which vertex is the ground? None is called `ground`",
      fmt::format("name it with --ground; the first vertex is {}", quote_foreign(edges.front().from)));
}

}  // namespace

EdgeListReading read_edge_list(std::string_view text, const EdgeListOptions& options, Budget& budget) {
  const std::vector<TableRow> rows = read_table_rows(text, budget);
  const EdgeTable table = find_edge_table(rows, options);
  check_no_colours_are_ignored(table);
  std::vector<ListedEdge> edges;
  std::vector<std::string_view> places;
  for (const TableRow& row : table.edges) {
    budget.poll();
    edges.push_back(edge_in_row(row, table.named_columns, options));
    places.push_back(row.text);
  }
  if (edges.empty()) return {};

  GraphBuilder builder;
  VertexNumbers numbers = ground_vertices(edges, options);
  const auto vertex = [&](std::string_view name) {
    const auto [found, is_new] = numbers.try_emplace(name, kGround);
    if (is_new) {
      found->second = builder.add_vertex();
      const bool is_kept = whole_number(name) || (options.is_name && options.is_name(name));
      builder.name_vertex(found->second, is_kept ? std::string(name) : fmt::format("v[{}]", found->second));
    }
    return found->second;
  };
  for (const ListedEdge& edge : edges) {
    budget.poll();
    const Vertex from = vertex(edge.from);
    builder.add_edge(from, vertex(edge.to), edge.colour);
  }
  return {build_foreign_graph(std::move(builder), places, "give --ground once for each vertex on the ground", budget),
          table.doubtful_row};
}

std::string write_edge_list(const Position& position, Budget& budget) {
  const FlatGraph flat = flatten_for("an edge list", position, budget);
  const auto name = [](Vertex vertex) { return vertex == kGround ? "ground" : std::to_string(vertex); };
  std::string text;
  for (const FlatEdge& edge : flat.edges) {
    budget.poll();
    fmt::format_to(std::back_inserter(text), "{} {} {}\n", name(edge.from), name(edge.to), colour_letter(edge.colour));
  }
  return text;
}

std::optional<Colour> colour_named(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, Colour>, 12> kNames = {{
      {"b", Colour::Blue},
      {"l", Colour::Blue},
      {"blue", Colour::Blue},
      {"black", Colour::Blue},
      {"left", Colour::Blue},
      {"r", Colour::Red},
      {"red", Colour::Red},
      {"right", Colour::Red},
      {"g", Colour::Green},
      {"e", Colour::Green},
      {"green", Colour::Green},
      {"either", Colour::Green},
  }};
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  for (const auto& [word, colour] : kNames) {
    if (lower == word) return colour;
  }
  return std::nullopt;
}

}  // namespace hb
