"""The files that say what the language means, and what each common mistake must be told."""
import unittest

from kit.programs import ROOT, FolderTest, hbush

CASES = ROOT / "tests/cases/conformance"

# For each line of mistakes.txt: its code, and what its report must hold.
REPORTS = {
    "[BRX]": ("unknown-colour", "`X` is not a colour"),
    "[BR": ("unclosed-bracket", "opened here is not closed"),
    "[+--+]": ("unknown-colour", "`B` for `+` and `R` for `-`"),
    "let half = [BR]; hlaf": ("unknown-name", "did you mean `half`"),
    "BRR": ("unknown-name", "a stalk is written `[BRR]`"),
    "let a = 1; let a = 2": ("duplicate-name", "defined twice", ":1:5"),
    "let a = b; let b = a": ("circular-definition", "defined through itself"),
    "let f(n) = n; f(1, 2)": ("wrong-arity", "`f` takes one argument"),
    "graph { ground -B- a; b -R- c }": ("floating-edge", "b-c has no path to the ground"),
    "graph { 0 -B- 1 }": ("floating-edge", "nothing touches the ground", "called `ground`"),
    "graph { Ground -B- a }": ("floating-edge", "nothing touches the ground", "did you mean `ground`"),
    "graph { ground -- a }": ("missing-colour", "has no colour"),
    "[B^(-1)]": ("invalid-argument", "cannot be negative"),
    "[B^(1/2)]": ("invalid-argument", "must be a whole number"),
    "([B] + [R]) : [B]": ("no-top", "a sum has no top"),
    "1*2": ("ambiguous-star", "`1 * 2`", "`1 + *2`"),
    "up*2": ("ambiguous-star", "`2 * up`", "`up + *2`"),
    "1 *2": ("ambiguous-star", "a product, or a sum with a nimber"),
    "2**3": ("ambiguous-star", "`2^3`"),
    "[BR]^2": ("ambiguous-repeat", "`[(BR)^2]`", "`2 * [BR]`"),
    "-[B] : [R]": ("ambiguous-negation", "which part"),
    "let leg = [BR]; [B leg]": ("ambiguous-letters", "`{leg}`"),
    "graph { for i in 1..3 { ground -B- i } }": ("ambiguous-vertex", "`v[i]`"),
    "{2 | 1 | 0}": ("ambiguous-bars", "which bar is the main one"),
    "let up = 3": ("reserved-name", "`up` is reserved"),
    "[B] : childish([BR])": ("childish-graft", "cannot be set on another"),
    "1/0": ("division-by-zero", "division by zero"),
    "up * up": ("invalid-argument", "a whole number on one side"),
    "*(1/2)": ("invalid-argument", "must be a whole number"),
    "edges(1/2)": ("wrong-type", "a value has no edges", "`stalk(1/2)`"),
    "stalk(up)": ("invalid-argument", "a number or a nimber"),
    "[B] + true": ("wrong-type", "a bool is not a game"),
    "1 < 2 < 3": ("chained-comparison", "do not chain"),
    "assert [BR] == 1/4": ("assertion-failed", "the left side is 1/2"),
    "assert all([B R^n] > 1/8 for n in 1..5)": ("assertion-failed", "fails at n = 3"),
    "atomic_weight([B])": ("invalid-argument", "not all-small"),
    "import \"nowhere.hb\"": ("unreadable-file", "no such file"),
    "let f(n) = f(n + 1); f(0)": ("limit", "too deep", "the limit is"),
    "[B R^(10^30)]": ("limit", "limit on a number's size"),
    "[[B]^omega]": ("endless-play", "play need not end"),
    "graph { ground -B^omega- ground }": ("endless-play", "play need not end"),
    "omega * [B]": ("endless-play", "play need not end"),
    "[(B R^omega)^omega]": ("unsupported", "normal form has no end"),
    "pi * pi": ("unsupported", "rational combination"),
    "2·↑∗": ("ambiguous-multiple", "`2·↑ + ∗`", "`2·(↑∗)`"),
    "*(omega - 1)": ("invalid-argument", "omega - 1 is not an ordinal"),
}


class Conformance(FolderTest):
    def test_every_file_passes(self):
        for path in sorted(CASES.glob("*.hb")):
            with self.subTest(path.name):
                done = hbush("check", path, timeout=600)
                self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_formatting_changes_no_value(self):
        original = (CASES / "language.hb").read_text(encoding="utf-8")
        squeezed = original.replace(" == ", "==").replace(" + ", "  +  ").replace("\n  ", "\n\t")
        formatted = hbush("fmt", "-", stdin=squeezed).stdout
        self.assertEqual(formatted, hbush("fmt", "-", stdin=original).stdout)
        before, after = hbush("eval", "-", stdin=original), hbush("eval", "-", stdin=formatted)
        self.assertEqual((after.returncode, after.stdout), (0, before.stdout))


class Mistakes(unittest.TestCase):
    def test_each_is_told_its_cause(self):
        lines = (CASES / "mistakes.txt").read_text(encoding="utf-8").splitlines()
        for program in (line.split("\t")[0] for line in lines if not line.startswith("#")):
            with self.subTest(program):
                code, *phrases = REPORTS[program]
                done = hbush("check", "-e", program)
                self.assertEqual(done.returncode, 1)
                self.assertTrue(done.stderr.startswith(f"error[{code}]"), done.stderr)
                self.assertEqual(done.stderr.count("error["), 1, done.stderr)
                for phrase in phrases:
                    self.assertIn(phrase, done.stderr)
