#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "language/module.hpp"
#include "lsp/workspace/buffer.hpp"

namespace hb::lsp {

/// A buffer, and the module that it makes with one state of its imports. A change to either makes a new Document.
/// Safe from any thread.
class Document {
 public:
  /// What is unchanged since `earlier` will not be parsed again. `folder` is where a buffer that is no file imports.
  Document(BufferPtr buffer, BufferedFiles files, std::filesystem::path folder, const Document* earlier);

  const BufferPtr& buffer() const { return buffer_; }
  const std::string& uri() const { return buffer_->uri; }

  /// Loaded by the first thread to ask. If the text is refused, it is an empty one.
  const ModulePtr& module() const { return loaded().module; }
  const std::optional<Diagnostic>& refusal() const { return loaded().refusal; }
  /// Real paths.
  const std::vector<std::filesystem::path>& imported_files() const { return loaded().imported_files; }

  /// These two never wait.
  bool is_loaded() const { return is_loaded_; }
  bool may_import(const std::filesystem::path& real_path) const;

 private:
  struct SharedLoader;
  struct Loaded {
    ModulePtr module;
    std::optional<Diagnostic> refusal;
    std::vector<std::filesystem::path> imported_files;
  };
  const Loaded& loaded() const;
  void load() const;

  BufferPtr buffer_;
  std::filesystem::path folder_;
  std::shared_ptr<SharedLoader> loader_;
  mutable BufferedFiles files_;
  mutable Loaded loaded_;
  mutable std::atomic<bool> is_loaded_ = false;
};

using DocumentPtr = std::shared_ptr<const Document>;

/// The module of `text`, as if the buffer held it.
ModulePtr load_as(Loader& loader, const Buffer& buffer, std::string text, const std::filesystem::path& folder);

}  // namespace hb::lsp
