#pragma once

#include <compare>
#include <cstdint>

namespace hb {

/// The bytes [begin, end) of a SourceText.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  /// Also true just after the last byte, where a cursor often stands.
  bool touches(std::uint32_t offset) const { return begin <= offset && offset <= end; }

  friend auto operator<=>(const Span&, const Span&) = default;
};

}  // namespace hb
