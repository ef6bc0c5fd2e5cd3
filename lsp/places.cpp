#include "lsp/places.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "lsp/protocol/uri.hpp"
#include "lsp/workspace/source_copies.hpp"

namespace hb::lsp {
namespace {

std::uint32_t coordinate_of(const Json& position, std::string_view path) {
  const Json& number = field(position, path);
  if (!number.is_number()) throw RequestError(ErrorCode::InvalidParams, "a position needs a line and a character");
  return static_cast<std::uint32_t>(std::clamp<double>(number, 0, std::numeric_limits<std::int32_t>::max()));
}

}  // namespace

std::uint32_t offset_of(const SourceText& text, const Json& position, ColumnUnit unit) {
  return text.offset_of({coordinate_of(position, "/line"), coordinate_of(position, "/character")}, unit);
}

Span span_of(const SourceText& text, const Json& range, ColumnUnit unit) {
  const std::uint32_t start = offset_of(text, field(range, "/start"), unit);
  const std::uint32_t end = offset_of(text, field(range, "/end"), unit);
  return {std::min(start, end), std::max(start, end)};
}

Json Places::position(const SourceText& text, std::uint32_t offset) const {
  const LineColumn place = text.locate(offset, client_.columns);
  Json position;
  position["line"] = place.line;
  position["character"] = place.column;
  return position;
}

Json Places::range(const SourceText& text, Span span) const {
  Json range;
  range["start"] = position(text, span.begin);
  range["end"] = position(text, span.end);
  return range;
}

const std::string& Places::uri(const Module& module) const {
  std::string& uri = uris_[module.shared_from_this()];
  if (!uri.empty()) return uri;
  if (const DocumentPtr open = snapshot_.find_source_of(module)) return uri = open->uri();
  const bool is_file = module.source().kind == ModuleSource::Kind::File;
  const std::filesystem::path path = is_file ? module.source().path : copy_of_source(module);
  const DocumentPtr open = snapshot_.find_file(path);
  return uri = open ? open->uri() : uri_of_path(path);
}

Json Places::location(const Location& location) const {
  return {{"uri", uri(*location.module)}, {"range", range(location.module->text(), location.span)}};
}

Json Places::text_edits(const SourceText& text, const std::vector<TextEdit>& edits) const {
  Json list = Json::array();
  for (const TextEdit& edit : edits) list.push_back({{"range", range(text, edit.span)}, {"newText", edit.replacement}});
  return list;
}

Json Places::workspace_edit(const std::vector<ModuleEdits>& changes) const {
  Json edit = Json::object();
  for (const auto& [module, edits] : changes) {
    if (!client_.versioned_edits) {
      edit["changes"][uri(*module)] = text_edits(module->text(), edits);
      continue;
    }
    const DocumentPtr open = snapshot_.find_source_of(*module);
    const Json document = {{"uri", uri(*module)}, {"version", open ? Json(open->buffer()->version) : Json()}};
    edit["documentChanges"].push_back({{"textDocument", document}, {"edits", text_edits(module->text(), edits)}});
  }
  return edit;
}

}  // namespace hb::lsp
