#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "support/platform.hpp"

namespace hb {

/// Returns `step()`, on a new stack if this one is nearly full. Every recursion whose depth the input chooses goes
/// through here, so that the memory budget, and not the machine stack, limits it.
template <class Step>
auto deep(Step&& step) -> std::invoke_result_t<Step&> {
  using Result = std::invoke_result_t<Step&>;
  if (!platform::stack_is_low()) [[likely]] {
    return step();
  }
  if constexpr (std::is_void_v<Result>) {
    platform::run_on_new_stack(std::ref(step));
  } else {
    std::optional<Result> result;
    platform::run_on_new_stack([&] { result.emplace(step()); });
    return std::move(*result);
  }
}

}  // namespace hb
