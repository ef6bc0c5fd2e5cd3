#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/table.hpp"
#include "game/notation.hpp"
#include "language/result.hpp"

namespace hb::cli {

const std::string& text_in(Notation notation, const Shown& shown);
/// What a string holds, without its quotes.
std::string string_content(const Shown& string);

/// How one output format writes the things that a table holds.
struct CellStyle {
  std::function<std::string(const Shown&)> value;
  std::function<std::string(const std::string&)> source;
  std::string ellipsis;
};

/// A row for each item of a list. A position's source has a cell of its own, or in a table shares one with its value.
std::vector<Row> rows_of(const Shown& list, const CellStyle& style);

}  // namespace hb::cli
