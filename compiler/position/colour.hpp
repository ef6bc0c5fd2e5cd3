#pragma once

#include <cstdint>
#include <string_view>

namespace hb {

enum class Colour : std::uint8_t { Blue, Red, Green };

constexpr Colour opposite(Colour colour) {
  if (colour == Colour::Green) return colour;
  return colour == Colour::Blue ? Colour::Red : Colour::Blue;
}

constexpr char colour_letter(Colour colour) { return "BRG"[static_cast<int>(colour)]; }

constexpr std::string_view colour_name(Colour colour) {
  if (colour == Colour::Green) return "green";
  return colour == Colour::Blue ? "blue" : "red";
}

struct ColourSet {
  bool blue = false;
  bool red = false;
  bool green = false;

  static constexpr ColourSet of(Colour colour) {
    return {colour == Colour::Blue, colour == Colour::Red, colour == Colour::Green};
  }
  constexpr ColourSet& operator|=(ColourSet other) {
    return *this = {blue || other.blue, red || other.red, green || other.green};
  }
  constexpr int size() const { return int{blue} + int{red} + int{green}; }
};

/// Where an edge was written. The engine only carries it; what the two numbers mean is up to whoever built the edge.
struct Origin {
  std::uint32_t source = 0;  ///< 0 for an edge that was not written anywhere.
  std::uint32_t offset = 0;

  friend bool operator==(const Origin&, const Origin&) = default;
};

}  // namespace hb
