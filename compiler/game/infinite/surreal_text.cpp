#include "game/infinite/surreal_text.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace hb {
namespace {

/// Writes a sum of products of a fraction, π or a root, and a power of ω. Nothing follows the mark of a cut.
class SurrealWriter {
 public:
  SurrealWriter(Notation notation, std::size_t max_bytes) : notation_(notation), max_bytes_(max_bytes) {}

  GameText write(const Surreal& number) && {
    if (number.is_zero()) put("0");
    for (const SurrealTerm& term : number.terms()) {
      for (const RealTerm& part : term.coefficient.terms()) {
        if (!out_.whole) return std::move(out_);
        put_sign(part.coefficient < 0);
        put_product(part, term.exponent);
      }
    }
    return std::move(out_);
  }

 private:
  bool is_book() const { return notation_ == Notation::Book; }
  std::size_t room() const { return max_bytes_ - std::min(max_bytes_, out_.text.size()); }
  void loosen(Binding binding) { out_.binding = std::max(out_.binding, binding); }

  void put(std::string_view text) {
    if (!out_.whole) return;
    out_.whole = text.size() <= room();
    out_.text += out_.whole ? text : (is_book() ? "…" : "...");
  }

  void put_cut(std::string_view text, bool whole) {
    if (!out_.whole) return;
    out_.text += text;
    out_.whole = whole;
  }

  void put_whole(const mpz_class& whole) {
    const GameText text = number_text(Dyadic(whole), notation_, room());
    put_cut(text.text, text.whole);
  }

  void put_sign(bool negative) {
    if (!out_.text.empty()) {
      loosen(Binding::Sum);
      put(negative ? " - " : " + ");
    } else if (negative) {
      loosen(Binding::Product);
      put("-");
    }
  }

  void put_operator(std::string_view text) {
    loosen(Binding::Product);
    put(text);
  }
  void put_times() { put_operator(is_book() ? "·" : "*"); }

  void put_product(const RealTerm& part, const Surreal& exponent) {
    const int scale = exponent.sign();
    const mpz_class numerator = abs(part.coefficient.get_num());
    const bool has_basis = part.basis != 1;
    if (numerator != 1 || (!has_basis && scale <= 0)) {
      put_whole(numerator);
      if (has_basis || scale > 0) put_times();
    }
    if (has_basis) {
      put(part.basis == kPiBasis ? "pi" : "sqrt(" + std::to_string(part.basis) + ")");
      if (scale > 0) put_times();
    }
    if (scale > 0) put_power(exponent);
    put_denominator(part.coefficient.get_den(), scale < 0 ? -exponent : Surreal());
  }

  void put_denominator(const mpz_class& whole, const Surreal& exponent) {
    if (whole == 1 && exponent.is_zero()) return;
    const bool both = whole != 1 && !exponent.is_zero();
    put_operator(both ? "/(" : "/");
    if (whole != 1) put_whole(whole);
    if (both) put_times();
    if (!exponent.is_zero()) put_power(exponent);
    if (both) put(")");
  }

  void put_power(const Surreal& exponent) {
    const std::string omega = is_book() ? "ω" : "omega";
    const auto rational = exponent.as_rational();
    if (rational == mpq_class(1, 2)) return put("sqrt(" + omega + ")");
    put(omega);
    if (rational == 1) return;
    put_operator("^");
    const GameText text = surreal_text(exponent, notation_, room());
    put_cut(operand_text(text), text.whole);
  }

  Notation notation_;
  std::size_t max_bytes_;
  GameText out_;
};

}  // namespace

GameText surreal_text(const Surreal& number, Notation notation, std::size_t max_bytes) {
  return SurrealWriter(notation, max_bytes).write(number);
}

std::string operand_text(const GameText& text) {
  if (text.binding == Binding::Atom) return text.text;
  return "(" + text.text + (text.whole ? ")" : "");
}

}  // namespace hb
