#pragma once

#include <span>
#include <string_view>

namespace hb::fuzz {

/// `run` returns for any input. A broken promise is a std::logic_error; anything worse is for the sanitizers to see.
struct Target {
  std::string_view name;  ///< Also that of its folder in corpus/.
  void (*run)(std::string_view input);
};

std::span<const Target> targets();

}  // namespace hb::fuzz
