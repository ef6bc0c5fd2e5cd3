#pragma once

#include "game/short/store.hpp"
#include "support/budget.hpp"

namespace hb {

/// Where values are kept, and what may be spent on making them. It holds nothing of its own.
struct Context {
  GameStore& store;
  Budget& budget;
};

}  // namespace hb
