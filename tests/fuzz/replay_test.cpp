#include <filesystem>

#include "support/files.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/kit/catch.hpp"

TEST_CASE("every kept fuzzing input is answered") {
  for (const hb::fuzz::Target& target : hb::fuzz::targets()) {
    const auto folder = std::filesystem::path(HBUSH_TESTS_FOLDER) / "fuzz/corpus" / target.name;
    REQUIRE_FALSE(std::filesystem::is_empty(folder));
    for (const auto& input : std::filesystem::directory_iterator(folder)) {
      INFO(input.path());
      CHECK_NOTHROW(target.run(hb::read_file(input.path())));
    }
  }
}
