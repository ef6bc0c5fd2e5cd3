#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "game/short/dyadic.hpp"

namespace hb {

/// A short game's value: two handles of one store are equal exactly if their values are. The default is 0.
class Game {
 public:
  /// The nimbers below this have the same handle in every store, and need none.
  static constexpr std::uint32_t kSmallNimbers = std::uint32_t{1} << 30;

  constexpr Game() = default;
  static constexpr Game from_id(std::uint32_t id) { return Game(id); }
  /// `heap` must be less than kSmallNimbers.
  static constexpr Game small_nimber(std::uint32_t heap) { return Game(heap); }

  /// It depends on the order in which games were made, so nothing shown or saved may depend on it.
  constexpr std::uint32_t id() const { return id_; }
  constexpr bool is_zero() const { return id_ == 0; }
  /// If so, `id()` is its heap.
  constexpr bool is_small_nimber() const { return id_ < kSmallNimbers; }

  friend constexpr bool operator==(Game, Game) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Game game) {
    return Hash::combine(std::move(hash), game.id_);
  }

 private:
  constexpr explicit Game(std::uint32_t id) : id_(id) {}
  std::uint32_t id_ = 0;
};

/// number + ups·↑ + ∗nimber. `ups` and `nimber` are whole, and `nimber` is not negative.
struct NumberUpStar {
  Dyadic number;
  Dyadic ups;
  Dyadic nimber;
};

/// A game as its left stop plus the rest. The rest is 0 for a number, and infinitesimal for all that is not hot.
struct SplitGame {
  Dyadic number;
  Game rest;
};

/// ∗height : crown, with the height as great as it can be. It is 0 for a game that stands on no nimber.
struct Flower {
  Dyadic height;
  Game crown;
};

class GameTable;

/// Owns games, and what is remembered about them. Every method takes constant time, and is safe from any thread.
/// Whatever can take longer is in arithmetic.hpp and measures.hpp.
class GameStore {
 public:
  GameStore();
  ~GameStore();
  GameStore(const GameStore&) = delete;
  GameStore& operator=(const GameStore&) = delete;

  Game number(const Dyadic& number);
  Game nimber(const Dyadic& heap);
  Game number_up_star(const NumberUpStar& parts);
  /// `game + number`.
  Game translated(Game game, const Dyadic& number);
  /// `∗height : crown`: a run of green edges under `crown`.
  Game flower(const Dyadic& height, Game crown);

  SplitGame split(Game game) const;
  std::optional<Dyadic> as_number(Game game) const;
  /// The n of ∗n.
  std::optional<Dyadic> as_nimber(Game game) const;
  std::optional<NumberUpStar> as_number_up_star(Game game) const;
  Flower as_flower(Game game);

  bool is_number(Game game) const;
  bool is_nimber(Game game) const;
  bool is_infinitesimal(Game game) const;
  bool is_all_small(Game game) const;
  Dyadic left_stop(Game game) const;
  Dyadic right_stop(Game game) const;

  /// How many games it holds, and about how much memory, so that a long-lived owner can tell when to start afresh.
  std::size_t size() const;
  std::size_t bytes() const;

  /// For game/short alone.
  GameTable& table() const { return *table_; }

 private:
  std::unique_ptr<GameTable> table_;
};

}  // namespace hb
