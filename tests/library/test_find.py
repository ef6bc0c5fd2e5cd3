"""hbush find."""
from library.libraries import LibraryTest, query


class FindTest(LibraryTest):
    def setUp(self):
        super().setUp()
        self.compile('let endless = [(GG)^omega]\nlet vast = [G^(2^70)]\nlet three = graphs(3, "BRG")\n'
                     'let two = graphs(2, "BRG")\nlet blue = [B]\nlet _hidden = [G]')

    def test_the_smallest_position_of_a_value_can_be_pasted(self):
        (line,) = self.run_here("find", "lib.hblib", "--value", "↑", "--limit", 1).stdout.splitlines()
        self.assertIn("3 edges", line)
        self.assertEqual(self.values(line), ["up"])

    def test_results_are_whole_and_smallest_first(self):
        found = self.found()
        self.assertEqual([match["edges"] for match in found], [1] + [2] * 45 + [3] * 399 + [str(2**70), "omega"])
        self.assertEqual(self.values("\n".join(match["source"] for match in found)), [match["value"] for match in found])
        names = "\n".join(match["name"] for match in found)
        self.assertEqual(self.values('import "lib.hb"\n' + names), [match["value"] for match in found])

    def test_each_filter_agrees_with_a_scan(self):
        everything = self.found()
        for options, wanted in (
                (("--value", "-1/2"), lambda match: match["value"] == "-1/2"),
                (("--value", "{0, * | 0}"), lambda match: match["value"] == "up + *"),
                (("--value", "[GG] + [G]"), lambda match: match["value"] == "*3"),
                (("--value", "*omega"), lambda match: match["name"] == "endless"),
                (("--outcome", "Second"), lambda match: match["outcome"] == "Second"),
                (("--outcome", "left", "--max-edges", 2), lambda match: match["outcome"] == "Left" and match["edges"] < 3)):
            with self.subTest(options):
                self.assertTrue(any(map(wanted, everything)))
                self.assertEqual(self.found(*options), list(filter(wanted, everything)))
        self.assertEqual(self.found("--limit", 7), everything[:7])
        for options in (("--value", "1000"), ("--value", "1", "--outcome", "Right"), ("--limit", 0), ("--max-edges", 0)):
            self.assertEqual(self.found(*options), [])

    def test_sqlite_sees_the_same_catalogue(self):
        rows = query(self.folder / "lib.hblib", "SELECT value, outcome, source FROM catalogue")
        self.assertCountEqual(rows, [(match["value"], match["outcome"], match["source"]) for match in self.found()])

    def test_bad_questions_are_refused(self):
        for value in ("1 +", "(1, 2)", "nowhere", "1/0", ""):
            self.run_here("find", "lib.hblib", "--value", value, status=1)
        self.run_here("find", "lib.hblib", "--outcome", "Draw", status=2)
        self.run_here("find", "absent.hblib", status=2)
