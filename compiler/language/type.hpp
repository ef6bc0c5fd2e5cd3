#pragma once

#include <cstdint>
#include <string_view>

namespace hb {

enum class Type : std::uint8_t { Position, Game, Bool, Outcome, List, String };

/// "position", "game", "bool", "outcome", "list" or "string".
std::string_view type_name(Type type);

/// What an operator or a built-in accepts.
enum class Wanted : std::uint8_t { Anything, Position, Game, Bool, Outcome, List, String };

/// A position is accepted as a game, and never the reverse.
constexpr bool accepts(Wanted wanted, Type type) {
  return wanted == Wanted::Anything || static_cast<int>(wanted) == static_cast<int>(type) + 1 ||
         (wanted == Wanted::Game && type == Type::Position);
}

}  // namespace hb
