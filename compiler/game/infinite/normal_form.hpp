#pragma once

#include <gmpxx.h>

#include <cstddef>

namespace hb {

/// What ordinals, reals and surreal numbers share: their size checks, which throw Failure "limit", and their hash.
void check_normal_form(std::size_t terms, unsigned tower);
void check_whole_bits(std::size_t bits);

inline std::size_t bit_length(const mpz_class& whole) { return mpz_sizeinbase(whole.get_mpz_t(), 2); }
std::size_t hash_of_whole(const mpz_class& whole);

}  // namespace hb
