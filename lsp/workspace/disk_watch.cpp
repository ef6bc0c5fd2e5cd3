#include "lsp/workspace/disk_watch.hpp"

#include <system_error>

namespace hb::lsp {

std::vector<std::filesystem::path> DiskWatch::changed_files(const Snapshot& snapshot) {
  std::map<std::filesystem::path, Stamp> stamps;
  for (const auto& [uri, document] : snapshot.documents) {
    if (!document->is_loaded()) return {};
    for (const std::filesystem::path& path : document->imported_files()) {
      if (snapshot.find_file(path)) continue;
      std::error_code missing;
      stamps[path] = {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
    }
  }
  std::vector<std::filesystem::path> changed;
  for (const auto& [path, stamp] : stamps) {
    // A file that is new to us may have changed between its reading and now.
    const auto known = stamps_.find(path);
    if (known == stamps_.end() || known->second != stamp) changed.push_back(path);
  }
  stamps_ = std::move(stamps);
  return changed;
}

}  // namespace hb::lsp
