#include "cli/interrupt.hpp"

#include <atomic>

#include "support/platform.hpp"

namespace hb::cli {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<Budget*> interruptible_budget = nullptr;

void cancel_on_interrupt() {
  if (Budget* budget = interruptible_budget.load()) budget->cancel();
  platform::on_interrupt(nullptr);
}

}  // namespace

InterruptScope::InterruptScope(Budget& budget) : outer_(interruptible_budget.exchange(&budget)) {
  platform::on_interrupt(cancel_on_interrupt);
}

InterruptScope::~InterruptScope() {
  interruptible_budget = outer_;
  platform::on_interrupt(outer_ != nullptr ? cancel_on_interrupt : nullptr);
}

}  // namespace hb::cli
