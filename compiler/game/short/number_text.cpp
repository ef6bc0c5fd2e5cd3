#include <mpfr.h>

#include <algorithm>
#include <memory>

#include "game/short/notation.hpp"
#include "support/utf8.hpp"

namespace hb {
namespace {

/// Never too few, and at most two too many.
std::size_t about_digits(std::uint64_t bits) { return bits * 30103 / 100000 + 1; }

/// The first `count` digits of a whole number that has more, once it is rounded in binary.
std::string rounded_leading_digits(const mpz_class& whole, std::size_t count, mpfr_rnd_t rounding) {
  mpfr_t rounded;
  mpfr_init2(rounded, static_cast<mpfr_prec_t>(4 * count + 64));
  mpfr_set_z(rounded, whole.get_mpz_t(), rounding);
  mpfr_exp_t exponent = 0;
  const std::unique_ptr<char, void (*)(char*)> digits(mpfr_get_str(nullptr, &exponent, 10, count, rounded, MPFR_RNDZ),
                                                      mpfr_free_str);
  mpfr_clear(rounded);
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  return digits.get();
}

mpz_class power_of_ten(std::size_t exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

/// All the digits of a whole number that is not negative, or else more than `count` of its first.
std::string leading_digits(const mpz_class& whole, std::size_t count) {
  constexpr std::size_t kSpareDigits = 8;
  const std::size_t digits = mpz_sizeinbase(whole.get_mpz_t(), 10);
  if (digits / 2 <= count + kSpareDigits) return whole.get_str();
  std::string low = rounded_leading_digits(whole, count + 2, MPFR_RNDZ);
  if (low == rounded_leading_digits(whole, count + 2, MPFR_RNDA)) return low;
  return mpz_class(whole / power_of_ten(digits - count - kSpareDigits)).get_str();
}

/// The whole text of a positive number, or else more than `count` bytes of the start of one. The start of a long
/// numerator would say nothing of a fraction's size, so such a fraction is a decimal.
std::string magnitude_text(const Dyadic& number, std::size_t count) {
  if (number.is_integer()) return leading_digits(number.numerator(), count);
  const std::size_t above = about_digits(number.numerator_bits());
  if (above <= count / 2 || above + about_digits(number.exponent() + 1) <= count + 4) {
    return number.numerator().get_str() + "/" + leading_digits(mpz_class(1) << number.exponent(), count);
  }
  const Dyadic whole = number.floor();
  std::string text = leading_digits(whole.numerator(), count) + ".";
  if (text.size() > count) return text;
  const std::size_t places = count + 1 - text.size();
  const std::string decimals =
      mpz_class((number - whole).numerator() * power_of_ten(places) >> number.exponent()).get_str();
  return text.append(places - decimals.size(), '0').append(decimals);
}

}  // namespace

GameText cut_text(std::string text, Binding binding, Notation notation, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return {std::move(text), binding};
  text.resize(character_start(text, max_bytes));
  return {std::move(text.append(notation == Notation::Plain ? "..." : "…")), binding, false};
}

GameText number_text(const Dyadic& number, Notation notation, std::size_t max_bytes) {
  const Binding binding = number.is_integer() && number.sign() >= 0 ? Binding::Atom : Binding::Product;
  std::string text = magnitude_text(number.abs(), std::min(max_bytes, kMaxTextBytes));
  if (number.sign() < 0) text.insert(0, "-");
  return cut_text(std::move(text), binding, notation, max_bytes);
}

}  // namespace hb
