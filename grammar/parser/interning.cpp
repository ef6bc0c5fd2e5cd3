#include "grammar/parser/interning.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace hb::syntax {
namespace {

/// Up to eight bytes, held in the table itself: comparing them with the source would cost a cache miss each time.
struct ShortName {
  std::uint32_t low, high;

  explicit ShortName(std::string_view spelling) {
    std::uint64_t packed = 0;
    for (const char byte : spelling) packed = packed << 8 | static_cast<unsigned char>(byte);
    low = static_cast<std::uint32_t>(packed);
    high = static_cast<std::uint32_t>(packed >> 32);
  }
  friend bool operator==(ShortName, ShortName) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, ShortName name) {
    return Hash::combine(std::move(hash), std::uint64_t{name.high} << 32 | name.low);
  }
};

bool has_name(const Node& node) { return node.kind() == Kind::Name || node.kind() == Kind::Vertex; }

Span spelling_of(std::string_view text, const Node& node) {
  Span spelling = node.span();
  while (spelling.size() > 1 && text[spelling.begin] == '0') ++spelling.begin;
  return spelling;
}

}  // namespace

// This is a pass of its own so that the table can be fetched ahead, which is most of the time for a large graph.
std::vector<Span> intern_names(std::string_view text, std::span<Node> nodes) {
  constexpr std::size_t kNodesAhead = 24;
  constexpr std::size_t kMostReserved = std::size_t{1} << 20;
  const auto view = [&](Span span) { return text.substr(span.begin, span.size()); };
  const auto is_vertex = [](const Node& node) { return node.kind() == Kind::Vertex; };
  absl::flat_hash_map<ShortName, NameId> short_names;
  absl::flat_hash_map<std::string_view, NameId> long_names;
  std::vector<Span> spellings;
  spellings.reserve(std::min<std::size_t>(std::count_if(nodes.begin(), nodes.end(), is_vertex) / 2, kMostReserved) +
                    16);
  short_names.reserve(spellings.capacity());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (const Node& ahead = nodes[std::min(i + kNodesAhead, nodes.size() - 1)]; has_name(ahead)) {
      short_names.prefetch(ShortName(view(ahead.span())));
    }
    if (!has_name(nodes[i])) continue;
    const Span spelling = spelling_of(text, nodes[i]);
    const auto next = static_cast<NameId>(spellings.size());
    const NameId id = spelling.size() <= sizeof(ShortName)
                          ? short_names.try_emplace(ShortName(view(spelling)), next).first->second
                          : long_names.try_emplace(view(spelling), next).first->second;
    if (id == next) spellings.push_back(spelling);
    nodes[i] = Node(nodes[i].kind(), nodes[i].span(), id);
  }
  return spellings;
}

}  // namespace hb::syntax
