#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "language/symbols.hpp"
#include "lsp/request.hpp"

namespace hb::lsp {

/// Something to describe: a statement, or an expression that has been made into one.
struct Subject {
  ModulePtr module;
  std::size_t statement = 0;
  /// Add this to an offset in the request's document, inside the subject, to get the same place in `module`.
  std::int64_t shift = 0;

  /// The `let` of a value, wherever it is.
  static std::optional<Subject> of_symbol(const Symbol& symbol);
  /// None if the expression depends on a parameter or a loop variable from outside it.
  static std::optional<Subject> of_expression(Request& request, const syntax::Node& expression);

  /// What the scheduler knows, or else what a moment's work gives. Null if it has an error.
  FindingPtr finding(Request& request) const;
  /// None if it is no position, or cannot be built in a moment.
  std::optional<Position> position(Request& request) const;
};

/// Runs `work` for as long as a user will wait for a hover. False if that was too short, or the work was refused.
bool try_briefly(Request& request, const std::function<void(Budget&)>& work);

}  // namespace hb::lsp
