#include "grammar/formatter/token_writer.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "grammar/characters.hpp"

namespace hb::syntax {
namespace {

constexpr std::size_t kIndentStep = 2;
constexpr std::size_t kDeepestIndent = 80;
constexpr std::size_t kWidestAlignedCode = 72;

std::string_view first_line_ending(const SourceText& source) {
  if (source.line_count() == 1) return "\n";
  return source.text({source.line_span(0).end, source.line_span(1).begin});
}

}  // namespace

TokenWriter::TokenWriter(const SourceText& source) : source_(source.text()), line_ending_(first_line_ending(source)) {
  text_.reserve(source_.size());
}

void TokenWriter::start_line(std::size_t line_breaks, std::size_t indent) {
  const std::size_t kept = text_.empty() ? 0 : std::min<std::size_t>(line_breaks, follows_opener_ ? 1 : 2);
  for (std::size_t i = 0; i < kept; ++i) text_ += line_ending_;
  line_ += kept;
  line_start_ = text_.size();
  line_indent_ = indent;
  text_.append(std::min(indent, kDeepestIndent), ' ');
  follows_opener_ = false;
}

std::size_t TokenWriter::copy_comments(std::uint32_t end, std::size_t indent) {
  std::size_t line_breaks = 0;
  while (read_ < end) {
    if (source_[read_] != '#') {
      line_breaks += is_line_break(source_[read_]) && source_.substr(read_, 2) != "\r\n" ? 1 : 0;
      ++read_;
      continue;
    }
    if (line_breaks != 0 || text_.empty()) {
      start_line(line_breaks, indent);
    } else {
      const auto code = std::string_view(text_).substr(line_start_);
      const auto width = std::count_if(code.begin(), code.end(), std::not_fn(is_continuation_byte));
      end_comments_.push_back({line_, text_.size(), static_cast<std::size_t>(width)});
    }
    const std::string_view comment = source_.substr(read_, line_end(source_, read_) - read_);
    text_ += comment.substr(0, comment.find_last_not_of(" \t") + 1);
    read_ += static_cast<std::uint32_t>(comment.size());
    line_breaks = 0;
  }
  return line_breaks;
}

void TokenWriter::put(Span token, Spacing before, Spacing after) {
  const Level level = levels_.back();
  const bool continues = level.holds_lines && !starts_unit_ && !closes_;
  const std::size_t indent = level.indent + (continues ? kIndentStep : 0);
  const bool spaced = read_ != token.begin;
  const std::size_t line_breaks = copy_comments(token.begin, indent);
  const Spacing spacing = std::min(after_last_, before);
  if (line_breaks != 0 || must_break_) {
    start_line(closes_ || line_breaks == 0 ? 1 : line_breaks, closes_ ? indent - kIndentStep : indent);
  } else if (needs_semicolon_) {
    text_ += "; ";
  } else if (!text_.empty() && (spacing == Spacing::Loose || (spacing == Spacing::AsWritten && spaced))) {
    text_ += ' ';
  }
  text_ += source_.substr(token.begin, token.size());
  read_ = token.end;
  after_last_ = after;
  if (closes_) levels_.pop_back();
  starts_unit_ = needs_semicolon_ = follows_opener_ = closes_ = must_break_ = false;
}

void TokenWriter::start_unit(bool after_another) {
  starts_unit_ = true;
  needs_semicolon_ = after_another;
}

void TokenWriter::open_bracket(bool holds_lines) {
  levels_.push_back({line_indent_ + kIndentStep, holds_lines});
  follows_opener_ = true;
}

void TokenWriter::close_bracket() { closes_ = true; }

std::string TokenWriter::with_aligned_comments() const {
  const auto aligns = [](const EndComment& comment) { return comment.code_width <= kWidestAlignedCode; };
  std::string aligned;
  std::size_t copied = 0;
  for (auto first = end_comments_.begin(); first != end_comments_.end();) {
    auto last = first + 1;
    std::size_t width = first->code_width;
    for (; last != end_comments_.end() && last->line == last[-1].line + 1 && aligns(*first) && aligns(*last); ++last) {
      width = std::max(width, last->code_width);
    }
    for (; first != last; copied = first++->offset) {
      aligned.append(text_, copied, first->offset - copied).append(width - first->code_width + 2, ' ');
    }
  }
  return aligned.append(text_, copied);
}

std::string TokenWriter::finish() && {
  copy_comments(static_cast<std::uint32_t>(source_.size()), 0);
  if (!text_.empty()) text_ += line_ending_;
  return end_comments_.empty() ? std::move(text_) : with_aligned_comments();
}

}  // namespace hb::syntax
