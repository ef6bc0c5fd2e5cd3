"""Definition, references, highlights, rename and symbols."""
from kit.language_client import ReplyError
from kit.programs import hbush
from lsp.editing import WIDE, EditorTest, path_of


class Navigation(EditorTest):
    def line_at(self, location):
        return self.content(location["uri"]).splitlines()[location["range"]["start"]["line"]]

    def test_definitions_of_each_kind(self):
        for text, before in (("let a = 1; ¦a", "let "), ("let a = 1; let f(a) = ¦a", "let a = 1; let f("),
                             ("(¦a for a in 1..2)", "(a for "), ("graph { ground -B- a; ¦a : 1 }", "graph { ground -B- ")):
            self.open(WIDE + text)
            place = self.ask("definition")["range"]
            self.assertEqual(self.covered({"start": {"line": 0, "character": 0}, "end": place["end"]}), WIDE + before + "a")

    def test_definitions_in_other_files(self):
        path = self.write("fïgures.hb", "# é\r\nlet half = [BR]")
        self.open('import "fïgures.hb" as f\nf.¦half')
        found = self.ask("definition")
        self.assertEqual((path_of(found["uri"]), self.covered(found["range"], found["uri"])), (path, "half"))
        self.assertEqual(path_of(self.ask("definition", position={"line": 0, "character": 10})["uri"]), path)

    def test_std_and_libraries_open_as_real_files(self):
        self.open("import std.games\n¦tiny(1)")
        self.assertRegex(self.line_at(self.ask("definition")), r"^let tiny\(")
        self.write("helper.hb", "let _unit = [B]\nlet one = _unit")
        source = self.write("course.hb", 'import "helper.hb"\nlet two = one + one')
        hbush("compile", source, "-o", self.folder / "course.hblib", check=True)
        source.unlink()
        self.open('import "course.hblib"\n¦two')
        found = self.ask("definition")
        self.assertEqual(self.line_at(found), "let two = one + one")
        self.open(self.content(found["uri"]), uri=found["uri"])
        self.idle()
        self.assertNotIn(found["uri"], [params["uri"] for params in self.server.sent("textDocument/publishDiagnostics")])

    def test_references_span_the_project(self):
        self.write("deep/user.hb", 'import "../base.hb"\nhalf + half')
        self.write("stranger.hb", "let half = 1\nhalf")
        self.open("let ¦half = [BR]\nhalf # half", "base.hb")
        for with_definition, count in ((True, 2), (False, 1)):
            found = self.ask("references", context={"includeDeclaration": with_definition})
            self.assertEqual([path_of(place["uri"]).name for place in found], ["base.hb"] * count + ["user.hb"] * 2)
            self.assertEqual({self.covered(place["range"], place["uri"]) for place in found}, {"half"})

    def test_highlights(self):
        self.open("let a = 1\ngraph { ground -B- a -R- ¦a }\ngraph { ground -B- a }")
        self.assertEqual([(found["range"]["start"]["line"], found["kind"]) for found in self.ask("documentHighlight")],
                         [(1, 3), (1, 2)])

    def test_symbols(self):
        self.write("other.hb", "let big_flower = [G [B]]\nlet tree = [B]")
        self.open("let flower(n, k) = [G^n]\nlet größe = 1\nlet broken = [")
        self.assertEqual([(symbol["name"], symbol["kind"], symbol.get("detail")) for symbol in self.ask("documentSymbol")],
                         [("flower", 12, "(n, k)"), ("größe", 13, None), ("broken", 13, None)])
        found = self.server.request("workspace/symbol", {"query": "Flwr"})
        self.assertEqual([self.covered(symbol["location"]["range"], symbol["location"]["uri"])
                          for symbol in found], ["flower", "big_flower"])
        self.start({})
        self.open("let a = 1")
        self.assertEqual(self.ask("documentSymbol")[0]["location"]["uri"], self.uri)


class Rename(EditorTest):
    def rename(self, text, name):
        self.open(text, "main.hb")
        return self.edited(self.ask("rename", newName=name))

    def test_across_open_and_closed_files(self):
        self.write("base.hb", "## half\r\nlet half = [BR]")
        self.write("sub/closed.hb", 'import "../base.hb" as b\nlet half = 1\nb.half + half')
        self.assertEqual(self.rename('import "base.hb"\n' + WIDE + "[B {¦half}]", "hälfte"), {
            "main.hb": 'import "base.hb"\n' + WIDE + "[B {hälfte}]", "base.hb": "## half\nlet hälfte = [BR]",
            "closed.hb": 'import "../base.hb" as b\nlet half = 1\nb.hälfte + half'})
        self.assertEqual(self.ask("prepareRename")["placeholder"], "half")

    def test_local_names(self):
        for text, name, result in (
                ("let a = 1; graph { ground -B- ¦a; a : a; a at (0, 1) }; graph { ground -B- a }", "b",
                 "let a = 1; graph { ground -B- b; b : a; b at (0, 1) }; graph { ground -B- a }"),
                ("graph { ground -B- ¦v[1] -R- v[2] }", "w", "graph { ground -B- w[1] -R- w[2] }"),
                ("graph { ground -B- ¦1 -R- 01 }", "7", "graph { ground -B- 7 -R- 7 }"),
                ("let n = 1; let f(¦n) = [B^n] + *n", "k", "let n = 1; let f(k) = [B^k] + *k"),
                ("import std.games as ¦g; g.tiny(1)", "h", "import std.games as h; h.tiny(1)")):
            self.assertEqual(self.rename(text, name), {"main.hb": result})

    def test_a_client_without_versioned_edits(self):
        self.start({})
        self.assertEqual(self.rename("let ¦a = 1; a", "b"), {"main.hb": "let b = 1; b"})

    def test_what_would_change_a_meaning_is_refused(self):
        self.write("user.hb", 'import "main.hb"\nshared')
        for text, name, reason in (
                ("let ¦a = 1", "2x", "not a name"), ("let ¦a = 1", "up", "reserved"), ("¦len(())", "size", "built in"),
                ("import std.games; ¦tiny(1)", "t", "library"), ("let ¦a = 1; let b = 2", "b", "in use"),
                ("let ¦a = 1; let f(n) = a + n", "n", "in use"), ("let ¦a(x) = 1; len(())", "len", "in use"),
                ("let ¦a = [B]; [B leg]", "leg", "in use"), ("let ¦shared = 1", "_shared", "private"),
                ("graph { ground -B- ¦a -R- b }", "b", "in use"), ("graph { ground -B- ¦a }", "top", "of its own"),
                ("graph { ¦ground -B- a }", "earth", "of its own"), ("¦1", "one", "no name")):
            with self.subTest(text), self.assertRaisesRegex(ReplyError, reason):
                self.rename(text, name)
