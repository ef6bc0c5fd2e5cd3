#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/source_text.hpp"

namespace hb::syntax {

/// What a token wants on one side of it. Between two tokens, the earlier in this list wins.
enum class Spacing : std::uint8_t { Tight, AsWritten, Loose };

/// Writes the source's tokens again, in order. It keeps the line breaks and comments between them, and chooses the
/// spaces and the indentation.
class TokenWriter {
 public:
  explicit TokenWriter(const SourceText& source);

  void put(Span token, Spacing before, Spacing after);
  /// The next token starts a statement or a graph's line, and so is not indented as a continuation is.
  void start_unit(bool after_another);
  /// Between `put` of a bracket and its contents. With `holds_lines`, it is a graph's.
  void open_bracket(bool holds_lines);
  /// Before `put` of the closing bracket.
  void close_bracket();
  /// Puts the next token on a new line.
  void break_line() { must_break_ = true; }

  std::string finish() &&;

 private:
  struct Level {
    std::size_t indent;
    bool holds_lines;
  };
  struct EndComment {
    std::size_t line, offset, code_width;
  };

  /// Writes the comments before `end`, and returns how many line breaks follow the last thing written.
  std::size_t copy_comments(std::uint32_t end, std::size_t indent);
  void start_line(std::size_t line_breaks, std::size_t indent);
  std::string with_aligned_comments() const;

  std::string_view source_;
  std::string_view line_ending_;
  std::string text_;
  std::uint32_t read_ = 0;
  std::size_t line_ = 0;
  std::size_t line_start_ = 0;
  std::size_t line_indent_ = 0;
  std::vector<Level> levels_{{0, true}};
  std::vector<EndComment> end_comments_;

  // About the next token.
  Spacing after_last_ = Spacing::Loose;
  bool starts_unit_ = false;
  bool needs_semicolon_ = false;
  bool follows_opener_ = false;
  bool closes_ = false;
  bool must_break_ = false;
};

}  // namespace hb::syntax
