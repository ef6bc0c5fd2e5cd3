#include <algorithm>
#include <filesystem>
#include <vector>

#include "support/deep.hpp"
#include "support/failure.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "tests/kit/catch.hpp"

namespace hb {
namespace {

int descend(int levels, bool fails) {
  if (levels == 0 && fails) throw Failure("limit", "the bottom");
  return levels == 0 ? 0 : deep([&] { return descend(levels - 1, fails) + 1; });
}

}  // namespace

TEST_CASE("deep recursion outgrows the machine stack, and carries exceptions back") {
  CHECK(descend(300'000, false) == 300'000);
  CHECK_THROWS_AS(descend(100'000, true), Failure);
}

TEST_CASE("a part of a budget ends with the whole, but not the whole with a part") {
  Budget whole;
  Budget first(whole, std::nullopt);
  Budget second(whole, std::nullopt);
  first.cancel();
  CHECK_THROWS_AS(first.poll(), OutOfBudget);
  CHECK_NOTHROW(second.poll());
  whole.cancel();
  CHECK_THROWS_AS(second.poll(), OutOfBudget);
  CHECK_THROWS_AS(Budget({.seconds = 0}).poll(), OutOfBudget);
  CHECK_THROWS_AS(Budget({.memory_bytes = 1 << 20}).reserve(1 << 21), OutOfBudget);
}

TEST_CASE("parallel jobs each run once, and the first failure is the one reported") {
  Budget budget({.threads = 4});
  std::vector<int> runs(1000);
  parallel_for(budget, runs.size(), [&](std::size_t index, Budget&) { ++runs[index]; });
  CHECK(std::ranges::count(runs, 1) == 1000);
  const auto one_fails = [](std::size_t index, Budget& share) {
    if (index == 0) throw Failure("limit", "the first job");
    while (true) share.poll();
  };
  CHECK_THROWS_AS(parallel_for(budget, 8, one_fails), Failure);
  CHECK_NOTHROW(budget.poll());
}

TEST_CASE("a file is replaced whole, and only files are read") {
  const auto folder =
      std::filesystem::temp_directory_path() / ("hbush-files-" + std::to_string(platform::process_id()));
  std::filesystem::create_directory(folder);
  write_file_atomically(folder / "a", "old");
  std::filesystem::create_symlink("a", folder / "link");
  write_file_atomically(folder / "link", "new");
  CHECK(read_file(folder / "a") == "new");
  CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 2);
  CHECK_THROWS_AS(read_file(folder), Failure);
  CHECK_THROWS_AS(read_file("/dev/zero"), Failure);
  CHECK_THROWS_AS(write_file_atomically(folder / "missing" / "a", ""), Failure);
  std::filesystem::remove_all(folder);
}

}  // namespace hb
