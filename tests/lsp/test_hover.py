import base64
import re
import xml.etree.ElementTree

from kit.programs import hbush
from lsp.editing import WIDE, EditorTest


class Hover(EditorTest):
    def hover(self, text):
        self.open(text)
        self.idle()
        self.answer = self.ask("hover")
        return self.answer and self.answer["contents"]["value"]

    def test_a_position_has_everything(self):
        text = self.hover("## A blue edge under a red one.\nlet half = [BR]\n" + WIDE + "ha¦lf")
        self.assertEqual(self.covered(self.answer["range"]), "half")
        for part in ("let half  # position, 2 edges", "A blue edge under a red one.", "`1/2`: Left wins",
                     "Left's best cut: edge 1 leaves `0` and wins.", "Right's best cut: edge 2 leaves `1`."):
            self.assertIn(part, text)
        svg = base64.b64decode(re.search(r"\(data:image/svg\+xml;base64,(.*?)\)", text)[1])
        self.assertTrue(xml.etree.ElementTree.fromstring(svg).tag.endswith("svg"))

    def test_cuts_that_leave_the_same_are_named_together(self):
        self.assertIn("Left's best cuts: edges 1, 2, 3, 4, 5, 6, 7, 8 and 2 more leave `9` and win.",
                      self.hover("let ¦p = 10 * [B]"))

    def test_an_edge_says_what_its_cut_leaves(self):
        self.assertIn("Edge 3, red: cutting it leaves `1/2`, and loses for Right.", self.hover(WIDE + "[BR¦R]"))
        self.assertEqual(self.covered(self.answer["range"]), "R")
        self.assertIn("leaves `0`, and wins for either player", self.hover("graph { ground -gr¦een- a }"))
        self.assertIn("Edge 2, red: cutting it leaves `1`", self.hover("1\nassert [B¦R] + [R] < 0"))
        self.assertIn("leaves `-1`, and wins for Right", self.hover("[R¦G]"))
        self.assertEqual(self.hover("[¦B^3]").count("cutting it leaves"), 3)
        self.assertEqual(self.hover("let f(n) = [¦B^n]"), "A blue edge, which Left may cut.")

    def test_functions_and_their_calls(self):
        text = self.hover("## Grows.\nlet f(n) = [B R^n]\nassert ¦f(2) > 0")
        for part in ("let f(n)", "Grows.", "f(2)  # position, 3 edges", "`1/4`"):
            self.assertIn(part, text)
        self.assertNotIn("Value", self.hover("let f(n) = [B R^n]\nlet g(k) = ¦f(k)"))
        self.assertIn("parameter", self.hover("let f(n) = ¦n"))

    def test_a_built_in_has_its_documentation(self):
        self.assertRegex(self.hover("let f(g) = tempe¦rature(g)"), r"temperature\(g\)  # built in\n```\n\n\w+")

    def test_private_values_lists_and_assertions(self):
        self.assertIn("`1/4`", self.hover("let ¦_p = [BRR]"))
        self.assertIn("[BR]  # 1/2", self.hover("let ¦ps = ([BR], [G])"))
        self.assertIn("holds", self.hover("as¦sert 1 < 2"))

    def test_huge_and_infinite_positions(self):
        self.assertIn("Left wins by cutting edge 1.", self.hover("let ¦p = [G^1000000000]"))
        self.assertIn("`ω`", self.hover("let ¦p = [B^omega]"))

    def test_it_reaches_into_std_and_libraries(self):
        self.assertRegex(self.hover("import std.games\nlet f(n) = ¦tiny(n)"), r"let tiny\(\w+\)\n```\n\n\S+")
        self.assertIn("`tiny`", self.hover("import std.¦games"))
        source = self.write("course.hb", "## The first exercise.\nlet first_one = [BRR]")
        hbush("compile", source, "-o", self.folder / "course.hblib", check=True)
        source.unlink()
        text = self.hover('import "course.hblib" as c\nc.¦first_one')
        for part in ("The first exercise.", "`1/4`", "data:image"):
            self.assertIn(part, text)

    def test_what_users_wrote_stays_text(self):
        text = self.hover('## <img src=x> ![a](b) *c* `d<e>`\nlet ¦s = "`x` [y](z)"')
        self.assertIn(r"\<img src=x\> !\[a\](b) \*c\* `d<e>`", text)
        self.assertIn('`` "`x` [y](z)" ``', text)

    def test_clients_without_pictures_or_markdown(self):
        self.launch().initialize({}, clientInfo={"name": "Neovim"})
        self.assertNotIn("data:image", self.hover("let ¦p = [BR]"))
        self.start({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
        self.assertIn("Value 1/2: Left wins.", self.hover("let ¦p = [BR]"))
        self.assertEqual(self.answer["contents"]["kind"], "plaintext")

    def test_nothing_to_say(self):
        for text in ("¦", "1 # a com¦ment", "graph {\n  # a com¦ment\n}", "1\n¦\n2"):
            self.assertIsNone(self.hover(text), text)
