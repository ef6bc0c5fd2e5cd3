#pragma once

#include <cstddef>
#include <mutex>
#include <optional>

#include "language/result.hpp"
#include "solver/solver.hpp"

namespace hb {

/// What an evaluation is working on, for another thread to watch. Budget::positions counts what has been searched.
class Progress {
 public:
  struct Snapshot {
    std::optional<std::size_t> statement;  ///< None between statements.
    std::optional<Shown> known;            ///< The bounds so far on the statement's own value, if it is being solved.
  };
  /// `solver` is the one at work.
  Snapshot snapshot(Solver& solver) const;

  void begin(std::optional<std::size_t> statement);
  /// The statement's value is that of `position + offset`.
  void solving(Type type, const Position& position, const Value& offset);

 private:
  struct Subject {
    Type type;
    Position position;
    Value offset;
  };

  mutable std::mutex mutex_;
  std::optional<std::size_t> statement_;
  std::optional<Subject> subject_;
};

}  // namespace hb
