#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "solver/blue_red/range.hpp"
#include "solver/blue_red/search.hpp"

namespace hb::blue_red {

/// The numbers and sets that a search works with, from the fastest to the one that holds anything.
enum class Width : std::uint8_t { Word, DoubleWord, Unbounded };

/// A graph and its table, at one width. Any call, and make_engine too, throws TooWide if that is not enough.
class Engine {
 public:
  virtual ~Engine() = default;

  /// The value, unless it takes more than a moment.
  virtual std::optional<Dyadic> quick_value(Budget& budget) = 0;
  /// Bounds that decide whether the graph is worth at least `target` to `side`.
  virtual Range<Dyadic> decide(Side side, const Dyadic& target, Budget& budget) = 0;
};

/// The graph must be connected, have no loops and no load on its root, and outlive the engine.
std::unique_ptr<Engine> make_engine(const NumberBlock& graph, Width width);

}  // namespace hb::blue_red
