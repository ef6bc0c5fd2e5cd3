#include "game/infinite/surreal.hpp"

#include <absl/hash/hash.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "game/infinite/normal_form.hpp"
#include "game/short/encoding.hpp"

namespace hb {

struct Surreal::Form {
  std::vector<SurrealTerm> terms;
  unsigned tower = 0;
  std::size_t size = 0;  ///< Its terms, and those of its exponents that are not real.
  std::uint64_t bits = 0;
  std::size_t hash = 0;
};

namespace {

mpz_class decode_whole(std::string_view& bytes) {
  const Dyadic number = decode_dyadic(bytes);
  if (!number.is_integer() || number.is_zero()) refuse_encoding();
  return number.numerator();
}

Real decode_real(std::string_view& bytes, Budget& budget) {
  const std::uint64_t count = decode_count(bytes);
  if (count == 0 || count > kMaxNormalFormTerms) refuse_encoding();
  std::vector<RealTerm> terms;
  while (terms.size() < count) {
    budget.poll();
    const std::uint64_t basis = decode_count(bytes);
    if (!Real::is_basis(basis) || (!terms.empty() && basis <= terms.back().basis)) refuse_encoding();
    const mpz_class numerator = decode_whole(bytes);
    const mpz_class denominator = decode_whole(bytes);
    if (denominator < 0 || gcd(numerator, denominator) != 1) refuse_encoding();
    terms.push_back({basis, mpq_class(numerator, denominator)});
  }
  return Real::from_terms(std::move(terms));
}

Surreal decode_surreal(std::string_view& bytes, unsigned tower, Budget& budget) {
  const std::uint64_t count = decode_count(bytes);
  if (count > kMaxNormalFormTerms || tower > kMaxExponentTower + 1) refuse_encoding();
  std::vector<SurrealTerm> terms;
  while (terms.size() < count) {
    Surreal exponent = decode_surreal(bytes, tower + 1, budget);
    if (!terms.empty() && exponent >= terms.back().exponent) refuse_encoding();
    terms.push_back({std::move(exponent), decode_real(bytes, budget)});
  }
  return Surreal::from_terms(std::move(terms));
}

}  // namespace

Surreal::Surreal(const Real& real) : Surreal(monomial(real, {})) {}

Surreal Surreal::from_ordinal(const Ordinal& ordinal) {
  std::vector<SurrealTerm> terms;
  for (const auto& [exponent, coefficient] : ordinal.terms()) {
    terms.push_back({from_ordinal(exponent), Real(mpq_class(coefficient))});
  }
  return from_terms(std::move(terms));
}

Surreal Surreal::monomial(const Real& coefficient, const Surreal& exponent) {
  return from_terms({{exponent, coefficient}});
}

Surreal Surreal::from_terms(std::vector<SurrealTerm> terms) {
  std::erase_if(terms, [](const SurrealTerm& term) { return term.coefficient.is_zero(); });
  if (terms.empty()) return {};
  Form form;
  for (const auto& [exponent, coefficient] : terms) {
    form.size += coefficient.terms().size();
    form.bits += coefficient.bits();
    form.hash = absl::HashOf(form.hash, exponent.hash(), coefficient.hash());
    if (exponent.is_zero()) continue;
    form.tower = std::max(form.tower, exponent.form_->tower + 1);
    form.size += exponent.form_->tower == 0 ? 0 : exponent.form_->size;
    form.bits += exponent.form_->bits;
  }
  check_normal_form(form.size, form.tower);
  check_number_size(form.bits);
  form.terms = std::move(terms);
  Surreal result;
  result.form_ = std::make_shared<const Form>(std::move(form));
  return result;
}

std::span<const SurrealTerm> Surreal::terms() const {
  if (is_zero()) return {};
  return form_->terms;
}

int Surreal::sign() const { return is_zero() ? 0 : terms()[0].coefficient.sign(); }

std::optional<mpq_class> Surreal::as_rational() const {
  if (is_zero()) return mpq_class();
  return form_->tower == 0 ? terms()[0].coefficient.as_rational() : std::nullopt;
}

std::optional<Ordinal> Surreal::as_ordinal() const {
  std::vector<OrdinalTerm> result;
  for (const SurrealTerm& term : terms()) {
    auto exponent = term.exponent.as_ordinal();
    auto coefficient = term.coefficient.as_whole();
    if (!exponent || !coefficient || *coefficient < 0) return std::nullopt;
    result.push_back({std::move(*exponent), std::move(*coefficient)});
  }
  return Ordinal::from_terms(std::move(result));
}

bool Surreal::is_infinite() const { return !is_zero() && terms()[0].exponent.sign() > 0; }

bool Surreal::is_infinitesimal() const { return is_zero() || terms()[0].exponent.sign() < 0; }

Surreal Surreal::floor() const {
  std::vector<SurrealTerm> whole;
  for (const SurrealTerm& term : terms()) {
    const int scale = term.exponent.sign();
    if (scale > 0) whole.push_back(term);
    if (scale == 0) whole.push_back({{}, Real(mpq_class(term.coefficient.floor()))});
  }
  const Surreal rounded = from_terms(std::move(whole));
  return rounded > *this ? rounded - Surreal(Dyadic(1)) : rounded;
}

std::size_t Surreal::hash() const { return is_zero() ? 0 : form_->hash; }

Surreal Surreal::operator-() const {
  std::vector<SurrealTerm> negated;
  for (const auto& [exponent, coefficient] : terms()) negated.push_back({exponent, -coefficient});
  return from_terms(std::move(negated));
}

Surreal operator+(const Surreal& a, const Surreal& b) {
  if (a.is_zero()) return b;
  if (b.is_zero()) return a;
  std::vector<SurrealTerm> sum;
  auto other = b.terms().begin();
  const auto end = b.terms().end();
  for (const SurrealTerm& term : a.terms()) {
    while (other != end && other->exponent > term.exponent) sum.push_back(*other++);
    const bool alike = other != end && other->exponent == term.exponent;
    sum.push_back({term.exponent, alike ? term.coefficient + (other++)->coefficient : term.coefficient});
  }
  sum.insert(sum.end(), other, end);
  return Surreal::from_terms(std::move(sum));
}

Surreal multiply(const Surreal& a, const Surreal& b, Budget& budget) {
  if (a.is_zero() || b.is_zero()) return {};
  std::uint64_t bits = 0;
  std::map<Surreal, Real, std::greater<>> product;
  for (const SurrealTerm& first : a.terms()) {
    for (const SurrealTerm& second : b.terms()) {
      budget.poll();
      const auto [entry, is_new] = product.try_emplace(first.exponent + second.exponent);
      Real& coefficient = entry->second;
      if (is_new && !entry->first.is_zero()) bits += entry->first.form_->bits;
      bits -= coefficient.bits();
      coefficient = coefficient + first.coefficient * second.coefficient;
      check_number_size(bits += coefficient.bits());
    }
    check_normal_form(product.size(), 0);
  }
  std::vector<SurrealTerm> terms;
  terms.reserve(product.size());
  for (auto& [exponent, coefficient] : product) terms.push_back({exponent, std::move(coefficient)});
  return Surreal::from_terms(std::move(terms));
}

bool operator==(const Surreal& a, const Surreal& b) {
  return a.form_ == b.form_ || (a.form_ && b.form_ && a.hash() == b.hash() && a.form_->terms == b.form_->terms);
}

std::strong_ordering operator<=>(const Surreal& a, const Surreal& b) {
  const auto first = a.terms();
  const auto second = b.terms();
  const auto [mine, theirs] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  if (mine == first.end())
    return theirs == second.end() ? std::strong_ordering::equal : 0 <=> theirs->coefficient.sign();
  const auto scale = theirs == second.end() ? std::strong_ordering::greater : mine->exponent <=> theirs->exponent;
  if (scale > 0) return mine->coefficient.sign() <=> 0;
  if (scale < 0) return 0 <=> theirs->coefficient.sign();
  return compare(mine->coefficient, theirs->coefficient) <=> 0;
}

void Surreal::encode(std::string& bytes) const {
  encode_count(terms().size(), bytes);
  for (const SurrealTerm& term : terms()) {
    term.exponent.encode(bytes);
    encode_count(term.coefficient.terms().size(), bytes);
    for (const auto& [basis, coefficient] : term.coefficient.terms()) {
      encode_count(basis, bytes);
      encode_dyadic(Dyadic(coefficient.get_num()), bytes);
      encode_dyadic(Dyadic(coefficient.get_den()), bytes);
    }
  }
}

Surreal Surreal::decode(std::string_view& bytes, Budget& budget) { return decode_surreal(bytes, 0, budget); }

}  // namespace hb
