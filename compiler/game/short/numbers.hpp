#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/short/dyadic.hpp"

/// Numbers as games: the simplicity rule, options, sign expansions and ordinal sums.
namespace hb {

/// The simplest number strictly between the bounds, of which `lower` must be less. A missing one bounds nothing.
Dyadic simplest_between(const std::optional<Dyadic>& lower, const std::optional<Dyadic>& upper);

/// The options of a number's canonical form.
std::optional<Dyadic> left_option(const Dyadic& number);
std::optional<Dyadic> right_option(const Dyadic& number);

/// The length of the sign expansion.
Dyadic birthday(const Dyadic& number);

/// Equal signs in a row. The length is a whole number.
struct DyadicRun {
  bool plus;
  Dyadic length;
  friend bool operator==(const DyadicRun&, const DyadicRun&) = default;
};

/// Longest runs, so that their signs alternate.
std::vector<DyadicRun> sign_runs(const Dyadic& number);

/// Reads a sign expansion from its start, in time linear in its length.
class SignReader {
 public:
  /// `count` is a whole number, and may be 0.
  void append(bool plus, const Dyadic& count = 1);
  /// The number whose signs are those read, followed by those of `rest`.
  Dyadic finish(const Dyadic& rest = {}) const;

 private:
  Dyadic whole_;                       ///< The first run, with its sign.
  std::vector<std::uint64_t> pluses_;  ///< A bit for each later sign, the earliest highest.
  std::uint64_t later_signs_ = 0;
};

Dyadic from_sign_runs(std::span<const DyadicRun> runs);

/// `base : top`, whose signs are those of `base` and then those of `top`. With a base of n or -n, this is a run of n
/// blue or red edges under `top`. It takes a fixed number of big-number operations.
Dyadic ordinal_sum(const Dyadic& base, const Dyadic& top);

}  // namespace hb
