#include "game/short/store.hpp"

#include "game/short/table.hpp"

namespace hb {

GameStore::GameStore() : table_(std::make_unique<GameTable>()) {}
GameStore::~GameStore() = default;

Game GameStore::number(const Dyadic& number) { return table_->number(number); }
Game GameStore::nimber(const Dyadic& heap) { return table_->nimber(heap); }

Game GameStore::number_up_star(const NumberUpStar& parts) {
  Game rest = nimber(parts.nimber);
  if (parts.ups.abs() == 1 && parts.nimber == 1) {
    rest = table_->flower(rest, number(parts.ups));
  } else if (!parts.ups.is_zero()) {
    rest = table_->ups(number(parts.ups), rest);
  }
  return table_->shifted(number(parts.number), rest);
}

Game GameStore::translated(Game game, const Dyadic& offset) {
  if (offset.is_zero()) return game;
  const auto [stop, rest] = table_->split(game);
  return table_->shifted(number(table_->value(stop) + offset), rest);
}

Game GameStore::flower(const Dyadic& height, Game crown) {
  if (height.is_zero()) return crown;
  const auto [upper_stem, top] = table_->uproot(crown);
  const Game stem = nimber(height + table_->heap(upper_stem));
  return top.is_zero() ? stem : table_->flower(stem, top);
}

SplitGame GameStore::split(Game game) const {
  const auto [stop, rest] = table_->split(game);
  return {table_->value(stop), rest};
}

std::optional<Dyadic> GameStore::as_number(Game game) const {
  return is_number(game) ? std::optional(table_->value(game)) : std::nullopt;
}

std::optional<Dyadic> GameStore::as_nimber(Game game) const {
  return is_nimber(game) ? std::optional(table_->heap(game)) : std::nullopt;
}

std::optional<NumberUpStar> GameStore::as_number_up_star(Game game) const {
  const auto [stop, rest] = table_->split(game);
  const GameNode& node = table_->node(rest);
  if (node.shape == Shape::Form) return std::nullopt;
  const Dyadic& offset = table_->value(stop);
  if (node.shape == Shape::Nimber) return NumberUpStar{offset, 0, table_->heap(rest)};
  if (node.shape == Shape::Ups) return NumberUpStar{offset, table_->value(node.first), table_->heap(node.second)};
  if (node.first != Game::small_nimber(1) || !is_number(node.second)) return std::nullopt;
  const Dyadic& crown = table_->value(node.second);
  return crown == 1 || crown == -1 ? std::optional(NumberUpStar{offset, crown, 1}) : std::nullopt;
}

Flower GameStore::as_flower(Game game) {
  const auto [stem, crown] = table_->uproot(game);
  return {table_->heap(stem), crown};
}

bool GameStore::is_number(Game game) const { return game.is_zero() || table_->shape(game) == Shape::Number; }
bool GameStore::is_nimber(Game game) const { return table_->shape(game) == Shape::Nimber; }
bool GameStore::is_all_small(Game game) const { return table_->node(game).all_small; }

bool GameStore::is_infinitesimal(Game game) const {
  const auto [stop, rest] = table_->split(game);
  return stop.is_zero() && table_->right_stop_of_rest(rest).is_zero();
}

Dyadic GameStore::left_stop(Game game) const { return table_->value(table_->split(game).first); }

Dyadic GameStore::right_stop(Game game) const {
  const auto [stop, rest] = table_->split(game);
  return table_->value(stop) + table_->value(table_->right_stop_of_rest(rest));
}

std::size_t GameStore::size() const { return table_->size(); }
std::size_t GameStore::bytes() const { return table_->bytes(); }

}  // namespace hb
