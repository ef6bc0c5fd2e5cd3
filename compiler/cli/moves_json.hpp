#pragma once

#include <span>

#include "language/module.hpp"
#include "solver/moves.hpp"

namespace hb::cli {

/// Unless the list is `complete`, it is not known which cuts are best.
void print_moves_json(Context& context, const Module& module, const Value& value, std::span<const Move> moves,
                      bool complete);

}  // namespace hb::cli
