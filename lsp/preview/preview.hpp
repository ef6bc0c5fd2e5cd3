#pragma once

#include "lsp/request.hpp"

namespace hb::lsp {

/// The requests behind the editor's preview, which docs/vscode.md lists. They keep nothing between calls.
void add_preview(Registry& registry);

}  // namespace hb::lsp
