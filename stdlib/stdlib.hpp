#pragma once

#include <span>
#include <string_view>

namespace hb {

struct StandardModule {
  std::string_view name;  ///< What follows `std.`, such as "figures".
  std::string_view text;
};

/// Every stdlib/*.hb as it was when the program was built, in order of name.
std::span<const StandardModule> standard_modules();
/// Null if there is no `std.<name>`.
const StandardModule* find_standard_module(std::string_view name);

}  // namespace hb
