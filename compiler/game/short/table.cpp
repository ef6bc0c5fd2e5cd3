#include "game/short/table.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace hb {
namespace {

constexpr auto kFirstNimbers = [] {
  std::array<Game, 256> nimbers;
  for (std::uint32_t heap = 0; heap < nimbers.size(); ++heap) nimbers[heap] = Game::small_nimber(heap);
  return nimbers;
}();

std::uint32_t saturated(const Dyadic& count) {
  constexpr std::uint32_t kMost = std::numeric_limits<std::uint32_t>::max();
  return count < kMost ? static_cast<std::uint32_t>(*count.to_int64()) : kMost;
}

bool same_games(std::span<const Game> a, std::span<const Game> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace

Options OptionLists::sorted() {
  for (GameList* side : {&left, &right}) {
    std::sort(side->begin(), side->end(), ByHandle());
    side->erase(std::unique(side->begin(), side->end()), side->end());
  }
  return {left, right};
}

const Game* GameTable::Shard::pack(Options options) {
  const std::size_t size = (2 + options.left.size() + options.right.size()) * sizeof(Game);
  auto* packed = static_cast<Game*>(arena.allocate(size, alignof(Game)));
  payload_bytes += size;
  packed[0] = Game::from_id(static_cast<std::uint32_t>(options.left.size()));
  packed[1] = Game::from_id(static_cast<std::uint32_t>(options.right.size()));
  std::copy(options.right.begin(), options.right.end(),
            std::copy(options.left.begin(), options.left.end(), packed + 2));
  return packed;
}

template <class Matches, class Build>
Game GameTable::intern(std::size_t hash, Matches matches, Build build) {
  Shard& shard = shards_[(hash >> 32) % shards_.size()];
  const Probe<Matches> probe{static_cast<std::uint32_t>(hash), matches};
  const std::scoped_lock lock(shard.mutex);
  if (const auto found = shard.entries.find(probe); found != shard.entries.end()) return found->game;
  const Game game = build(shard);
  shard.entries.insert({game, probe.hash});
  return game;
}

Game GameTable::intern_number(Shape kind, const Dyadic& number) {
  const auto matches = [&](Game game) { return shape(game) == kind && value(game) == number; };
  return intern(number.hash(), matches, [&](Shard& shard) {
    shard.payload_bytes += number.numerator_bits() / 8;
    const bool is_nimber = kind == Shape::Nimber;
    const std::uint32_t index = nodes_.append({kind, is_nimber, Game::from_id(numbers_.append(number))});
    const Game game = Game::from_id(Game::kSmallNimbers + index);
    if (is_nimber) nodes_[index].largest_nimber = game;
    return game;
  });
}

Game GameTable::intern_pair(const GameNode& wanted) {
  const auto matches = [&](Game game) {
    const GameNode& held = node(game);
    return held.shape == wanted.shape && held.first == wanted.first && held.second == wanted.second;
  };
  return intern(absl::HashOf(wanted.shape, wanted.first, wanted.second), matches,
                [&](Shard&) { return Game::from_id(Game::kSmallNimbers + nodes_.append(wanted)); });
}

Game GameTable::number(const Dyadic& number) {
  return number.is_zero() ? Game() : intern_number(Shape::Number, number);
}

Game GameTable::nimber(const Dyadic& heap) {
  if (heap >= Game::kSmallNimbers) return intern_number(Shape::Nimber, heap);
  return Game::small_nimber(static_cast<std::uint32_t>(*heap.to_int64()));
}

Game GameTable::ups(Game count, Game star) {
  const Game neighbour = nimber(nim_sum(heap(star), 1));
  return intern_pair({.shape = Shape::Ups,
                      .first = count,
                      .second = star,
                      .largest_nimber = heap_less(star, neighbour) ? neighbour : star,
                      .reach = saturated(value(count).abs() + GameNode::kLeastReach)});
}

Game GameTable::flower(Game stem, Game crown) {
  return intern_pair({.shape = Shape::Flower,
                      .first = stem,
                      .second = crown,
                      .largest_nimber = nimber(heap(stem) + heap(largest_nimber(crown))),
                      .depth = node(crown).depth + 1});
}

Game GameTable::shifted(Game number, Game rest) {
  if (number.is_zero() || rest.is_zero()) return number.is_zero() ? rest : number;
  return intern_pair({Shape::Shifted, false, number, rest, largest_nimber(rest), node(rest).depth, node(rest).reach});
}

Game GameTable::form(Options options, Game right_stop) {
  const auto matches = [&](Game game) {
    if (shape(game) != Shape::Form) return false;
    const Options held = unpack(written_options(game));
    return same_games(held.left, options.left) && same_games(held.right, options.right);
  };
  const std::size_t hash = absl::HashOf(absl::MakeConstSpan(options.left), absl::MakeConstSpan(options.right));
  return intern(hash, matches, [&](Shard& shard) {
    GameNode made{.shape = Shape::Form, .first = right_stop, .options = shard.pack(options)};
    for (const Game option : std::span(made.options + 2, options.left.size() + options.right.size())) {
      const GameNode& part = node(option);
      made.all_small = made.all_small && part.all_small;
      made.depth = std::max(made.depth, part.depth + 1);
      made.reach = std::max({made.reach, part.reach, part.reach + 1});
      if (heap_less(made.largest_nimber, largest_nimber(option))) made.largest_nimber = largest_nimber(option);
    }
    return Game::from_id(Game::kSmallNimbers + nodes_.append(made));
  });
}

Options GameTable::write_options(Game game, Options options) {
  Shard& shard = shards_[game.id() % shards_.size()];
  const std::scoped_lock lock(shard.mutex);
  if (written_options(game) == nullptr) {
    __atomic_store_n(&nodes_[game.id() - Game::kSmallNimbers].options, shard.pack(options), __ATOMIC_RELEASE);
  }
  return unpack(written_options(game));
}

std::span<const Game> GameTable::nimbers_below(std::uint32_t count) {
  if (count <= kFirstNimbers.size()) return {kFirstNimbers.data(), count};
  const std::scoped_lock lock(shards_[0].mutex);
  if (nimber_row_.size() < count) {
    std::vector<Game> row(std::bit_ceil(count));
    for (std::uint32_t heap = 0; heap < row.size(); ++heap) row[heap] = Game::small_nimber(heap);
    nimber_row_ = unpack(shards_[0].pack({row, {}})).left;
  }
  return nimber_row_.first(count);
}

std::size_t GameTable::bytes() {
  std::size_t total = nodes_.size() * sizeof(GameNode) + numbers_.size() * sizeof(Dyadic);
  for (Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    total += shard.payload_bytes + shard.entries.capacity() * sizeof(Entry);
  }
  return total + results_.bytes() + comparisons_.bytes();
}

}  // namespace hb
