#pragma once

#include <string_view>

namespace hb {

std::string_view version();

}  // namespace hb
