#pragma once

#include <vector>

#include "lsp/places.hpp"
#include "lsp/solving/scheduler.hpp"

namespace hb::lsp {

/// What checking has found, and what evaluation has met so far, in order of place.
std::vector<Diagnostic> diagnostics_of(const Document& document, const Scheduler& scheduler, const Settings& settings);

Json protocol_diagnostic(const Diagnostic& diagnostic, const Module& module, const Places& places);

}  // namespace hb::lsp
