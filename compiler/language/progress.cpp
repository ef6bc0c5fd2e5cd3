#include "language/progress.hpp"

#include "language/evaluation/texts.hpp"

namespace hb {

Progress::Snapshot Progress::snapshot(Solver& solver) const {
  std::unique_lock lock(mutex_);
  Snapshot snapshot{statement_};
  const std::optional<Subject> subject = subject_;
  lock.unlock();
  if (subject) snapshot.known = show_estimate(solver, subject->type, {subject->position, subject->offset});
  return snapshot;
}

void Progress::begin(std::optional<std::size_t> statement) {
  const std::lock_guard lock(mutex_);
  statement_ = statement;
  subject_.reset();
}

void Progress::solving(Type type, const Position& position, const Value& offset) {
  const std::lock_guard lock(mutex_);
  subject_ = {type, position, offset};
}

}  // namespace hb
