// Runs cases/*.txt. `--- name` starts a case, and `+++ file` one of its other files. The lines that start with `#> `
// are the transcript that the case must give, in which `~` stands for any text.
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "support/files.hpp"
#include "tests/kit/catch.hpp"
#include "tests/language/workbench.hpp"

namespace hb::testing {
namespace {

struct NamedCase {
  std::string name;
  std::map<std::string, std::string> files;
  std::vector<std::string> expected;
};

std::vector<NamedCase> read_named_cases(const std::string& file) {
  std::vector<NamedCase> cases;
  std::string current;
  const std::vector<std::string> lines = absl::StrSplit(read_file(project_file("tests/language/cases/" + file)), '\n');
  for (const std::string& line : lines) {
    if (line.starts_with("--- ")) {
      cases.push_back({line.substr(4)});
      current = "main.hb";
    } else if (line.starts_with("+++ ")) {
      current = line.substr(4);
    } else if (line.starts_with("#> ")) {
      cases.back().expected.push_back(line.substr(3));
    } else {
      cases.back().files[current] += line + "\n";
    }
  }
  return cases;
}

bool fits_pattern(std::string_view text, std::string_view pattern) {
  const std::size_t gap = pattern.find('~');
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  for (std::size_t next = gap; next <= text.size(); ++next) {
    if (fits_pattern(text.substr(next), pattern.substr(gap + 1))) return true;
  }
  return false;
}

void run_named_cases(const std::string& file) {
  const std::vector<NamedCase> cases = read_named_cases(file);
  REQUIRE(!cases.empty());
  for (const NamedCase& each : cases) {
    Workbench bench;
    for (const auto& [name, text] : each.files) bench.write(name, text);
    const std::vector<std::string> found = bench.transcript(*bench.load(each.files.at("main.hb")));
    INFO(file << ": " << each.name << "\n#> " << absl::StrJoin(found, "\n#> "));
    CHECK(std::equal(found.begin(), found.end(), each.expected.begin(), each.expected.end(), fits_pattern));
  }
}

}  // namespace

TEST_CASE("names and scopes") { run_named_cases("names.txt"); }
TEST_CASE("types") { run_named_cases("types.txt"); }
TEST_CASE("imports") { run_named_cases("imports.txt"); }
TEST_CASE("operators and built-ins") { run_named_cases("operators.txt"); }
TEST_CASE("lists") { run_named_cases("lists.txt"); }
TEST_CASE("functions") { run_named_cases("functions.txt"); }
TEST_CASE("stems and graphs") { run_named_cases("positions.txt"); }
TEST_CASE("assertions") { run_named_cases("assertions.txt"); }

}  // namespace hb::testing
