"""Input past the limits, and files as people save them."""
import json
import os
import resource

from kit.language_client import line_range
from kit.programs import hbush
from lsp.editing import EditorTest

FEATURES = ("hover", "completion", "signatureHelp", "definition", "references", "documentHighlight", "documentSymbol",
            "foldingRange", "formatting", "codeLens", "codeAction", "semanticTokens/range")


def limit_address_space():
    # A sanitizer reserves terabytes of it.
    if os.environ.get("HBUSH_SANITIZED") != "1":
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


class Limits(EditorTest):
    def check(self, text, expected, timeout=60):
        """`expected` is found in the hints or the errors; every feature answers; and the server goes on."""
        self.launch(preexec_fn=limit_address_space).initialize(initializationOptions={"timeout": timeout})
        self.open(text)
        self.assertRegex("\n".join(self.hints() + [error["message"] for error in self.errors()]), expected)
        for feature in FEATURES:
            self.ask(feature, range=line_range(0, 1), context={})
        self.server.change(self.uri, {"text": "[BR]"})
        self.assertEqual((self.values(), self.errors()), (["1/2"], []))

    def test_a_million_open_brackets(self):
        self.check("[" * 1000000, "deep|nest")

    def test_a_sum_of_a_million_terms(self):
        self.check("+".join(["1"] * 1000000), "= 1000000 ")

    def test_a_tower_of_powers(self):
        self.check("2^2^2^2^2^2", "limit|bits")

    def test_a_large_nimber_and_its_options(self):
        self.check("*1000000 + up\nlen(left_options(*1000000 + up))", "1000000")

    def test_an_endless_sum(self):
        self.check("sum(1..10^18)", "time ran out|= 500000000000000000500000000000000000", timeout=1)

    def test_a_billion_edges(self):
        self.check("[¦G^1000000000]", "∗1000000000")

    def test_a_value_whose_braces_would_fill_gigabytes(self):
        self.check("let f(n) = if n == 0 then 0 else {f(n - 1) + 2^n | f(n - 1) - 2^n}\n¦f(40)", "…|ran out", timeout=3)

    def test_an_import_cycle(self):
        self.write("other.hb", 'import "übung 1.hb"')
        self.check('import "other.hb"', "cycle|itself")

    def test_an_import_of_a_device_a_pipe_or_a_folder(self):
        os.mkfifo(self.folder / "pipe.hb")
        for path in ("/dev/zero", "pipe.hb", "."):
            self.check(f'import "{path}"', "file|folder")

    def test_a_value_that_outgrows_the_memory_setting(self):
        self.start(memory=150)
        self.open("let f(n) = if n == 0 then (1,) else (2^(2^25) + n, f(n - 1))\nlen(f(10000))\n[BR]")
        self.assertEqual(self.values()[-1], "1/2")
        self.assertRegex(self.hints()[0], "memory ran out|= 2 ")

    def test_a_search_that_fills_the_memory_leaves_room_for_the_next(self):
        self.start(memory=100, timeout=0)
        self.open("len((n for n in 1..10^9 if {n | -n} + {n | up} == 0))")
        self.assertRegex(self.hints()[0], "memory ran out")
        self.server.change(self.uri, {"text": "len((n for n in 1..30000 if {n | -n} + up == 0))"})
        self.assertEqual(self.values(), ["0"])


class OddFiles(EditorTest):
    SOURCE = "let half = [BR] # é\n\tlet b = half + 1\nnothing\nb"
    PASTED = ("1\u00a0+\u00a01", "2 − 3", "½ + ½", "2 × 3", "1 ≤ 2", "len((“a”,))", "1 – 2", "1\u200b + 1", "[В]")

    def assert_agree(self, path):
        """The editor's values and the places of its errors are the command's."""
        command = json.loads(hbush("eval", "--json", path).stdout)
        self.assertEqual(self.values(), [result["value"] for result in command["results"]])
        self.assertEqual([(error["code"], error["range"]["start"]["line"] + 1, error["range"]["start"]["character"] + 1)
                          for error in self.errors()],
                         [(error["code"], error["line"], error["column"]) for error in command["diagnostics"]])

    def open_exactly(self, text):
        path = self.write("dossier été/a b.hb", text)
        self.uri = path.as_uri()
        self.server.open(self.uri, text)
        return path

    def test_buffers(self):
        self.start(notation="plain")
        for text in ("\ufeff" + self.SOURCE, self.SOURCE.replace("\n", "\r"), self.SOURCE.replace("\n", "\r\n"), *self.PASTED):
            with self.subTest(text):
                self.assert_agree(self.open_exactly(text))

    def test_imported_files_in_other_encodings(self):
        self.start(notation="plain")
        for encoding in ("utf-16", "utf-16-be", "utf-8-sig", "latin-1"):
            with self.subTest(encoding):
                self.write(f"dossier été/{encoding}.hb", "# é\r\nlet half = [BR]".encode(encoding))
                self.assert_agree(self.open_exactly(f'import "{encoding}.hb"\nhalf'))
                self.assertEqual(self.values(), ["1/2"])
