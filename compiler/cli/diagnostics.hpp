#pragma once

#include <string>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "grammar/diagnostic.hpp"
#include "language/module.hpp"
#include "support/failure.hpp"

namespace hb::cli {

/// The place, the source line, an underline, the cause, and the ways to mend it.
std::string render(const Module& module, const Diagnostic& diagnostic, const Painter& paint);

/// Each prints to standard error.
void report(const Module& module, const Diagnostic& diagnostic);
void report(const Failure& failure);

/// 2 for a wrong call and for a file that cannot be read or written; otherwise 1.
ExitCode exit_code_of(const Failure& failure);

}  // namespace hb::cli
