// Quotients, roots and powers of surreal numbers, where they have a finite normal form.
#include <utility>

#include "game/infinite/normal_form.hpp"
#include "game/infinite/surreal.hpp"

namespace hb {
namespace {

Surreal surreal_of(const mpq_class& rational) { return Surreal(Real(rational)); }

Surreal natural_power(const Surreal& base, const mpz_class& count, Budget& budget) {
  if (count <= 1) return count == 0 ? surreal_of(1) : base;
  if (base.is_zero()) return base;
  if (base.terms().size() == 1) {
    const auto& [exponent, coefficient] = base.terms()[0];
    return Surreal::monomial(coefficient.power(count), multiply(exponent, surreal_of(count), budget));
  }
  // The nth power of a sum has more than n terms, unless many cancel.
  check_normal_form(count.fits_ulong_p() ? count.get_ui() : SIZE_MAX, 0);
  const Surreal half = natural_power(base, count / 2, budget);
  const Surreal square = multiply(half, half, budget);
  return count % 2 == 0 ? square : multiply(square, base, budget);
}

/// Long division and the extraction of roots both add a term at a time, each the first of `remainder` over `pivot`.
/// If they end at all, then they do so by the exponent `lowest`.
std::optional<Surreal> next_term(const Surreal& remainder, const SurrealTerm& pivot, const Surreal& lowest) {
  const SurrealTerm& leading = remainder.terms()[0];
  const Surreal exponent = leading.exponent - pivot.exponent;
  if (exponent < lowest) return std::nullopt;
  return Surreal::monomial(leading.coefficient / pivot.coefficient, exponent);
}

}  // namespace

std::optional<Surreal> divide(const Surreal& dividend, const Surreal& divisor, Budget& budget) {
  if (dividend.is_zero()) return dividend;
  const Surreal lowest = dividend.terms().back().exponent - divisor.terms().back().exponent;
  std::vector<SurrealTerm> quotient;
  for (Surreal remainder = dividend; !remainder.is_zero();) {
    const auto term = next_term(remainder, divisor.terms()[0], lowest);
    if (!term || quotient.size() == kMaxNormalFormTerms / 4 + dividend.terms().size()) return std::nullopt;
    quotient.push_back(term->terms()[0]);
    remainder = remainder - multiply(*term, divisor, budget);
  }
  return Surreal::from_terms(std::move(quotient));
}

std::optional<Surreal> root(const Surreal& number, std::uint64_t degree, Budget& budget) {
  if (number.is_zero() || degree == 1) return number;
  const auto coefficient = number.terms()[0].coefficient.root(degree);
  if (!coefficient) return std::nullopt;
  const mpz_class count = static_cast<unsigned long>(degree);
  const Surreal share = surreal_of(mpq_class(1, count));
  Surreal result = Surreal::monomial(*coefficient, multiply(number.terms()[0].exponent, share, budget));
  if (number.terms().size() == 1) return result;
  const Surreal lowest = multiply(number.terms().back().exponent, share, budget);
  const Surreal slope = multiply(natural_power(result, count - 1, budget), surreal_of(count), budget);
  // A root with more terms than its power is a rarity, and one with twice as many is not looked for.
  while (result.terms().size() <= 2 * number.terms().size()) {
    const Surreal remainder = number - natural_power(result, count, budget);
    if (remainder.is_zero()) return result;
    const auto term = next_term(remainder, slope.terms()[0], lowest);
    if (!term) break;
    result = result + *term;
  }
  return std::nullopt;
}

std::optional<Surreal> power(const Surreal& base, const Surreal& exponent, Budget& budget) {
  if (base.is_zero()) return exponent.is_zero() ? surreal_of(1) : base;
  if (base.terms().size() == 1 && base.terms()[0].coefficient == Real(1)) {
    return Surreal::monomial(Real(1), multiply(base.terms()[0].exponent, exponent, budget));
  }
  const auto fraction = exponent.as_rational();
  if (!fraction || !fraction->get_den().fits_ulong_p()) return std::nullopt;
  auto unit = root(base, fraction->get_den().get_ui(), budget);
  if (unit && *fraction < 0) unit = divide(surreal_of(1), *unit, budget);
  if (!unit) return std::nullopt;
  return natural_power(*unit, abs(fraction->get_num()), budget);
}

}  // namespace hb
