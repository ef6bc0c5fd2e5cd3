#include "game/infinite/expansion.hpp"

#include <algorithm>
#include <utility>

#include "game/infinite/normal_form.hpp"
#include "game/short/numbers.hpp"

namespace hb {
namespace {

/// A tail falls into step with the term that is being read within a few runs, or never does.
constexpr std::size_t kMaxOpeningsPerTail = 64;

/// The signs of a positive real number, each `ω^scale` times.
Signs real_signs(const Real& number, const Ordinal& scale, Budget& budget) {
  const Ordinal block = Ordinal::omega_to(scale);
  Signs signs;
  if (number.is_dyadic()) {
    const Dyadic dyadic = *Dyadic::from_rational(*number.as_rational());
    const mpz_class digits = dyadic.numerator();
    const std::uint64_t changes = mpz_hamdist(digits.get_mpz_t(), mpz_class(digits >> 1).get_mpz_t());
    budget.reserve(std::min<std::uint64_t>(changes, dyadic.exponent()) * (sizeof(DyadicRun) + sizeof(SignPiece)));
    for (const DyadicRun& run : sign_runs(dyadic)) {
      budget.poll();
      signs.append(run.plus, block * Ordinal::from_mpz(run.length.numerator()));
    }
    return signs;
  }
  const mpz_class whole = number.floor();
  signs.append(true, block * Ordinal::from_mpz(whole + 1));
  signs.append(false, block);
  signs.append(SignTail{number - Real(mpq_class(whole)), scale, {}});
  return signs;
}

/// What the next term's block depends on.
struct EarlierTerm {
  Signs exponent;
  bool dyadic = true;
};

Signs block_of_term(const Signs& exponent, const Real& size, const std::optional<EarlierTerm>& earlier,
                    Budget& budget) {
  SignCursor cursor(exponent);
  Stretch stretch;
  if (earlier) {
    // Where the exponents agree, the minuses are forced, and the pluses make one run.
    SignCursor before(earlier->exponent);
    stretch.pluses = cursor.take_common(before).pluses();
    if (before.done() && !earlier->dyadic) cursor.skip(1);
  }
  Signs block;
  block.append(true, Ordinal::omega_to(stretch.pluses));
  block.append(cursor.take_rest().stretched(stretch));
  SignCursor coefficient(real_signs(size, stretch.pluses, budget));
  coefficient.skip(Ordinal::omega_to(stretch.pluses));
  block.append(coefficient.take_rest());
  return block;
}

/// Reads the terms of a normal form off its signs. Within a term, signs are relative to the term's own.
class TermReader {
 public:
  TermReader(const Signs& signs, unsigned tower, Budget& budget) : cursor_(signs), tower_(tower), budget_(budget) {
    const auto tails = std::count_if(signs.pieces().begin(), signs.pieces().end(),
                                     [](const SignPiece& piece) { return piece.tail != nullptr; });
    max_openings_ = kMaxOpeningsPerTail * static_cast<std::size_t>(tails);
  }

  Surreal read() {
    std::vector<SurrealTerm> terms;
    while (!cursor_.done()) {
      check_normal_form(terms.size(), tower_ == 0 ? 0 : tower_ - 1);
      stretch_.negated = !cursor_.next_is_plus();
      Signs exponent = read_forced_signs();
      read_free_signs(exponent);
      const Real size = read_coefficient();
      terms.push_back({TermReader(exponent, tower_ + 1, budget_).read(), stretch_.negated ? -size : size});
      earlier_ = {std::move(exponent), size.is_dyadic()};
    }
    return Surreal::from_terms(std::move(terms));
  }

 private:
  SignPiece next_run() {
    budget_.poll();
    if (cursor_.openings() > max_openings_) refuse_endless_form();
    SignPiece run = cursor_.next_run();
    run.plus = run.plus != stretch_.negated;
    return run;
  }

  /// The term's first run says how far its exponent follows the one before.
  Signs read_forced_signs() {
    const Ordinal all_pluses = stretch_.pluses;
    stretch_.pluses = std::min(next_run().length.degree(), all_pluses);
    cursor_.skip(Ordinal::omega_to(stretch_.pluses));
    Signs exponent = SignCursor(earlier_.exponent).take_pluses(stretch_.pluses);
    if (stretch_.pluses == all_pluses && !earlier_.dyadic) exponent.append(false, 1);
    return exponent;
  }

  void read_free_signs(Signs& exponent) {
    while (!cursor_.done()) {
      const SignTail* tail = cursor_.next_tail();
      if (tail != nullptr && !tail->stretches.empty() && tail->stretches.back() == stretch_) {
        SignTail inner = *cursor_.take_piece().tail;
        inner.stretches.pop_back();
        exponent.append(std::move(inner));
        stretch_.pluses += exponent.pieces().back().length;
        continue;
      }
      const SignPiece run = next_run();
      const Ordinal degree = run.length.degree();
      if (degree <= stretch_.pluses) return;
      if (run.plus) {
        exponent.append(true, degree - stretch_.pluses);
        stretch_.pluses = degree;
        cursor_.skip(Ordinal::omega_to(degree));
      } else {
        const Ordinal block = Ordinal::omega_to(stretch_.pluses + 1);
        const Ordinal minuses = run.length.divided_by(block).quotient;
        exponent.append(false, minuses);
        cursor_.skip(block * minuses);
      }
    }
  }

  Real read_coefficient() {
    const Ordinal block = Ordinal::omega_to(stretch_.pluses);
    std::vector<DyadicRun> runs = {{true, 1}};
    bool has_minus = false;
    while (!cursor_.done()) {
      const SignTail* tail = cursor_.next_tail();
      if (has_minus && tail != nullptr && tail->stretches.empty() && tail->scale == stretch_.pluses) {
        return finish_with_tail(from_sign_runs(runs));
      }
      const SignPiece run = next_run();
      const Ordinal blocks = run.length.divided_by(block).quotient;
      if (blocks.is_zero()) break;
      if (!blocks.is_finite()) {
        // No real number has an infinite run, so the sign before it was the start of the next term.
        runs.back().length -= 1;
        cursor_.put_back(runs.back().plus != stretch_.negated, block);
        break;
      }
      runs.push_back({run.plus, Dyadic(blocks.finite_part())});
      has_minus = has_minus || !run.plus;
      cursor_.skip(block * blocks);
    }
    return Real(from_sign_runs(runs).to_rational());
  }

  /// The rest of the signs choose a number between the two options of `start`.
  Real finish_with_tail(const Dyadic& start) {
    const Real offset = cursor_.take_piece().tail->digits.scaled(2) - Real(1);
    const Dyadic step = Dyadic(stretch_.negated ? -1 : 1).scaled(-std::int64_t{start.exponent()});
    return Real(start.to_rational()) + offset.scaled(step.to_rational());
  }

  SignCursor cursor_;
  unsigned tower_;
  Budget& budget_;
  std::size_t max_openings_;
  Stretch stretch_;
  EarlierTerm earlier_;
};

/// The simplest signs beyond those of `cursor`: above them if `upward`, and otherwise below.
Signs simplest_beyond(SignCursor& cursor, bool upward, bool inclusive) {
  Signs signs;
  if (!cursor.done() && cursor.next_is_plus() == upward) signs.append(cursor.take_run());
  if (cursor.done() && !inclusive) signs.append(upward, 1);
  return signs;
}

}  // namespace

std::vector<Signs> sign_blocks_of(const Surreal& number, Budget& budget) {
  std::vector<Signs> blocks;
  std::optional<EarlierTerm> earlier;
  for (const SurrealTerm& term : number.terms()) {
    Signs exponent = signs_of(term.exponent, budget);
    const bool negative = term.coefficient.sign() < 0;
    Signs block = block_of_term(exponent, negative ? -term.coefficient : term.coefficient, earlier, budget);
    blocks.push_back(negative ? block.negated() : std::move(block));
    earlier = {std::move(exponent), term.coefficient.is_dyadic()};
  }
  return blocks;
}

Signs signs_of(const Surreal& number, Budget& budget) {
  Signs signs;
  for (const Signs& block : sign_blocks_of(number, budget)) signs.append(block);
  return signs;
}

Surreal number_of(const Signs& signs, Budget& budget) { return TermReader(signs, 0, budget).read(); }

std::optional<Surreal> simplest_within(const std::optional<SurrealBound>& lower,
                                       const std::optional<SurrealBound>& upper, Budget& budget) {
  if (!lower || !upper) {
    const auto& bound = lower ? lower : upper;
    if (!bound) return Surreal();
    SignCursor cursor(signs_of(bound->number, budget));
    return number_of(simplest_beyond(cursor, lower.has_value(), bound->inclusive), budget);
  }
  if (lower->number >= upper->number) {
    const bool fits = lower->number == upper->number && lower->inclusive && upper->inclusive;
    return fits ? std::optional(lower->number) : std::nullopt;
  }
  SignCursor low(signs_of(lower->number, budget));
  SignCursor high(signs_of(upper->number, budget));
  Signs signs = low.take_common(high);
  if (low.done() && !lower->inclusive) {
    signs.append(high.take(1));
    signs.append(simplest_beyond(high, false, upper->inclusive));
  } else if (high.done() && !upper->inclusive) {
    signs.append(low.take(1));
    signs.append(simplest_beyond(low, true, lower->inclusive));
  }
  return number_of(signs, budget);
}

}  // namespace hb
