#include "solver/search/board.hpp"

#include <bit>

namespace hb::searching {

std::size_t LinkSet::size() const {
  std::size_t count = 0;
  for (const std::uint64_t word : words_) count += std::popcount(word);
  return count;
}

std::vector<std::uint32_t> LinkSet::members() const {
  std::vector<std::uint32_t> links;
  links.reserve(size());
  for (std::uint32_t index = 0; index < words_.size(); ++index) {
    for (std::uint64_t word = words_[index]; word != 0; word &= word - 1) {
      links.push_back(64 * index + std::countr_zero(word));
    }
  }
  return links;
}

Board::Board(Links links, std::size_t vertex_count)
    : links_(std::move(links)), incidence_(links_, vertex_count), visits_(vertex_count) {}

LinkSet Board::whole() const {
  LinkSet all(links_.size());
  for (std::uint32_t link = 0; link < links_.size(); ++link) all.insert(link);
  return all;
}

Links Board::chosen(const LinkSet& set) const {
  Links links;
  links.reserve(set.size());
  for (const std::uint32_t link : set.members()) links.push_back(links_[link]);
  return links;
}

void Board::spread(Vertex start, const LinkSet& present, LinkSet& found) {
  visits_[start] = visit_;
  for (pending_.assign(1, start); !pending_.empty();) {
    const Vertex vertex = pending_.back();
    pending_.pop_back();
    for (const auto [link, to] : incidence_.at(vertex)) {
      if (!present.has(link)) continue;
      found.insert(link);
      if (std::exchange(visits_[to], visit_) != visit_) pending_.push_back(to);
    }
  }
}

LinkSet Board::grounded(const LinkSet& present) {
  ++visit_;
  LinkSet found(links_.size());
  spread(kGround, present, found);
  return found;
}

std::optional<LinkSet> Board::cut(LinkSet standing, std::uint32_t link) {
  standing.erase(link);
  LinkSet after = grounded(standing);
  if (links_[link].childish && after != standing) return std::nullopt;
  return after;
}

std::vector<LinkSet> Board::parts(const LinkSet& standing) {
  visits_[kGround] = ++visit_;
  std::vector<LinkSet> found;
  std::uint32_t previous = kNone;
  for (const auto [link, to] : incidence_.at(kGround)) {
    // A loop is listed twice in a row.
    if (!standing.has(link) || link == std::exchange(previous, link) || (to != kGround && stands(to))) continue;
    found.emplace_back(links_.size()).insert(link);
    if (to != kGround) spread(to, standing, found.back());
  }
  return found;
}

}  // namespace hb::searching
