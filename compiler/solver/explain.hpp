#pragma once

#include "game/notation.hpp"
#include "position/derivation.hpp"
#include "solver/solver.hpp"

namespace hb {

inline constexpr unsigned kDefaultExplanationDepth = 2;
inline constexpr unsigned kMaxExplanationDepth = 100;

/// Why the position has its value, to `depth` levels below the top.
Derivation explain(Solver& solver, const Position& position, unsigned depth, Notation notation, Budget& budget);

}  // namespace hb
