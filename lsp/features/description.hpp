#pragma once

#include "lsp/features/markup.hpp"
#include "lsp/features/subject.hpp"

/// The parts of a hover that speak of values.
namespace hb::lsp {

/// Its name (or `heading`) and type; then `symbol`'s note; then its value, who wins, the best cuts and a picture.
void describe_value(Request& request, const Subject& subject, std::string_view heading, const Symbol* symbol,
                    Markup& markup);

/// What cutting the edges that were written at `offset` leaves. False, having added nothing, if it has none of them.
bool describe_edge(Request& request, const Subject& subject, std::uint32_t offset, Markup& markup);

}  // namespace hb::lsp
