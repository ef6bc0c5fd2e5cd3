#pragma once

#include "lsp/request.hpp"

namespace hb::lsp {

/// Each is in the file of its name.
void add_code_actions(Registry& registry);
void add_code_lenses(Registry& registry);
void add_compiling(Registry& registry);
void add_completion(Registry& registry);
void add_folding(Registry& registry);
void add_formatting(Registry& registry);
void add_hover(Registry& registry);
void add_inlay_hints(Registry& registry);
void add_navigation(Registry& registry);
void add_outline(Registry& registry);
void add_rename(Registry& registry);
void add_semantic_tokens(Registry& registry);
void add_signature_help(Registry& registry);

/// All of those, and the preview's requests.
void add_features(Registry& registry);

}  // namespace hb::lsp
