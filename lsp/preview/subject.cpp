#include "lsp/preview/subject.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "game/notation.hpp"
#include "position/cuts.hpp"

namespace hb::lsp {

std::optional<PreviewSubject> PreviewSubject::find(Request& request) {
  const auto found = request.position_at(request.offset());
  if (!found) return {};
  PreviewSubject subject{found->statement, found->position, found->position};
  if (field(request.params(), "/identity") != subject.identity()) return subject;
  for (const Json& id : field(request.params(), "/cuts")) {
    subject.standing = cut(subject.standing, edge_named(id), request.budget());
  }
  return subject;
}

PreviewSubject PreviewSubject::require(Request& request) {
  std::optional<PreviewSubject> subject = find(request);
  if (!subject) throw RequestError(ErrorCode::RequestFailed, "there is no position here: put the cursor on one");
  return std::move(*subject);
}

std::string PreviewSubject::identity() const { return digest_text(written.digest()); }

std::string digest_text(const Digest& digest) { return absl::BytesToHexString(std::string(digest.bytes())); }

std::string edge_id(const Ordinal& number) {
  if (number.is_finite()) return number.to_mpz()->get_str();
  std::string bytes;
  number.encode(bytes);
  return "x" + absl::BytesToHexString(bytes);
}

Ordinal edge_named(const Json& id) {
  const std::string text = id.is_string() ? id.get<std::string>() : "";
  if (!text.empty() && std::all_of(text.begin(), text.end(), absl::ascii_isdigit)) {
    return Ordinal::from_mpz(mpz_class(text, 10));
  }
  if (text.starts_with('x') && std::all_of(text.begin() + 1, text.end(), absl::ascii_isxdigit)) {
    const std::string bytes = absl::HexStringToBytes(text.substr(1));
    std::string_view rest = bytes;
    if (const std::optional<Ordinal> number = Ordinal::decode(rest); number && rest.empty()) return *number;
  }
  throw RequestError(ErrorCode::InvalidParams, "an edge is named by its number, such as 3");
}

std::optional<Player> turn_of(const Request& request) {
  const Json& turn = field(request.params(), "/turn");
  if (turn == "Left") return Player::Left;
  if (turn == "Right") return Player::Right;
  return {};
}

EdgeNotes preview_notes(Request& request, const FlatGraph& graph, const std::vector<Move>& moves) {
  const Json& labels = field(request.params(), "/labels");
  if (labels == "none") return {};
  EdgeNotes notes = labels == "numbers" ? number_notes(graph) : EdgeNotes();
  Context context{request.solver().store(), request.budget()};
  const std::optional<Player> turn = turn_of(request);
  for (const Move& move : moves) {
    if (turn && move.player != turn) continue;
    EdgeNote& note = notes[move.edge];
    if (labels != "numbers") note.label = brief_text(context, move.value, request.settings().notation);
    note.highlighted |= move.wins;
  }
  return notes;
}

}  // namespace hb::lsp
