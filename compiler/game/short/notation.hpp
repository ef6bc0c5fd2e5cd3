#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "game/short/context.hpp"

namespace hb {

enum class Notation : std::uint8_t { Plain, Book };

/// How loosely the outermost operator of some text binds, so that whoever builds on it knows when to add brackets.
enum class Binding : std::uint8_t { Atom, Product, Switch, Colon, Sum };

struct GameText {
  std::string text;
  Binding binding = Binding::Atom;
  bool whole = true;  ///< If not, `text` is a beginning, and ends in "..." (plain) or "…" (book).
};

/// The most bytes that a value's text may have.
inline constexpr std::size_t kMaxTextBytes = std::size_t{256} << 20;

/// Source text for `number + game`, cut to about `max_bytes`. The work is in proportion to what is returned.
GameText game_text(Context& context, const Dyadic& number, Game game, Notation notation,
                   std::size_t max_bytes = kMaxTextBytes);
GameText number_text(const Dyadic& number, Notation notation, std::size_t max_bytes = kMaxTextBytes);

/// `text` itself if it fits, and otherwise its beginning with the mark.
GameText cut_text(std::string text, Binding binding, Notation notation, std::size_t max_bytes);

}  // namespace hb
