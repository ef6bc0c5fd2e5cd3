#include <algorithm>
#include <nlohmann/json.hpp>

#include "grammar/format.hpp"
#include "lsp/features/features.hpp"

namespace hb::lsp {
namespace {

/// One edit, which leaves out the lines that stay the same at both ends.
TextEdit edit_between(const SourceText& before, std::string_view after) {
  const std::string_view text = before.text();
  const auto same_start = std::ranges::mismatch(text, after).in1 - text.begin();
  const std::uint32_t begin = before.line_span(before.line_of(same_start)).begin;
  const auto same_end = std::mismatch(text.rbegin(), text.rend() - begin, after.rbegin(), after.rend() - begin).first;
  const std::uint32_t next_line = before.line_of(text.rend() - same_end) + 1;
  const std::uint32_t end = next_line < before.line_count() ? before.line_span(next_line).begin : text.size();
  return {{begin, end}, std::string(after.substr(begin, after.size() - begin - (text.size() - end)))};
}

Json formatting(Request& request) {
  const Module& module = request.module();
  const std::string formatted = syntax::format(module.tree());
  if (formatted == module.text().text()) return Json::array();
  return request.places().text_edits(module.text(), {edit_between(module.text(), formatted)});
}

}  // namespace

void add_formatting(Registry& registry) {
  registry.offer("documentFormattingProvider");
  registry.add("textDocument/formatting", formatting);
}

}  // namespace hb::lsp
