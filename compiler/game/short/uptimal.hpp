#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <cstdint>
#include <map>
#include <optional>

#include "game/short/context.hpp"

namespace hb {

/// A sum of multiples of ↑, ↑², ↑³ and so on, and perhaps ∗.
struct Uptimal {
  std::map<Dyadic, Dyadic> multiples;  ///< By power; none is 0.
  bool star = false;
};

/// Recognises uptimals from their canonical forms. Each answer is confirmed by adding it up, and a game that is too
/// deep for that to be quick gets none.
class UptimalReader {
 public:
  explicit UptimalReader(Context& context) : context_(context) {}

  const std::optional<Uptimal>& read(Game game);
  /// The n of ↑ + ↑² + ... + ↑ⁿ, which is ∗ : n less ∗, or -n for its negative; 0 for any other game.
  std::int64_t run_of_powers(Game game);

 private:
  std::optional<Uptimal> read_new(Game game);
  std::optional<Uptimal> read_power(Game game);
  std::optional<Uptimal> read_from_option(Game game, Game option, int sign, std::int64_t power);

  Context& context_;
  absl::node_hash_map<Game, std::optional<Uptimal>> known_;
  absl::flat_hash_map<Game, std::int64_t> runs_;
};

}  // namespace hb
