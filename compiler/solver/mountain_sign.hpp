#pragma once

#include "position/position.hpp"
#include "solver/solver_memory.hpp"

namespace hb {

/// The sign of the position's mountain plus `number`. It searches no more than it takes to tell.
int mountain_sign(SolverMemory& memory, Context& context, const Position& position, const Value& number);

}  // namespace hb
