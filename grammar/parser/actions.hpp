#pragma once

#include <cstddef>

#include "grammar/parser/tree_builder.hpp"

/// What the rules do once they have matched. Each is given the text that was matched, and the height that the stack had
/// before it.
namespace hb::syntax {

struct Match {
  TreeBuilder& builder;
  Span span;
  std::size_t height;

  std::string_view source() const { return builder.source().text(); }
  std::string_view text() const { return builder.source().text(span); }
  std::string quote(Span part) const { return excerpt(builder.source().text(part)); }
};

// Leaves and brackets: actions.cpp.
void add_defined_name(const Match& match);
void add_string(const Match& match);
void add_letters(const Match& match);
void refuse_signs(const Match& match);
void split_last_letter(const Match& match);
void finish_edge(const Match& match);
void finish_game(const Match& match);

// Spellings with two readings: ambiguities.cpp. An operator's match runs from it to the end of its right operand.
void check_factor(const Match& match);
void refuse_trailing_star(const Match& match);
void refuse_double_star(const Match& match);
void refuse_plus_minus(const Match& match);
void refuse_comparison_chain(const Match& match);
void check_negation(const Match& match);
void check_power(const Match& match);
void check_graft(const Match& match);
void check_leading_minus(const Match& match);

}  // namespace hb::syntax
