#pragma once

#include <string>
#include <vector>

#include "position/position.hpp"

namespace hb {

/// One step of an account of a position's value, with the steps that it rests on. All text is plain.
struct Derivation {
  Position position;    ///< What the step is about. May be empty.
  std::string subject;  ///< Such as "[BR]" or "the block through edges 1-4".
  std::string value;
  std::vector<std::string> reasons;  ///< Lines to show in order. Those that start with a space align as columns.
  std::vector<Ordinal> key_edges;    ///< Numbers of the edges of `position` that the reasons speak of.
  std::vector<Derivation> steps;
  bool has_hidden_steps = false;  ///< Whether a greater depth would show more.
};

}  // namespace hb
