#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "position/colour.hpp"
#include "position/enumeration/enumeration.hpp"

namespace hb {

/// `palette` is not empty, and has no colour twice.
std::unique_ptr<Enumerator> enumerate_stalks(std::size_t edges, std::vector<Colour> palette);
std::unique_ptr<Enumerator> enumerate_trees(std::size_t edges, std::vector<Colour> palette);
std::unique_ptr<Enumerator> enumerate_graphs(std::size_t edges, std::vector<Colour> palette);

}  // namespace hb
