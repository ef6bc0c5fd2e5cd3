#include "stdlib/stdlib.hpp"

namespace hb {

const StandardModule* find_standard_module(std::string_view name) {
  for (const StandardModule& module : standard_modules()) {
    if (module.name == name) return &module;
  }
  return nullptr;
}

}  // namespace hb
