#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// The pieces that a library's blobs are made of. Each `take` removes one from the front of `in`, or throws Failure.
namespace hb {

/// Eight bytes, the lowest first.
void append_fixed_word(std::uint64_t word, std::string& out);
std::uint64_t take_fixed_word(std::string_view& in);

/// A count, and then that many bytes.
void append_counted(std::string_view bytes, std::string& out);
std::string_view take_counted(std::string_view& in);

std::string_view take_bytes(std::string_view& in, std::uint64_t count);

}  // namespace hb
