#pragma once

#include <string>

#include "cli/session.hpp"

namespace hb::cli {

/// Such as "Left wins" or "the second player wins".
std::string verdict(Outcome outcome);

/// The target's name, or else its source, cut short.
std::string target_title(const Target& target);

/// The target's value. If the budget runs out, says on standard error what is known, and rethrows.
Value solve_target(Session& session, const Target& target);

}  // namespace hb::cli
