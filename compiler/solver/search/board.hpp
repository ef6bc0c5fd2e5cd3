#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "game/value.hpp"
#include "solver/search/links.hpp"

namespace hb::searching {

constexpr Outcome outcome_of_first_moves(bool left_wins, bool right_wins) {
  if (left_wins == right_wins) return left_wins ? Outcome::First : Outcome::Second;
  return left_wins ? Outcome::Left : Outcome::Right;
}

/// A set of a board's links.
class LinkSet {
 public:
  explicit LinkSet(std::size_t capacity) : words_((capacity + 63) / 64) {}

  bool has(std::uint32_t link) const { return (words_[link / 64] >> (link % 64) & 1) != 0; }
  void insert(std::uint32_t link) { words_[link / 64] |= std::uint64_t{1} << (link % 64); }
  void erase(std::uint32_t link) { words_[link / 64] &= ~(std::uint64_t{1} << (link % 64)); }
  std::size_t size() const;
  std::vector<std::uint32_t> members() const;

  friend bool operator==(const LinkSet&, const LinkSet&) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const LinkSet& set) {
    return Hash::combine(std::move(hash), set.words_);
  }

 private:
  absl::InlinedVector<std::uint64_t, 2> words_;
};

/// Call before adding to a hash table, which doubles all at once when it is seven eighths full.
template <class Table>
void reserve_growth(const Budget& budget, const Table& table) {
  if (table.size() + 1 < table.capacity() - table.capacity() / 8) return;
  budget.reserve(2 * table.capacity() * sizeof(typename Table::value_type));
}

/// A graph that is played edge by edge, for the kinds of play in which its blocks cannot be taken apart.
class Board {
 public:
  Board(Links links, std::size_t vertex_count);

  const Links& links() const { return links_; }
  const Incidence& incidence() const { return incidence_; }
  LinkSet whole() const;
  Links chosen(const LinkSet& set) const;

  /// Those of `present` that reach the ground.
  LinkSet grounded(const LinkSet& present);
  /// What stands after a cut, or nothing if the childish rule forbids it.
  std::optional<LinkSet> cut(LinkSet standing, std::uint32_t link);
  /// Whether the last call to `grounded` or `cut` left `vertex` standing.
  bool stands(Vertex vertex) const { return visits_[vertex] == visit_; }
  /// The parts that meet only at the ground.
  std::vector<LinkSet> parts(const LinkSet& standing);

 private:
  /// Adds to `found` all of `present` that `start` reaches, through vertices that this visit has not seen.
  void spread(Vertex start, const LinkSet& present, LinkSet& found);

  Links links_;
  Incidence incidence_;
  std::vector<std::uint64_t> visits_;
  std::uint64_t visit_ = 0;
  std::vector<Vertex> pending_;
};

}  // namespace hb::searching
