#pragma once

#include <new>
#include <optional>

#include "language/evaluation/datum.hpp"
#include "language/evaluator.hpp"

namespace hb {

/// Frees what can be worked out again.
void relieve_memory(Evaluator& evaluator);

/// Does `work`, and says what ran out if it could not.
template <class Work>
std::optional<Shortage> attempt(Evaluator& evaluator, Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfBudget& out) {
    if (out.shortage() != Shortage::Memory) return out.shortage();
  } catch (const std::bad_alloc&) {
    // The system's refusal comes to the same as the budget's.
  }
  relieve_memory(evaluator);
  return Shortage::Memory;
}

/// Works out and writes a datum, as far as the budget goes: a Done or an Unfinished result. The items of a list share
/// the time, so that a hard one loses no other. Throws EvaluationError or Failure.
Result show(Evaluator& evaluator, const Datum& datum, Budget& budget, const ShowLimits& limits);

}  // namespace hb
