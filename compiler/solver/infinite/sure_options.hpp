#pragma once

#include <optional>

#include "game/value.hpp"

namespace hb {

/// A Left option of the canonical form of `value` that is at least `target`. Every position of that value has a cut
/// that does as well, so a search that follows it never turns back. It may be missed where options cannot be listed.
std::optional<Value> sure_option(Context& context, const Value& value, const Value& target);

/// A heap that is less than `bound`, and whose nimber is at least `target`.
std::optional<Ordinal> heap_at_least(Context& context, const Value& target, const Ordinal& bound);

bool at_least(Context& context, const Value& value, const Value& target);

}  // namespace hb
