#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/notation.hpp"
#include "position/position.hpp"
#include "solver/moves.hpp"

namespace hb {

using Lines = std::vector<std::string>;

/// Words and sums for an explanation. It computes no value of a position: every one is handed to it.
class Wording {
 public:
  Wording(Context context, Notation notation) : context_(context), notation_(notation) {}

  std::string value(const Value& value);
  /// A short stem if it has one, and otherwise its edge numbers.
  std::string subject(const Position& position);

  /// `a + b + c = total`, with the binary table if all are nimbers.
  Lines addition(std::span<const Value> terms, const Value& total);
  /// How the colours of a finite blue-red stalk give its number.
  Lines reading(const Position& stalk, const Value& total);
  /// Each side's best cuts, and how they give the value.
  Lines options(std::span<const Move> moves, const Value& total);

 private:
  struct Choice {
    Value value;
    std::vector<Ordinal> edges;
    bool best;
  };

  std::string term(const Value& value);
  Lines nim_table(std::span<const Value> heaps, const Value& total);
  std::string describe(std::span<const Choice> choices, bool best);
  std::string best_values(std::span<const Choice> choices);
  void explain_reversals(Lines& lines, std::span<const Choice> choices, Player player, const Value& total);
  static std::vector<Choice> choices_of(std::span<const Move> moves, Player player);

  Context context_;
  Notation notation_;
};

/// Such as "edge 3" or "edges 1-4, 7".
std::string edge_numbers(std::span<const Ordinal> numbers);

/// Such as "1 edge" or "3 edges".
std::string counted(const Ordinal& count, std::string_view noun);

}  // namespace hb
