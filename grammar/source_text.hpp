#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/span.hpp"

namespace hb {

enum class ColumnUnit : std::uint8_t { Bytes, Utf16, CodePoints };

/// Both count from 0.
struct LineColumn {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend bool operator==(const LineColumn&, const LineColumn&) = default;
};

/// UTF-8 text with an index of its lines, which end at LF, CRLF or CR. No look-up slows down on a long line.
class SourceText {
 public:
  /// `text` is an editor's buffer, or what decode() made of a file.
  explicit SourceText(std::string text = {});

  std::string_view text() const { return text_; }
  std::string_view text(Span span) const { return {text_.data() + span.begin, span.size()}; }

  /// At least 1: what follows the last line ending is a line, even if it is empty.
  std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }
  std::uint32_t line_of(std::uint32_t offset) const;
  /// Without its line ending.
  Span line_span(std::uint32_t line) const;

  LineColumn locate(std::uint32_t offset, ColumnUnit unit = ColumnUnit::CodePoints) const;
  /// A place past the end of its line, or of the text, is that end. One inside a character is the character's start.
  std::uint32_t offset_of(LineColumn place, ColumnUnit unit = ColumnUnit::CodePoints) const;

 private:
  struct Counts {
    std::uint32_t code_points = 0;
    std::uint32_t utf16_units = 0;
  };
  std::uint32_t units_before(std::uint32_t offset, ColumnUnit unit) const;

  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<Counts> counts_before_block_;  ///< Empty if the text is ASCII.
};

}  // namespace hb
