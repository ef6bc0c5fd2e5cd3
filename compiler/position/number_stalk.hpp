#pragma once

#include <string>

#include "position/position.hpp"

namespace hb {

/// An infinite blue-red stalk that no repeat can spell, such as the signs of π.
class NumberStalk {
 public:
  /// Equal exactly when the stalks are.
  std::string bytes() const;
  const Ordinal& length() const;
  /// The colour of the edge that follows `below` others.
  Colour colour_after(const Ordinal& below) const;
  /// The first `count` edges.
  Position prefix(const Ordinal& count) const;
  /// An expression of the language for this stalk, such as `stalk(pi)`.
  std::string source() const;
};

}  // namespace hb
