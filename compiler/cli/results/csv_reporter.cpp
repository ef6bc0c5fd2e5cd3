#include <absl/strings/str_replace.h>

#include <string_view>

#include "cli/output.hpp"
#include "cli/results/cells.hpp"
#include "cli/results/reporter.hpp"

namespace hb::cli {
namespace {

/// A spreadsheet would run a user's text that starts like a formula.
std::string inert_text(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool like_formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  return like_formula ? "'" + text : text;
}

void print_csv_row(const Row& row) {
  std::string line;
  for (const std::string& cell : row) {
    if (&cell != &row.front()) line += ',';
    const std::string safe = harmless(cell);
    const bool quoted = safe.find_first_of(",;\"") != std::string::npos || (safe.empty() && row.size() == 1);
    line += quoted ? '"' + absl::StrReplaceAll(safe, {{"\"", "\"\""}}) + '"' : safe;
  }
  print(line + '\n');
}

/// Each list is a block of rows, and so is each run of other values, as name and value. A blank line parts the blocks.
class CsvReporter : public Reporter {
 public:
  explicit CsvReporter(Notation notation) : notation_(notation) {}

  void show(const Module& module, std::size_t statement, const Result& result) override {
    const auto value = [&](const Shown& shown) {
      return shown.type == Type::String ? inert_text(string_content(shown)) : text_in(notation_, shown);
    };
    const bool is_list = result.shown.type == Type::List;
    if (printed_ && (is_list || after_list_)) print("\n");
    printed_ = true;
    after_list_ = is_list;
    if (!is_list) return print_csv_row({std::string(module.name_of(statement)), value(result.shown)});
    for (const Row& row : rows_of(result.shown, {value, inert_text, "..."})) print_csv_row(row);
  }

 private:
  Notation notation_;
  bool printed_ = false;
  bool after_list_ = false;
};

}  // namespace

std::unique_ptr<Reporter> csv_reporter(Notation notation) { return std::make_unique<CsvReporter>(notation); }

}  // namespace hb::cli
