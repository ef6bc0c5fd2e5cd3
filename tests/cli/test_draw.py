import xml.etree.ElementTree as xml

from kit.programs import FolderTest, hbush


def texts(svg):
    return [(node.text, "font-weight" in node.attrib) for node in xml.fromstring(svg).findall(".//{*}text")]


class DrawTest(FolderTest):
    def draw(self, source, *options):
        drawn = hbush("draw", "-e", source, *options)
        self.assertEqual((drawn.returncode, drawn.stderr), (0, ""))
        return drawn.stdout

    def test_the_extension_chooses_the_format(self):
        for name, sign in ("a.svg", "<svg"), ("a.TEX", "\\begin{tikzpicture}"), ("a.dot", "graph hackenbush {"):
            self.assertEqual(self.draw("[BR]", "-o", self.folder / name), "")
            self.assertIn(sign, (self.folder / name).read_text())
        self.assertIn("tikzpicture", self.draw("[BR]", "--format", "tex"))

    def test_an_unknown_extension_is_a_wrong_call(self):
        drawn = hbush("draw", "-e", "[BR]", "-o", self.folder / "a.png")
        self.assertEqual(drawn.returncode, 2)
        self.assertIn(".svg, .tex or .dot", drawn.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_labels_give_the_value_after_each_cut_and_pick_out_winners(self):
        self.assertEqual(texts(self.draw("[BRB]", "--label", "values")), [("0", True), ("1", False), ("1/2", True)])

    def test_edges_keep_their_numbers_after_a_cut(self):
        self.assertEqual([text for text, _ in texts(self.draw("cut([BR] + [GG], 2)", "--label", "numbers"))],
                         ["1", "3", "4"])

    def test_mono_has_only_greys(self):
        colours = {value for node in xml.fromstring(self.draw("[BRG]", "--mono", "--label", "values")).iter()
                   for value in node.attrib.values() if value.startswith("#")}
        self.assertTrue(colours)
        self.assertEqual([colour for colour in colours if not colour[1:3] == colour[3:5] == colour[5:]], [])

    def test_all_draws_each_position_above_its_name(self):
        svg = self.draw("let a = [B]; let n = 3; if n < 4 then [G] else []; let _hidden = [R]", "--all")
        self.assertEqual([text for text, _ in texts(svg)], ["a", "if n < 4 then [G] else []"])

    def test_a_huge_run_is_elided_and_still_labelled(self):
        labels = texts(self.draw("[G^1000000000]", "--label", "values"))
        self.assertIn(("×1000000000", False), labels)
        self.assertIn(("∗999999999", False), labels)

    def test_the_empty_position_is_the_bare_ground(self):
        self.assertEqual(xml.fromstring(self.draw("[]")).findall(".//{*}circle"), [])

    def test_a_position_too_large_says_so_and_costs_no_other_its_picture(self):
        source = "let t(n) = if n == 0 then [] else [B] : (2 * t(n - 1))\nlet small = [B]\nlet large = t(60)"
        alone = hbush("draw", "-e", source)
        self.assertEqual((alone.returncode, alone.stdout), (1, ""))
        self.assertIn("too large to draw", alone.stderr)
        together = hbush("draw", "-e", source, "--all")
        self.assertEqual(together.returncode, 1)
        self.assertIn("`large` is left out", together.stderr)
        self.assertEqual(texts(together.stdout), [("small", False)])
