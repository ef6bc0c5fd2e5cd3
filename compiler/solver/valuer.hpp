#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "position/graph.hpp"
#include "position/position.hpp"
#include "solver/runs.hpp"
#include "solver/solver_memory.hpp"

namespace hb {

/// A position is worth its mountain's number plus an all-small game, and the number rises with each number that the
/// mountain carries. So one walk serves for the value, for the number alone, and for bounds on it.
enum class Aim : std::uint8_t { Value, Mountain, LowerBound, UpperBound };

/// A block for which a bound stood in.
struct OpenBlock {
  std::shared_ptr<SharedSearch> search;
  bool negated;
};

/// Works out values from the top down to the ground, by the colon principle. It belongs to one thread.
class Valuer {
 public:
  /// Only Aim::Value accepts childish parts, and loads that are not numbers.
  Valuer(SolverMemory& memory, Context context, Aim aim = Aim::Value) : memory_(memory), context_(context), aim_(aim) {}

  /// `position : load`. Without a top, the load must be 0.
  Value term(const Position& position, const Value& load = {});
  /// With `jungles`, the jungles at the root that would need a search are put there, and left out of the result.
  Value graph(const LoadedGraph& graph, std::vector<LoadedGraph>* jungles = nullptr);
  Value block(const LoadedGraph& block, std::vector<LoadedGraph>* jungles = nullptr);

  /// For the two bounds: what one block is to be taken for, and the others that were met.
  void assume(std::shared_ptr<SharedSearch> search, Dyadic value) { assumed_ = {std::move(search), std::move(value)}; }
  const std::vector<OpenBlock>& open_blocks() const { return open_blocks_; }

 private:
  Value unknown_term(const Position& position, const Value& load);
  Value stalk(std::span<const Run> runs, const Value& load);
  Value chain(std::span<const Position> parts, Value load);
  Value repeat(const Position& position, Value load);
  Value sum(std::span<const Position> parts);
  Value negative(const Position& part, const Value& load);
  Value childish(const Position& part);

  Value graph_term(const Position& position, const Value& load);
  Value items(std::span<const GraphItem> items, std::span<const Position> parts, std::vector<Value> loads,
              std::vector<LoadedGraph>* jungles);
  Value number_search(const LoadedGraph& block);

  SolverMemory& memory_;
  Context context_;
  Aim aim_;
  bool negated_ = false;
  /// Results that are not values, and so stay out of the solver's memory. The second is for negated terms.
  std::array<absl::flat_hash_map<GraftKey, Value>, 2> numbers_;
  std::pair<std::shared_ptr<SharedSearch>, Dyadic> assumed_;
  std::vector<OpenBlock> open_blocks_;
};

}  // namespace hb
