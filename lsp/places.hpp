#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lsp/capabilities.hpp"
#include "lsp/workspace/workspace.hpp"

namespace hb::lsp {

/// Each throws RequestError unless it is given the protocol's Position, or Range.
std::uint32_t offset_of(const SourceText& text, const Json& position, ColumnUnit unit);
Span span_of(const SourceText& text, const Json& range, ColumnUnit unit);

struct ModuleEdits {
  const Module* module;
  std::vector<TextEdit> edits;
};

/// Puts places in modules into the protocol's terms.
class Places {
 public:
  Places(const Snapshot& snapshot, const Capabilities& client) : snapshot_(snapshot), client_(client) {}

  Json position(const SourceText& text, std::uint32_t offset) const;
  Json range(const SourceText& text, Span span) const;
  /// The client's own spelling, if the module is open. `std` and compiled libraries get files of their own.
  const std::string& uri(const Module& module) const;
  Json location(const Location& location) const;

  Json text_edits(const SourceText& text, const std::vector<TextEdit>& edits) const;
  Json workspace_edit(const std::vector<ModuleEdits>& changes) const;

 private:
  const Snapshot& snapshot_;
  const Capabilities& client_;
  mutable std::map<ModulePtr, std::string> uris_;
};

}  // namespace hb::lsp
