#include "grammar/format.hpp"

#include <string>
#include <vector>

#include "grammar/parse.hpp"
#include "tests/grammar/shape.hpp"
#include "tests/kit/catch.hpp"

namespace hb::syntax {
namespace {

std::string formatted(std::string_view text) { return format(parse(std::string(text))); }

std::vector<std::string> comments_and_notes(const Tree& tree) {
  std::vector<std::string> texts;
  for (const Span span : tree.comments()) {
    const std::string_view comment = tree.source().text(span);
    texts.emplace_back(comment.substr(0, comment.find_last_not_of(' ') + 1));
  }
  for (const Statement& statement : tree.statements()) texts.push_back(tree.note(statement));
  return texts;
}

}  // namespace

TEST_CASE("spaces are put in their places") {
  CHECK(formatted("let  f (a,b)=a+b*2- - 1/2 ;assert f( 1 ,2 )>={0,*|1}") ==
        "let f(a, b) = a + b*2 - -1/2; assert f(1, 2) >= {0, * | 1}\n");
  CHECK(formatted("[ B[R]BR ^ 2R( b r )^n{ p } ]") == "[B [R] BR^2 R (b r)^n {p}]\n");
  CHECK(formatted("graph{ground- B -v[ 1,2 ];a:[];a at(1,2);}") ==
        "graph { ground -B- v[1, 2]; a : []; a at (1, 2) }\n");
  CHECK(formatted("(-1/2↑*+1±2,3 ±1,n /2,{ | },1 .. 3,(1 , ))") == "(-1/2↑* + 1±2, 3 ± 1, n / 2, {|}, 1..3, (1,))\n");
}

TEST_CASE("lines are indented, and comments aligned") {
  CHECK(formatted("\n\n# top \n\n\n\n  let g=graph{a -B- b # one\n\tfor i in x{\n\nv[i]=b # two\n"
                  "v[10]=b # three\n# last\n}}\nlet f(n) =\nif n\n     then (1,\n2\n) else 3;\n\n") ==
        "# top\n\nlet g = graph {\n  a -B- b  # one\n  for i in x {\n    v[i] = b   # two\n"
        "    v[10] = b  # three\n    # last\n  }\n}\nlet f(n) =\n  if n\n  then (1,\n    2\n  ) else 3\n");
}

TEST_CASE("line endings and broken files are left alone") {
  CHECK(formatted("1\r\n2") == "1\r\n2\r\n");
  CHECK(formatted("1+1\n  -2") == "1+1\n  -2");
  CHECK(formatted(" \n").empty());
}

TEST_CASE("formatting keeps the tree and the comments, and is idempotent") {
  int well_formed = 0;
  for (unsigned seed = 0; seed < 20'000; ++seed) {
    const Tree before = parse(random_program(seed));
    if (!before.diagnostics().empty()) continue;
    ++well_formed;
    const Tree after = parse(format(before));
    INFO(before.source().text() << "\nbecame\n" << after.source().text());
    REQUIRE(shape_of(after) == shape_of(before));
    REQUIRE(comments_and_notes(after) == comments_and_notes(before));
    REQUIRE(format(after) == after.source().text());
  }
  CHECK(well_formed > 2000);
}

}  // namespace hb::syntax
