#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/settings.hpp"
#include "lsp/workspace/document.hpp"

namespace hb::lsp {

/// All that the editor had told us at one moment. It never changes once it is shared.
struct Snapshot {
  Settings settings;
  std::vector<std::filesystem::path> folders;
  std::map<std::string, DocumentPtr, std::less<>> documents;  ///< By URI.

  /// Null unless it is open, under this or another spelling.
  DocumentPtr find(std::string_view uri) const;
  DocumentPtr find_file(const std::filesystem::path& path) const;
  DocumentPtr find_source_of(const Module& module) const;

  BufferedFiles files() const;
  /// Where a buffer that is no file looks for its imports.
  std::filesystem::path home_folder() const { return folders.empty() ? std::filesystem::path() : folders.front(); }
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// Holds the latest snapshot. Safe from any thread.
class Workspace {
 public:
  SnapshotPtr snapshot() const;

  /// Opens a document, or gives it a new text.
  void put(BufferPtr buffer);
  void close(const Document& document);
  void file_changed(const std::filesystem::path& path);
  /// `given` is as for Settings::updated, and changes only what it names in `base`.
  void configure(const Settings& base, const Json& given);
  void set_folders(std::vector<std::filesystem::path> folders);

 private:
  void change(const std::function<void(Snapshot&)>& edit);

  mutable std::mutex mutex_;
  SnapshotPtr snapshot_ = std::make_shared<const Snapshot>();
};

}  // namespace hb::lsp
