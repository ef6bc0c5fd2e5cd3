#include "exchange/spaces.hpp"

#include <absl/strings/ascii.h>

#include <array>

namespace hb {
namespace {

// Control-Z ends a file from DOS.
constexpr std::array<std::string_view, 8> kPastedSpaces = {"\u00A0", "\u2007", "\u2009", "\u200B",
                                                           "\u202F", "\u3000", "\uFEFF", "\x1A"};

std::size_t trailing_space_size(std::string_view text) {
  if (!text.empty() && absl::ascii_isspace(text.back())) return 1;
  for (const std::string_view space : kPastedSpaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

std::size_t leading_space_size(std::string_view text) {
  if (text.empty() || absl::ascii_isgraph(text.front())) return 0;
  if (absl::ascii_isspace(text.front())) return 1;
  for (const std::string_view space : kPastedSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string_view skip_spaces(std::string_view text) {
  while (const std::size_t size = leading_space_size(text)) text.remove_prefix(size);
  return text;
}

std::string_view trim_spaces(std::string_view text) {
  text = skip_spaces(text);
  while (const std::size_t size = trailing_space_size(text)) text.remove_suffix(size);
  return text;
}

}  // namespace hb
