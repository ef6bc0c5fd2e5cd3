#include "lsp/workspace/workspace.hpp"

#include <utility>

#include "lsp/protocol/uri.hpp"

namespace hb::lsp {
namespace {

void renew_importers(Snapshot& snapshot, const std::filesystem::path& real_path) {
  if (real_path.empty()) return;
  const BufferedFiles files = snapshot.files();
  for (auto& [uri, document] : snapshot.documents) {
    if (!document->may_import(real_path)) continue;
    document = std::make_shared<const Document>(document->buffer(), files, snapshot.home_folder(), document.get());
  }
}

}  // namespace

DocumentPtr Snapshot::find(std::string_view uri) const {
  if (const auto found = documents.find(uri); found != documents.end()) return found->second;
  const auto path = path_of_uri(uri);
  return path ? find_file(*path) : nullptr;
}

DocumentPtr Snapshot::find_file(const std::filesystem::path& path) const {
  for (const auto& [uri, document] : documents) {
    if (document->buffer()->path == path) return document;
  }
  const std::filesystem::path real_path = real_path_of(path);
  for (const auto& [uri, document] : documents) {
    if (document->buffer()->real_path == real_path) return document;
  }
  return nullptr;
}

DocumentPtr Snapshot::find_source_of(const Module& module) const {
  if (module.source().kind == ModuleSource::Kind::File) return find_file(module.source().path);
  return module.source().kind == ModuleSource::Kind::Text ? find(module.name()) : nullptr;
}

BufferedFiles Snapshot::files() const {
  BufferedFiles files;
  for (const auto& [uri, document] : documents) files.add(document->buffer());
  return files;
}

SnapshotPtr Workspace::snapshot() const {
  const std::lock_guard lock(mutex_);
  return snapshot_;
}

void Workspace::change(const std::function<void(Snapshot&)>& edit) {
  const std::lock_guard lock(mutex_);
  auto next = std::make_shared<Snapshot>(*snapshot_);
  edit(*next);
  snapshot_ = std::move(next);
}

void Workspace::put(BufferPtr buffer) {
  change([&](Snapshot& snapshot) {
    BufferedFiles files = snapshot.files();
    files.add(buffer);
    DocumentPtr& document = snapshot.documents[buffer->uri];
    document = std::make_shared<const Document>(buffer, std::move(files), snapshot.home_folder(), document.get());
    renew_importers(snapshot, buffer->real_path);
  });
}

void Workspace::close(const Document& document) {
  change([&](Snapshot& snapshot) {
    snapshot.documents.erase(document.uri());
    renew_importers(snapshot, document.buffer()->real_path);
  });
}

void Workspace::file_changed(const std::filesystem::path& path) {
  change([&](Snapshot& snapshot) { renew_importers(snapshot, real_path_of(path)); });
}

void Workspace::configure(const Settings& base, const Json& given) {
  change([&](Snapshot& snapshot) { snapshot.settings = base.updated(given); });
}

void Workspace::set_folders(std::vector<std::filesystem::path> folders) {
  change([&](Snapshot& snapshot) { snapshot.folders = std::move(folders); });
}

}  // namespace hb::lsp
