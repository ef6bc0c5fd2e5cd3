#pragma once

#include <cstddef>
#include <string_view>

namespace hb {

/// The bytes in the space that `text` starts with, or 0. The no-break and invisible spaces of pasted text count too.
std::size_t leading_space_size(std::string_view text);
std::string_view skip_spaces(std::string_view text);
std::string_view trim_spaces(std::string_view text);

}  // namespace hb
