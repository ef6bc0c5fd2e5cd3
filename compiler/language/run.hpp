#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "language/evaluator.hpp"

namespace hb {

struct RunOptions {
  ShowLimits limits;
  Progress* progress = nullptr;
};

/// A shown statement's final result.
struct Report {
  std::size_t statement = 0;
  Result result;
  /// If it Failed, its problem in place. A statement that fails just as an earlier one did is Blocked instead.
  std::optional<Diagnostic> diagnostic;
};

/// Evaluates every shown statement (Module::is_shown) under one budget, and reports each exactly once, in source order,
/// as soon as it and those before it are settled. Time is shared out so that a hard statement starves no other. When
/// the budget ends or is cancelled, the rest are reported as Unfinished, with what is known. Module::diagnostics are
/// not repeated: a statement that is not sound is Blocked.
void run_module(Evaluator& evaluator, const Module& module, Budget& budget, const RunOptions& options,
                const std::function<void(Report)>& report);

/// The same for several modules in a row, which share the time as the statements of one do.
void run_modules(Evaluator& evaluator, std::span<const ModulePtr> modules, Budget& budget, const RunOptions& options,
                 const std::function<void(const Module&, Report)>& report);

}  // namespace hb
