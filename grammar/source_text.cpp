#include "grammar/source_text.hpp"

#include <algorithm>
#include <utility>

#include "grammar/characters.hpp"

namespace hb {
namespace {

constexpr std::uint32_t kCountedBlockBytes = 256;

/// A character's units are all counted at its first byte.
std::uint32_t units_of_byte(char byte, ColumnUnit unit) {
  if (is_continuation_byte(byte)) return 0;
  return unit == ColumnUnit::Utf16 && static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

}  // namespace

SourceText::SourceText(std::string text) : text_(std::move(text)), line_starts_{0} {
  const char* bytes = text_.c_str();
  const auto size = static_cast<std::uint32_t>(text_.size());
  unsigned char all_bits = 0;
  for (std::uint32_t i = 0; i < size; ++i) {
    all_bits |= static_cast<unsigned char>(bytes[i]);
    if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) line_starts_.push_back(i + 1);
  }
  if (all_bits < 0x80) return;
  Counts counts;
  for (std::uint32_t i = 0; i <= size; ++i) {
    if (i % kCountedBlockBytes == 0) counts_before_block_.push_back(counts);
    counts.code_points += units_of_byte(bytes[i], ColumnUnit::CodePoints);
    counts.utf16_units += units_of_byte(bytes[i], ColumnUnit::Utf16);
  }
}

std::uint32_t SourceText::line_of(std::uint32_t offset) const {
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<std::uint32_t>(after - line_starts_.begin() - 1);
}

Span SourceText::line_span(std::uint32_t line) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  if (line >= line_count()) return {size, size};
  Span span{line_starts_[line], line + 1 < line_count() ? line_starts_[line + 1] : size};
  while (!span.empty() && syntax::is_line_break(text_[span.end - 1])) --span.end;
  return span;
}

std::uint32_t SourceText::units_before(std::uint32_t offset, ColumnUnit unit) const {
  if (unit == ColumnUnit::Bytes || counts_before_block_.empty()) return offset;
  const Counts& counts = counts_before_block_[offset / kCountedBlockBytes];
  std::uint32_t units = unit == ColumnUnit::Utf16 ? counts.utf16_units : counts.code_points;
  for (std::uint32_t i = offset - offset % kCountedBlockBytes; i < offset; ++i) units += units_of_byte(text_[i], unit);
  return units;
}

LineColumn SourceText::locate(std::uint32_t offset, ColumnUnit unit) const {
  offset = std::min(offset, static_cast<std::uint32_t>(text_.size()));
  const std::uint32_t line = line_of(offset);
  return {line, units_before(offset, unit) - units_before(line_starts_[line], unit)};
}

std::uint32_t SourceText::offset_of(LineColumn place, ColumnUnit unit) const {
  const Span line = line_span(place.line);
  const std::uint64_t wanted = std::uint64_t{units_before(line.begin, unit)} + place.column;
  std::uint32_t low = line.begin;
  for (std::uint32_t high = line.end; low < high;) {
    const std::uint32_t middle = high - (high - low) / 2;
    if (units_before(middle, unit) <= wanted) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  while (low > line.begin && is_continuation_byte(text_[low])) --low;
  return low;
}

}  // namespace hb
