#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lsp/request.hpp"
#include "picture/picture.hpp"
#include "solver/moves.hpp"

namespace hb::lsp {

/// What a preview request is about: a statement's position, after the cuts that the request lists.
struct PreviewSubject {
  std::size_t statement;
  Position written;
  Position standing;

  /// None if the statement at the request's place builds no position.
  static std::optional<PreviewSubject> find(Request& request);
  /// Throws RequestError instead.
  static PreviewSubject require(Request& request);

  /// Cuts are made only for a request that gives this, since they mean nothing in another position.
  std::string identity() const;
};

std::string digest_text(const Digest& digest);

/// How requests name an edge: a finite number in decimal digits, and any other as `x` and its encoding in hexadecimal.
std::string edge_id(const Ordinal& number);
/// Throws RequestError.
Ordinal edge_named(const Json& id);

/// The request's `turn`, if it has one.
std::optional<Player> turn_of(const Request& request);

/// The marks that the request's `labels` ask for.
EdgeNotes preview_notes(Request& request, const FlatGraph& graph, const std::vector<Move>& moves);

}  // namespace hb::lsp
