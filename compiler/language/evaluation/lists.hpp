#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "language/evaluation/list.hpp"
#include "position/enumeration/enumeration.hpp"

/// The kinds of list.
namespace hb {

ListPtr list_of(std::vector<Item> items);
/// The ends are whole.
ListPtr range_list(Dyadic first, Dyadic last);
/// `node` is a Comprehension.
ListPtr comprehension_list(const syntax::Node& node, const Scope& scope);
ListPtr family_list(Family family, std::uint64_t edges, ColourSet colours);

using ItemMaker = std::function<Datum(Interpreter&, std::uint64_t index)>;
/// Makes each item when it is wanted. Lists with one `identity` must have the same items.
ListPtr computed_list(Identity identity, std::uint64_t length, ItemMaker make_item);

}  // namespace hb
