#include "cli/moves_json.hpp"

#include "cli/json.hpp"
#include "cli/output.hpp"
#include "game/notation.hpp"

namespace hb::cli {

void print_moves_json(Context& context, const Module& module, const Value& value, std::span<const Move> moves,
                      bool complete) {
  std::string text = json_text({{"value", whole_text(context, value)},
                                {"outcome", outcome_name(outcome(context, value))},
                                {"complete", complete}});
  // A move at a time, since a tree of JSON values for them all would take several times the memory of the text.
  text.back() = ',';
  text += R"("moves":[)";
  for (const Move& move : moves) {
    context.budget.poll();
    const std::optional<std::uint64_t> number = move.edge.to_u64();
    Json entry{{"edge", number ? Json(*number) : Json(move.edge.to_string())}, {"line", nullptr}, {"column", nullptr}};
    if (const std::optional<Location> place = module.locate(move.origin)) {
      const LineColumn at = place->module->text().locate(place->span.begin);
      entry["line"] = at.line + 1;
      entry["column"] = at.column + 1;
      entry["file"] = place->module->name();
    }
    entry["colour"] = colour_name(move.colour);
    entry["player"] = player_name(move.player);
    entry["value"] = whole_text(context, move.value);
    entry["wins"] = move.wins;
    entry["best"] = complete ? Json(move.best) : Json();
    if (&move != moves.data()) text += ',';
    text += json_text(entry);
  }
  print(text);
  print("]}\n");
}

}  // namespace hb::cli
