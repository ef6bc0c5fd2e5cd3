#include <algorithm>
#include <cstdint>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto target = *std::ranges::find(hb::fuzz::targets(), HBUSH_FUZZ_TARGET, &hb::fuzz::Target::name);
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
