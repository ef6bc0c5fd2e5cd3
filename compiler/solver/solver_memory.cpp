#include "solver/solver_memory.hpp"

#include <chrono>
#include <thread>

#include "solver/block_methods.hpp"

namespace hb {

BlockKey block_key(const LoadedGraph& block) {
  std::string bytes;
  bytes.reserve(block.edges.size() * (2 * sizeof(Vertex) + 1));
  for (const auto [from, to, colour] : block.edges) {
    for (const Vertex end : {std::min(from, to), std::max(from, to)}) {
      bytes.append(reinterpret_cast<const char*>(&end), sizeof end);
    }
    bytes += colour_letter(colour);
  }
  return {std::move(bytes), block.loads};
}

std::shared_ptr<SharedSearch> SolverMemory::search_for(const LoadedGraph& block) {
  const BlockKey key = block_key(block);
  if (const auto known = searches_.find(key)) return *known;
  return searches_.insert(key, std::make_shared<SharedSearch>(number_block(block)));
}

std::unique_lock<std::mutex> SolverMemory::take_turn(const std::shared_ptr<SharedSearch>& shared, Budget& budget) {
  // Whoever waits must still notice that its own budget has ended.
  std::unique_lock turn(shared->turn, std::defer_lock);
  while (!turn.try_lock()) {
    budget.poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const std::scoped_lock lock(recent_mutex_);
  std::erase(recent_, shared);
  recent_.push_back(shared);
  return turn;
}

Dyadic SolverMemory::solve(const std::shared_ptr<SharedSearch>& shared, Budget& budget) {
  if (const NumberBounds bounds = shared->search.bounds(); bounds.lower == bounds.upper) return bounds.lower;
  release_tables(kKeptTables);
  const auto turn = take_turn(shared, budget);
  Dyadic value = shared->search.value(budget);
  shared->search.release_memory();
  const std::scoped_lock lock(recent_mutex_);
  std::erase(recent_, shared);
  return value;
}

int SolverMemory::compare(const std::shared_ptr<SharedSearch>& shared, const Dyadic& threshold, Budget& budget) {
  release_tables(kKeptTables);
  const auto turn = take_turn(shared, budget);
  return shared->search.compare(threshold, budget);
}

void SolverMemory::release_tables(std::size_t kept) {
  std::vector<std::shared_ptr<SharedSearch>> oldest;
  {
    const std::scoped_lock lock(recent_mutex_);
    for (; recent_.size() > kept; recent_.pop_front()) oldest.push_back(std::move(recent_.front()));
  }
  for (const std::shared_ptr<SharedSearch>& shared : oldest) {
    const std::unique_lock turn(shared->turn, std::try_to_lock);
    if (turn) {
      shared->search.release_memory();
      continue;
    }
    const std::scoped_lock lock(recent_mutex_);
    recent_.push_back(shared);
  }
}

}  // namespace hb
