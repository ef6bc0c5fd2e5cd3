#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/value.hpp"

namespace hb {

/// The first byte of a value. A change to the format needs a new one.
inline constexpr std::uint8_t kValueEncodingVersion = 1;

/// Bytes that are equal exactly when the values are, in every store and every run.
std::string encode_value(Context& context, const Value& value);

/// Throws Failure "damaged-library" unless `bytes`, all of them, are what `encode_value` writes.
Value decode_value(Context& context, std::string_view bytes);

}  // namespace hb
