#include "picture/tex_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/utf8.hpp"

namespace hb {

std::string tex_text(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 29> kSpellings{{
      {"\\", "$\\backslash$"},
      {"{", "$\\{$"},
      {"}", "$\\}$"},
      {"|", "$|$"},
      {"<", "$<$"},
      {">", "$>$"},
      {"-", "$-$"},
      {"*", "$*$"},
      {"^", "\\^{}"},
      {"~", "\\~{}"},
      {"#", "\\#"},
      {"$", "\\$"},
      {"%", "\\%"},
      {"&", "\\&"},
      {"_", "\\_"},
      {"∗", "$*$"},
      {"↑", "$\\uparrow$"},
      {"↓", "$\\downarrow$"},
      {"⇑", "$\\Uparrow$"},
      {"⇓", "$\\Downarrow$"},
      {"±", "$\\pm$"},
      {"ω", "$\\omega$"},
      {"π", "$\\pi$"},
      {"·", "$\\cdot$"},
      {"×", "$\\times$"},
      {"…", "\\dots{}"},
      {"−", "$-$"},
      {"√", "$\\surd$"},
      {"\"", "''"},
  }};
  std::string tex;
  while (!text.empty()) {
    const auto* spelling = std::find_if(kSpellings.begin(), kSpellings.end(),
                                        [&](const auto& entry) { return text.starts_with(entry.first); });
    std::size_t length = 1;
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    while (length < text.size() && is_continuation_byte(text[length])) ++length;
    // Latin-1 has accents that every TeX font can build, but for its two Icelandic letters.
    const bool accented = length == 2 && byte(0) == 0xC3 && (byte(1) & 0x1FU) != 0x10 && (byte(1) & 0x1FU) != 0x1E;
    if (spelling != kSpellings.end()) {
      tex += "{" + std::string(spelling->second) + "}";
    } else if (accented || (byte(0) >= 0x20 && byte(0) < 0x7F)) {
      tex += text.substr(0, length);
    } else {
      tex += '?';
    }
    text.remove_prefix(length);
  }
  return tex;
}

}  // namespace hb
