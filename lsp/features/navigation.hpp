#pragma once

#include <string_view>
#include <vector>

#include "language/symbols.hpp"
#include "lsp/request.hpp"

namespace hb::lsp {

/// The request's module and, unless the symbol is local to it, every other in the project that has the symbol's name,
/// or `other_name`, in its text.
std::vector<ModulePtr> modules_that_may_name(Request& request, const Symbol& symbol, std::string_view other_name = {});

}  // namespace hb::lsp
