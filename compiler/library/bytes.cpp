#include "library/bytes.hpp"

#include <bit>

#include "game/short/encoding.hpp"

namespace hb {

void append_fixed_word(std::uint64_t word, std::string& out) {
  for (int shift = 0; shift < 64; shift += 8) out += static_cast<char>(word >> shift);
}

std::uint64_t take_fixed_word(std::string_view& in) {
  std::uint64_t word = 0;
  for (const char byte : take_bytes(in, 8))
    word = (word >> 8) | (std::uint64_t{static_cast<unsigned char>(byte)} << 56);
  return word;
}

void append_counted(std::string_view bytes, std::string& out) {
  encode_count(bytes.size(), out);
  out += bytes;
}

std::string_view take_counted(std::string_view& in) {
  const std::uint64_t count = decode_count(in);
  return take_bytes(in, count);
}

std::string_view take_bytes(std::string_view& in, std::uint64_t count) {
  if (count > in.size()) refuse_encoding();
  const std::string_view bytes = in.substr(0, count);
  in.remove_prefix(count);
  return bytes;
}

bool is_valid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int size = std::countl_one(lead);
    if (size == 0) continue;
    if (size == 1 || size > 4 || text.size() - at + 1 < static_cast<std::size_t>(size)) return false;
    char32_t code = lead & (0x7FU >> size);
    for (int more = 1; more < size; ++more) {
      if ((text[at] & 0xC0) != 0x80) return false;
      code = (code << 6) | (text[at++] & 0x3FU);
    }
    const char32_t least = size == 2 ? 0x80 : (size == 3 ? 0x800 : 0x10000);
    if (code < least || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
  }
  return true;
}

}  // namespace hb
