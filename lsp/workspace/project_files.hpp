#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "lsp/workspace/workspace.hpp"
#include "support/budget.hpp"

namespace hb::lsp {

/// The modules, each once, whose text is `wanted`, of: the open documents, the files that they import, the files beside
/// those, and every .hb file in the workspace's folders.
std::vector<ModulePtr> project_modules(const Snapshot& snapshot, Budget& budget,
                                       const std::function<bool(std::string_view text)>& wanted);

/// What a folder holds, less hidden entries; nothing if it cannot be read.
std::vector<std::filesystem::directory_entry> visible_entries(const std::filesystem::path& folder);

}  // namespace hb::lsp
