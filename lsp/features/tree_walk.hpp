#pragma once

#include <vector>

#include "grammar/tree.hpp"

namespace hb::lsp {

/// Visits `root` and what lies under it, in source order. The children of a node are skipped if `visit` returns false.
template <class Visit>
void walk(const syntax::Tree& tree, const syntax::Node& root, Visit&& visit) {
  std::vector<syntax::Nodes> pending = {syntax::Nodes(&root, 1)};
  while (!pending.empty()) {
    if (pending.back().empty()) {
      pending.pop_back();
      continue;
    }
    const syntax::Node& node = pending.back().front();
    pending.back() = pending.back().subspan(1);
    if (visit(node)) pending.push_back(tree.children(node));
  }
}

}  // namespace hb::lsp
