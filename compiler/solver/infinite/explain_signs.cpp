// How the signs of an infinite stalk become its value.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "game/infinite/expansion.hpp"
#include "position/number_stalk.hpp"
#include "solver/infinite/infinite.hpp"
#include "solver/infinite/stalk_parts.hpp"

namespace hb {
namespace {

class SignExplainer {
 public:
  SignExplainer(Context& context, Notation notation) : context_(context), notation_(notation) {}

  std::vector<std::string> explain(const Position& stalk, const Value& load) && {
    const Value value = infinite_stalk_value(context_, stalk, load);
    const auto [below, rest] = split_at_green(stalk, context_.budget);
    const Value above = infinite_stalk_value(context_, rest, load);
    if (!rest.is_empty()) explain_green(rest, load, above);
    if (below.is_empty()) return std::move(lines_);
    say("Read blue as + and red as -. From the foot up, the signs are {}.",
        text(signs_of_stalk(below, context_.budget)));
    if (!context_.store.is_all_small(above.rest())) {
      say("Each number that the load {} can come to is set on these signs, which gives {}.", text(above), text(value));
      return std::move(lines_);
    }
    if (const Value number = above.number_part(); !number.is_zero()) {
      say("The load's number, {}, has the signs {}, which follow them.", text(number),
          signs_text(number.surreal_part()));
      say("End to end, they are {}.", signs_text(value.surreal_part()));
    }
    explain_terms(value.surreal_part());
    if (!value.is_number()) {
      say("What green holds up is less than any positive number, so it is just added: {}.", text(value));
    }
    return std::move(lines_);
  }

 private:
  static constexpr std::size_t kMostPieces = 24;
  static constexpr std::size_t kMostTerms = 12;
  static constexpr std::uint64_t kLongestShortRun = 6;
  /// Of what goes on for ever, this many runs or signs are shown.
  static constexpr std::uint64_t kShownStart = 5;

  template <class... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    lines_.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  std::string text(const Value& value) { return brief_text(context_, value, notation_); }
  std::string text(const Surreal& number) { return text(Value::from_surreal(number)); }
  std::string text(const Ordinal& count) { return text(Value::from_ordinal(count)); }
  std::string signs_text(const Surreal& number) { return text(signs_of(number, context_.budget)); }

  std::string repeated(const std::string& item, const Ordinal& count) {
    return fmt::format("{}^{}", item,
                       count.is_finite() || count == Ordinal::omega() ? text(count) : "(" + text(count) + ")");
  }

  /// Short runs are spelt out, and touch each other.
  std::string text(const Signs& signs) {
    std::string line;
    bool after_short_run = false;
    for (const SignPiece& piece : signs.pieces().first(std::min(signs.pieces().size(), kMostPieces))) {
      const bool is_short = piece.length <= kLongestShortRun;
      if (!line.empty() && !(is_short && after_short_run)) line += ' ';
      after_short_run = is_short;
      const char sign = piece.plus ? '+' : '-';
      if (is_short) {
        line.append(*piece.length.to_u64(), sign);
      } else {
        line += piece.tail ? tail_text(piece) : repeated({sign}, piece.length);
      }
    }
    return signs.pieces().size() > kMostPieces ? line + " ..." : line;
  }

  std::string tail_text(const SignPiece& piece) {
    if (const auto periodic = as_periodic(*piece.tail)) {
      const std::string period = repeated("(" + text(periodic->period) + ")", Ordinal::omega());
      return periodic->start.empty() ? period : text(periodic->start) + " " + period;
    }
    Signs tail;
    tail.append(piece);
    SignCursor cursor(tail);
    Signs start;
    while (start.pieces().size() < kShownStart) start.append(cursor.take_run());
    return fmt::format("({} ..., {} in all)", text(start), text(piece.length));
  }

  void explain_green(const Position& rest, const Value& load, const Value& above) {
    const auto heap = load.as_nimber(context_.store);
    if (rest.colours().size() > 1 || !heap) {
      return say("From its first green edge up, the stalk is worth {}.", text(above));
    }
    say("A green stalk of {} edges is a nim heap: a cut can leave any smaller ordinal.", text(rest.edge_count()));
    if (heap->is_zero()) return say("So it is worth {}.", text(above));
    say("Its load is a heap of {}. Laid end to end, they are a heap of {}, worth {}.", text(*heap),
        text(rest.edge_count() + *heap), text(above));
  }

  void explain_terms(const Surreal& number) {
    const auto terms = number.terms();
    const std::vector<Signs> blocks = sign_blocks_of(number, context_.budget);
    if (terms.size() > 1) say("They fall into {} blocks, one for each term of the normal form.", terms.size());
    for (std::size_t index = 0; index < std::min(terms.size(), kMostTerms); ++index) {
      explain_term(terms[index], blocks[index], terms.size() == 1);
    }
    if (terms.size() > kMostTerms) say("The other {} blocks are read in the same way.", terms.size() - kMostTerms);
    if (terms.size() > 1) say("The terms add up to {}.", text(number));
  }

  bool leaves_signs_out(const Signs& block, const Surreal& term) {
    SignCursor written(block);
    SignCursor alone(signs_of(term, context_.budget));
    written.take_common(alone);
    return !written.done() || !alone.done();
  }

  void explain_term(const SurrealTerm& term, const Signs& block, bool is_whole) {
    const std::string subject = is_whole ? "They spell" : "The block " + text(block) + " spells";
    if (term.exponent.is_zero()) return explain_real(subject, term.coefficient, block);
    const bool negative = term.coefficient.sign() < 0;
    const Surreal coefficient(term.coefficient);
    const Surreal value = Surreal::monomial(term.coefficient, term.exponent);
    const Signs exponent = signs_of(term.exponent, context_.budget);
    say("{} {}:", subject, text(value));
    say("  the first sign makes it {};", negative ? "negative" : "positive");
    say("  the exponent {} has the signs {}, and each takes {}^(p+1) edges, where p counts the + before it{};",
        text(term.exponent), text(exponent), text(Ordinal::omega()), negative ? ", with + and - swapped" : "");
    if (leaves_signs_out(block, value)) say("  each - of the exponent that the term before has forced is left out;");
    const Signs signs = signs_of(coefficient, context_.budget);
    const Ordinal copies = Ordinal::omega_to(exponent.pluses());
    if (signs.length() == 1) return say("  no signs are left, so the coefficient is {}.", text(coefficient));
    say("  the coefficient {} has the signs {}, and those after the first follow{}.", text(coefficient), text(signs),
        copies == 1 ? "" : fmt::format(", each {} times", text(copies)));
  }

  void explain_real(const std::string& subject, const Real& number, const Signs& block) {
    say("{} the real number {}{}", subject, text(Surreal(number)), block.pieces().size() == 1 ? "." : ":");
    if (block.pieces().size() == 1) return;
    const SignPiece& first = block.pieces()[0];
    SignCursor cursor(block);
    cursor.take_piece();
    const Signs shown = cursor.take(kShownStart);
    std::string series = (first.plus ? "" : "-") + text(first.length);
    std::uint64_t denominator = 1;
    for (const SignPiece& run : shown.pieces()) {
      for (Ordinal edge; edge < run.length; ++edge)
        series += fmt::format(" {} 1/{}", run.plus ? '+' : '-', denominator *= 2);
    }
    say("  after the first change, each sign counts half as much as the one before: {}{}", series,
        cursor.done() ? "." : " ...");
  }

  Context& context_;
  Notation notation_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> explain_signs(Context& context, const Position& stalk, const Value& load, Notation notation) {
  return SignExplainer(context, notation).explain(stalk, load);
}

}  // namespace hb
