#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace hb::cli {

/// Carries out the words that follow `hbush`, reports what goes wrong, and flushes the output. If there is a `leave`,
/// it is given a command's exit code before the command's memory is freed.
ExitCode dispatch(std::span<const std::string> words, void (*leave)(ExitCode) = nullptr);

}  // namespace hb::cli
