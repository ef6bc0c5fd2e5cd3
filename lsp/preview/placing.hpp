#pragma once

#include "lsp/request.hpp"

namespace hb::lsp {

/// The TextEdit that gives the request's `joint` the place (`x`, `y`).
Json placing_edit(Request& request);

}  // namespace hb::lsp
