#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "lsp/workspace/workspace.hpp"

namespace hb::lsp {

/// Notices changes to imported files, which not every editor reports.
class DiskWatch {
 public:
  /// The imported files that are not open, and may have changed since they were read.
  std::vector<std::filesystem::path> changed_files(const Snapshot& snapshot);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace hb::lsp
