#include <absl/container/flat_hash_map.h>

#include <bit>
#include <cstdint>
#include <utility>

#include "game/short/encoding.hpp"
#include "library/bytes.hpp"
#include "library/term_encoding.hpp"
#include "position/graph.hpp"
#include "position/number_stalk.hpp"
#include "support/deep.hpp"

namespace hb {
namespace {

class TermEncoder {
 public:
  explicit TermEncoder(Budget& budget) : budget_(budget) {}

  std::string encode(const Position& position) && {
    bytes_ += node_of(position);
    return std::move(bytes_);
  }

 private:
  void refer_to(const Position& part, std::string& node) {
    const std::pair identity(part.digest(), part.appearance());
    auto known = by_identity_.find(identity);
    if (known == by_identity_.end()) {
      // Parts that differ only in their origins become one, so that the bytes do not depend on the source's layout.
      const std::string written = deep([&] { return node_of(part); });
      const auto [entry, is_new] = by_content_.try_emplace(Digest::of(written), by_content_.size());
      if (is_new) bytes_ += written;
      known = by_identity_.emplace(identity, entry->second).first;
    }
    encode_count(known->second, node);
  }

  std::string node_with_parts(TermTag tag, const Position& term) {
    std::string node(1, static_cast<char>(tag));
    if (tag == TermTag::Chain || tag == TermTag::Sum) encode_count(term.parts().size(), node);
    for (const Position& part : term.parts()) refer_to(part, node);
    if (tag == TermTag::Repeat || tag == TermTag::Multiple) term.count().encode(node);
    return node;
  }

  std::string node_of(const Position& term) {
    budget_.poll();
    std::string node;
    switch (term.kind()) {
      case Position::Kind::Gap:
        node += static_cast<char>(TermTag::Gap);
        term.number_span().encode(node);
        break;
      case Position::Kind::Edges:
        node += static_cast<char>(TermTag::Edges);
        encode_count(term.edge_colours().size(), node);
        for (const Colour colour : term.edge_colours()) node += colour_letter(colour);
        break;
      case Position::Kind::Signs:
        node += static_cast<char>(TermTag::Signs);
        append_counted(term.number_stalk().bytes(), node);
        break;
      case Position::Kind::Graph:
        return graph_node(term);
      case Position::Kind::Chain:
        return node_with_parts(TermTag::Chain, term);
      case Position::Kind::Repeat:
        return node_with_parts(TermTag::Repeat, term);
      case Position::Kind::Branch:
        return node_with_parts(TermTag::Branch, term);
      case Position::Kind::Sum:
        return node_with_parts(TermTag::Sum, term);
      case Position::Kind::Multiple:
        return node_with_parts(TermTag::Multiple, term);
      case Position::Kind::Negative:
        return node_with_parts(TermTag::Negative, term);
      case Position::Kind::Childish:
        return node_with_parts(TermTag::Childish, term);
    }
    return node;
  }

  static void append_mark(const VertexMark& mark, std::string& node) {
    append_counted(mark.name, node);
    encode_count(mark.at ? 1 : 0, node);
    if (!mark.at) return;
    append_fixed_word(std::bit_cast<std::uint64_t>(mark.at->x), node);
    append_fixed_word(std::bit_cast<std::uint64_t>(mark.at->y), node);
  }

  std::string graph_node(const Position& term) {
    const Graph& graph = term.graph();
    std::string node(1, static_cast<char>(TermTag::Graph));
    encode_count(graph.vertex_count, node);
    encode_count(graph.top ? *graph.top + 1 : 0, node);
    const std::size_t mark_count = graph.marks ? graph.marks->size() : 0;
    encode_count(mark_count, node);
    for (std::size_t mark = 0; mark < mark_count; ++mark) append_mark((*graph.marks)[mark], node);
    encode_count(graph.items.size(), node);
    for (const GraphItem& item : graph.items) {
      budget_.poll();
      if (item.role == GraphItem::Role::Edge) {
        node += colour_letter(item.colour);
      } else {
        node += item.role == GraphItem::Role::Stem ? kStemItemTag : kLoadItemTag;
        refer_to(term.parts()[item.part], node);
      }
      encode_count(item.from, node);
      encode_count(item.to, node);
      if (mark_count == 0) continue;
      for (const std::uint32_t mark : {item.from_mark, item.to_mark}) encode_count(mark == kNone ? 0 : mark + 1, node);
    }
    return node;
  }

  Budget& budget_;
  std::string bytes_;
  absl::flat_hash_map<std::pair<Digest, std::uint64_t>, std::size_t> by_identity_;
  absl::flat_hash_map<Digest, std::size_t> by_content_;
};

}  // namespace

std::string encode_term(const Position& position, Budget& budget) { return TermEncoder(budget).encode(position); }

}  // namespace hb
