#pragma once

#include <cstdint>
#include <vector>

#include "library/library_file.hpp"
#include "library/schema.hpp"
#include "support/budget.hpp"

namespace hb {

/// All of a library but its positions and their values. A row's id is one more than its index.
/// Every shard of a library has the whole outline.
struct Outline {
  std::vector<ModuleRow> modules;
  std::vector<LinkRow> imports;
  std::vector<DefinitionRow> definitions;
  std::vector<LinkRow> names;
};

Outline read_outline(const LibraryFile& file, Budget& budget);

/// Part `index` of `count`, from 1. It holds every `count`th position of the whole library, starting at `index`.
struct Shard {
  std::int64_t index = 1;
  std::int64_t count = 1;

  bool holds(std::int64_t position_id) const { return (position_id - 1) % count == index - 1; }
  std::int64_t share_of(std::int64_t positions) const {
    return positions / count + (index <= positions % count ? 1 : 0);
  }
};

}  // namespace hb
