#pragma once

#include "lsp/request.hpp"

namespace hb::lsp {

/// The scene of the request's position, with y down, or null. If `solve`, also its value and that of each cut.
Json picture_reply(Request& request, bool solve);

}  // namespace hb::lsp
