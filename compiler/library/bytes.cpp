#include "library/bytes.hpp"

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

}  // namespace hb
