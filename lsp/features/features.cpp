#include "lsp/features/features.hpp"

#include "lsp/preview/preview.hpp"

namespace hb::lsp {

void add_features(Registry& registry) {
  add_code_actions(registry);
  add_code_lenses(registry);
  add_compiling(registry);
  add_completion(registry);
  add_folding(registry);
  add_formatting(registry);
  add_hover(registry);
  add_inlay_hints(registry);
  add_navigation(registry);
  add_outline(registry);
  add_preview(registry);
  add_rename(registry);
  add_semantic_tokens(registry);
  add_signature_help(registry);
}

}  // namespace hb::lsp
