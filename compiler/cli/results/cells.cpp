#include "cli/results/cells.hpp"

namespace hb::cli {
namespace {

/// A range that is too long to list has only its text.
bool is_unlisted(const Shown& list) { return list.exact && list.more_items && list.items.empty(); }

Row table_row(const Shown& list, const CellStyle& style) {
  if (is_unlisted(list)) return {style.value(list)};
  Row row;
  for (const Shown& item : list.items) {
    const std::string value = style.value(item);
    row.push_back(item.source.empty() ? value : style.source(item.source) + (item.exact ? " = " : ": ") + value);
  }
  if (list.more_items) row.push_back(style.ellipsis);
  return row;
}

}  // namespace

const std::string& text_in(Notation notation, const Shown& shown) {
  return notation == Notation::Book ? shown.book : shown.plain;
}

std::string string_content(const Shown& string) {
  const std::string& quoted = string.plain;
  if (!string.whole || !string.exact) return quoted;
  std::string content;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) content.push_back(quoted[quoted[i] == '\\' ? ++i : i]);
  return content;
}

std::vector<Row> rows_of(const Shown& list, const CellStyle& style) {
  if (is_unlisted(list)) return {{style.value(list)}};
  const bool is_table = list.is_table();
  std::vector<Row> rows;
  for (const Shown& item : list.items) {
    if (is_table && item.type == Type::List) {
      rows.push_back(table_row(item, style));
    } else if (item.source.empty()) {
      rows.push_back({style.value(item)});
    } else {
      rows.push_back({style.source(item.source), style.value(item)});
    }
  }
  if (list.more_items) rows.push_back({style.ellipsis});
  return rows;
}

}  // namespace hb::cli
