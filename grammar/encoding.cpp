#include "grammar/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "grammar/characters.hpp"

namespace hb {
namespace {

struct Encoding {
  std::string_view mark;
  std::uint32_t unit_size;
  bool big_endian;
};

constexpr Encoding kMarkedEncodings[] = {{{"\xFF\xFE\0\0", 4}, 4, false},
                                         {{"\0\0\xFE\xFF", 4}, 4, true},
                                         {"\xFF\xFE", 2, false},
                                         {"\xFE\xFF", 2, true},
                                         {"\xEF\xBB\xBF", 1, false}};

/// Without a mark, UTF-16 shows in the zero bytes of its ASCII characters, which all lie on one side.
Encoding detect_encoding(std::string_view bytes) {
  for (const Encoding& encoding : kMarkedEncodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  const std::string_view sample = bytes.substr(0, 512);
  std::size_t zeros[2] = {0, 0};
  for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == 0 ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  const bool utf16 = bytes.size() % 2 == 0 && more * 4 > sample.size() && fewer * 8 < more;
  return {{}, utf16 ? 2U : 1U, zeros[0] > zeros[1]};
}

std::uint32_t shift_of_byte(const Encoding& encoding, std::uint32_t index) {
  return 8 * (encoding.big_endian ? encoding.unit_size - 1 - index : index);
}

char32_t code_unit_at(const Encoding& encoding, std::string_view bytes, std::uint32_t offset) {
  if (bytes.size() - offset < encoding.unit_size) return kReplacementCharacter;
  char32_t unit = 0;
  for (std::uint32_t i = 0; i < encoding.unit_size; ++i) {
    unit |= char32_t{static_cast<unsigned char>(bytes[offset + i])} << shift_of_byte(encoding, i);
  }
  return unit;
}

Character encoded_character_at(const Encoding& encoding, std::string_view bytes, std::uint32_t offset) {
  if (encoding.unit_size == 1) return character_at(bytes, offset);
  const char32_t unit = code_unit_at(encoding, bytes, offset);
  if (encoding.unit_size == 2 && unit >> 10 == 0xD800 >> 10) {
    const char32_t low = code_unit_at(encoding, bytes, offset + 2);
    if (low >> 10 == 0xDC00 >> 10) return {0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)), 4};
  }
  const bool valid = unit <= 0x10FFFF && (unit < 0xD800 || unit >= 0xE000);
  return {valid ? unit : kReplacementCharacter, encoding.unit_size};
}

template <class Visit>
void for_each_character(const Encoding& encoding, std::string_view bytes, Visit visit) {
  for (auto offset = static_cast<std::uint32_t>(encoding.mark.size()); offset < bytes.size();) {
    const Character next = encoded_character_at(encoding, bytes, offset);
    visit(next.code, bytes.substr(offset, next.size));
    offset += next.size;
  }
}

void append_encoded(const Encoding& encoding, std::string& bytes, char32_t code) {
  if (encoding.unit_size == 1) return append_utf8(bytes, code);
  if (encoding.unit_size == 2 && code >= 0x10000) {
    append_encoded(encoding, bytes, 0xD800 + ((code - 0x10000) >> 10));
    code = 0xDC00 + (code & 0x3FF);
  }
  for (std::uint32_t i = 0; i < encoding.unit_size; ++i) {
    bytes.push_back(static_cast<char>(code >> shift_of_byte(encoding, i)));
  }
}

}  // namespace

std::string decode(std::string bytes) {
  const Encoding encoding = detect_encoding(bytes);
  if (encoding.unit_size == 1 && is_valid_utf8(bytes)) {
    bytes.erase(0, encoding.mark.size());
    return bytes;
  }
  std::string text;
  text.reserve(bytes.size() / encoding.unit_size);
  for_each_character(encoding, bytes, [&](char32_t code, std::string_view) { append_utf8(text, code); });
  return text;
}

std::string encode_like(std::string_view original_bytes, std::string_view text) {
  const Encoding encoding = detect_encoding(original_bytes);
  std::vector<std::string_view> replaced;
  for_each_character(encoding, original_bytes, [&](char32_t code, std::string_view bytes) {
    if (code == kReplacementCharacter) replaced.push_back(bytes);
  });
  std::string bytes(encoding.mark);
  std::size_t restored = 0;
  for_each_character({{}, 1, false}, text, [&](char32_t code, std::string_view) {
    // A stray last byte of UTF-16 would shift every character that a new layout puts after it.
    const bool restorable =
        code == kReplacementCharacter && restored < replaced.size() && replaced[restored].size() >= encoding.unit_size;
    if (restorable) {
      bytes += replaced[restored++];
    } else {
      append_encoded(encoding, bytes, code);
    }
  });
  return bytes;
}

}  // namespace hb
