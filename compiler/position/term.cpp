#include "position/term.hpp"

#include <absl/hash/hash.h>

#include <algorithm>
#include <string>

#include "position/number_stalk.hpp"

namespace hb {
namespace {

void append_word(std::string& bytes, std::uint32_t word) {
  for (; word >= 0x80; word >>= 7) bytes += static_cast<char>(word | 0x80);
  bytes += static_cast<char>(word);
}

void append_graph(std::string& bytes, const Graph& graph) {
  append_word(bytes, graph.top ? *graph.top + 1 : 0);
  append_word(bytes, static_cast<std::uint32_t>(graph.items.size()));
  for (const GraphItem& item : graph.items) {
    const bool is_edge = item.role == GraphItem::Role::Edge;
    bytes += is_edge ? colour_letter(item.colour) : static_cast<char>(item.role);
    append_word(bytes, item.from);
    append_word(bytes, item.to);
    if (!is_edge) append_word(bytes, item.part);
  }
}

std::uint64_t blend(std::uint64_t hash, Origin origin) { return absl::HashOf(hash, origin.source, origin.offset); }

std::uint64_t graph_appearance(const Graph& graph) {
  std::uint64_t hash = blend(0, graph.origin);
  for (const GraphItem& item : graph.items) hash = blend(hash ^ item.from_mark, item.origin) ^ item.to_mark;
  if (!graph.marks) return hash;
  for (const VertexMark& mark : *graph.marks) {
    hash = absl::HashOf(hash, mark.name, mark.at.has_value(), mark.at.value_or(Place{}).x, mark.at.value_or(Place{}).y);
  }
  return hash;
}

}  // namespace

// A term may be a million deep, so the outermost destructor on each thread frees the rest in a loop.
Position::Term::~Term() {
  static thread_local std::vector<std::vector<Position>>* waiting = nullptr;
  if (parts.empty()) return;
  if (waiting != nullptr) {
    waiting->push_back(std::move(parts));
    return;
  }
  std::vector<std::vector<Position>> queue;
  waiting = &queue;
  parts.clear();
  while (!queue.empty()) {
    const std::vector<Position> next = std::move(queue.back());
    queue.pop_back();
  }
  waiting = nullptr;
}

void Position::Term::include(const Position& part) {
  colours |= part.colours();
  childish = childish || part.has_childish_part();
  cyclic = cyclic || part.has_cycle();
  edge_count += part.edge_count();
  number_span += part.number_span();
}

void Position::Term::measure_parts() {
  for (const Position& part : parts) include(part);
  has_top = parts.back().has_top();
  top_is_foot = std::ranges::all_of(parts, &Position::top_is_foot);
  bare = std::ranges::all_of(parts, &Position::is_bare_stalk);
}

void Position::Term::measure_graph() {
  std::size_t links = 0;
  for (const GraphItem& item : graph->items) {
    links += item.role != GraphItem::Role::Load ? 1 : 0;
    if (item.role != GraphItem::Role::Edge) {
      include(parts[item.part]);
      continue;
    }
    colours |= ColourSet::of(item.colour);
    ++edge_count;
    ++number_span;
  }
  cyclic = cyclic || links >= graph->vertex_count;
  has_top = graph->top.has_value();
  top_is_foot = graph->top == kGround;
}

void Position::Term::measure() {
  if (kind == Kind::Graph) return measure_graph();
  if (!parts.empty()) measure_parts();
  switch (kind) {
    case Kind::Gap:
      number_span = count;
      top_is_foot = true;
      bare = count.is_zero();
      break;
    case Kind::Edges:
      for (const Colour colour : edge_colours) colours |= ColourSet::of(colour);
      edge_count = number_span = edge_colours.size();
      bare = true;
      break;
    case Kind::Signs:
      colours = {.blue = true, .red = true};
      edge_count = number_span = signs->length();
      bare = true;
      break;
    case Kind::Branch:
      has_top = top_is_foot = true;
      bare = false;
      break;
    case Kind::Sum:
    case Kind::Multiple:
      has_top = top_is_foot = bare = false;
      break;
    case Kind::Negative:
      std::swap(colours.blue, colours.red);
      break;
    case Kind::Childish:
      childish = true;
      bare = false;
      break;
    default:
      break;
  }
  if (kind == Kind::Repeat || kind == Kind::Multiple) {
    edge_count = edge_count * count;
    number_span = number_span * count;
  }
}

void Position::Term::identify() {
  std::string bytes(1, static_cast<char>(kind));
  bytes.reserve(16 + edge_colours.size() + parts.size() * sizeof(Digest));
  count.encode(bytes);
  for (const Colour colour : edge_colours) bytes += colour_letter(colour);
  for (const Origin origin : origins) appearance = blend(appearance, origin);
  if (signs) bytes += signs->bytes();
  if (graph) {
    append_graph(bytes, *graph);
    appearance = graph_appearance(*graph);
  }
  for (const Position& part : parts) {
    bytes += part.digest().bytes();
    appearance = absl::HashOf(appearance, part.appearance());
  }
  digest = Digest::of(bytes);
}

Position::Position(std::shared_ptr<Term> term) : term_(std::move(term)) {}

Position Position::finish(std::shared_ptr<Term> term) {
  term->measure();
  // Counts may be thousands of digits long, and two that are equal can share them.
  if (term->number_span == term->edge_count) term->number_span = term->edge_count;
  term->identify();
  return Position(std::move(term));
}

Position::Kind Position::kind() const { return term_->kind; }
std::span<const Position> Position::parts() const { return term_->parts; }
const Ordinal& Position::count() const { return term_->count; }
std::span<const Colour> Position::edge_colours() const { return term_->edge_colours; }
Origin Position::edge_origin(std::size_t index) const {
  return term_->origins.empty() ? Origin{} : term_->origins[index];
}
const Graph& Position::graph() const { return *term_->graph; }
const NumberStalk& Position::number_stalk() const { return *term_->signs; }
const Digest& Position::digest() const { return term_->digest; }
std::uint64_t Position::appearance() const { return term_->appearance; }
const Ordinal& Position::edge_count() const { return term_->edge_count; }
const Ordinal& Position::number_span() const { return term_->number_span; }
ColourSet Position::colours() const { return term_->colours; }
bool Position::is_finite() const { return term_->edge_count.is_finite(); }
bool Position::has_top() const { return term_->has_top; }
bool Position::top_is_foot() const { return term_->top_is_foot; }
bool Position::is_bare_stalk() const { return term_->bare; }
bool Position::has_childish_part() const { return term_->childish; }
bool Position::has_cycle() const { return term_->cyclic; }

}  // namespace hb
