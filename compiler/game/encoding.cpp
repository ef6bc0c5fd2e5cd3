#include "game/encoding.hpp"

#include "game/infinite/surreal.hpp"
#include "game/short/encoding.hpp"
#include "support/failure.hpp"

namespace hb {
namespace {

constexpr std::uint64_t kHasSurrealNumber = 1;
constexpr std::uint64_t kHasRest = 2;
constexpr std::uint64_t kHasNimberLimit = 4;

std::uint64_t flags_of_value(const Value& value) {
  return (value.has_dyadic_number() ? 0 : kHasSurrealNumber) | (value.rest().is_zero() ? 0 : kHasRest) |
         (value.nimber_limit().is_zero() ? 0 : kHasNimberLimit);
}

Value decode_parts(Context& context, std::string_view bytes) {
  if (decode_count(bytes) != kValueEncodingVersion) refuse_encoding();
  const std::uint64_t flags = decode_count(bytes);
  const Value number = (flags & kHasSurrealNumber) != 0 ? Value::from_surreal(Surreal::decode(bytes, context.budget))
                                                        : decode_dyadic(bytes);
  const Game rest = (flags & kHasRest) != 0 ? decode_game(context, bytes) : Game();
  const auto limit = (flags & kHasNimberLimit) != 0 ? Ordinal::decode(bytes) : Ordinal();
  if (!limit || *limit != limit->limit_part() || !context.store.left_stop(rest).is_zero()) refuse_encoding();
  Value value = Value::from_parts(number, rest, *limit);
  if (!bytes.empty() || flags != flags_of_value(value)) refuse_encoding();
  return value;
}

}  // namespace

std::string encode_value(Context& context, const Value& value) {
  std::string bytes;
  encode_count(kValueEncodingVersion, bytes);
  encode_count(flags_of_value(value), bytes);
  if (value.has_dyadic_number()) {
    encode_dyadic(value.dyadic_part(), bytes);
  } else {
    value.surreal_part().encode(bytes);
  }
  if (!value.rest().is_zero()) encode_game(context, value.rest(), bytes);
  if (!value.nimber_limit().is_zero()) value.nimber_limit().encode(bytes);
  return bytes;
}

Value decode_value(Context& context, std::string_view bytes) {
  try {
    return decode_parts(context, bytes);
  } catch (const Failure&) {
    // No encoder writes a value that is past a limit.
    refuse_encoding();
  }
}

}  // namespace hb
