"""Files as people save them, and what fmt does to them."""
import json

from kit.programs import FolderTest, hbush

CLEAN = """## Größe
let größe = graph {
  ground -B- a  # café
  a : [R]
}
let rest = größe - 1/2 * 3
assert rest <= 0
"""
VALUES = "größe = 1/2\nrest = -1\n"
SAVED = {
    "mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": b"\xff\xfe" + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "latin-1 comment": CLEAN.encode().replace("café".encode(), "café".encode("latin-1")),
}
TYPED = {
    "no final newline": CLEAN.rstrip(),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "book": CLEAN.replace("-", "−").replace("1/2", "½").replace("*", "×").replace("<=", "≤"),
}


class Reading(FolderTest):
    def test_each_gives_the_same_values(self):
        for name, content in {**SAVED, **TYPED}.items():
            with self.subTest(name):
                path = self.write(f"mes données/{name}.hb", content)
                done = hbush("eval", path)
                self.assertEqual((done.stdout, done.stderr, done.returncode), (VALUES, "", 0))
                importer = self.write("importer.hb", f"import “mes données/{name}.hb”\nrest")
                self.assertEqual(hbush("eval", importer).stdout, "-1\n")

    def test_places_are_the_same(self):
        for encoding in ("utf-8-sig", "utf-16"):
            for ending in ("\n", "\r\n", "\r"):
                path = self.write("a.hb", f"↑ + ?{ending}\"𝔾\" + ?".encode(encoding))
                errors = json.loads(hbush("check", "--json", path).stdout)["diagnostics"]
                self.assertEqual([(error["line"], error["column"]) for error in errors], [(1, 5), (2, 7)])

    def test_a_doubtful_character_is_named(self):
        for content, name in [("ω²", "U+00B2"), ("1 — 2", "U+2014"), ("import ‘a.hb’", "U+2018"), ("2 ∗ 3", "U+2217"),
                              ("[ВR]", "U+0412"), (b"let gr\xf6sse = 1", "not UTF-8"), (b"[B] + \xbd", "not UTF-8")]:
            with self.subTest(content):
                done = hbush("eval", self.write("a.hb", content))
                self.assertEqual((done.stdout, done.returncode), ("", 1))
                self.assertIn(name, done.stderr)

    def test_a_path_that_is_not_utf8(self):
        path = self.write("caf\udce9.hb", "[BR]")
        self.assertEqual(json.loads(hbush("eval", "--json", path).stdout)["results"][0]["value"], "1/2")


class Formatting(FolderTest):
    def test_the_encoding_and_line_endings_are_kept(self):
        for name, tidy in SAVED.items():
            with self.subTest(name):
                space = b" \0" if name.startswith("utf-16") else b" "
                path = self.write("a.hb", tidy.replace(space + b"=", space * 3 + b"="))
                self.assertEqual(hbush("fmt", "--check", path).returncode, 1)
                self.assertEqual(hbush("fmt", path).returncode, 0)
                self.assertEqual(path.read_bytes(), tidy)
                self.assertEqual(hbush("fmt", "--check", path).returncode, 0)

    def test_check_changes_nothing(self):
        path = self.write("a.hb", "1+1")
        self.assertEqual(hbush("fmt", "--check", self.folder).stdout, f"{path} is not formatted\n")
        self.assertEqual(path.read_text(), "1+1")

    def test_a_broken_file_is_left_and_the_others_are_done(self):
        broken, sound = self.write("a.hb", "1+[B"), self.write("b.hb", "1+[B]")
        done = hbush("fmt", broken, sound)
        self.assertEqual((done.returncode, broken.read_text(), sound.read_text()), (1, "1+[B", "1 + [B]\n"))
        self.assertIn("unclosed-bracket", done.stderr)
