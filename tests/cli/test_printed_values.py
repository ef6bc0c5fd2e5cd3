"""Whatever is printed as a value can be pasted into a file and means the same."""
import json
import random
import unittest

from kit.programs import hbush


class Expressions:
    """Seeded source text for values of every kind."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *makers):
        return self.random.choice(makers)()

    def dyadic(self):
        return f"({self.random.randint(-9, 9)}/{2 ** self.random.randint(0, 3)})"

    def small(self):
        whole = self.random.randint
        return self.pick(lambda: f"(*{whole(0, 5)})", lambda: f"({whole(-3, 3)} * up)",
                         lambda: f"({whole(-3, 3)} * up^{whole(1, 4)})")

    def stem(self, depth=1):
        items = [self.random.choice("BRG") for _ in range(self.random.randint(1, 3))]
        if depth > 0:
            items.insert(self.random.randint(1, len(items)), self.stem(depth - 1))
        return f"[{' '.join(items)}]"

    def short(self, depth=2):
        if depth == 0:
            return self.pick(self.dyadic, self.small, lambda: f"({self.dyadic()} + {self.small()} + {self.small()})")

        def part():
            return self.short(self.random.randint(0, depth - 1))

        def side():
            return ", ".join(part() for _ in range(self.random.randint(1, 2)))

        return self.pick(lambda: f"{{{side()} | {side()}}}", lambda: f"(±{part()})", lambda: f"(-{part()})",
                         lambda: f"({part()} + {self.short(0)})", lambda: f"value({self.stem()})",
                         lambda: f"((*{self.random.randint(1, 4)}) : {part()})")

    def real(self):
        fraction = f"({self.random.randint(-5, 5)}/{self.random.randint(1, 6)})"
        return self.pick(lambda: fraction, lambda: "1", lambda: "(-1)", lambda: f"({fraction} * pi)",
                         lambda: f"({self.dyadic()} + {fraction} * sqrt({self.random.randint(2, 12)}))")

    def number(self, tower=2):
        if tower == 0:
            return self.pick(self.real, self.dyadic)
        terms = (f"{self.real()} * omega^{self.number(self.random.randint(0, tower - 1))}"
                 for _ in range(self.random.randint(1, 3)))
        return f"({' + '.join(terms)})"

    def ordinal(self, tower=2):
        if tower == 0:
            return str(self.random.randint(0, 2))
        return f"({self.random.randint(0, 2)} * omega^{self.ordinal(tower - 1)} + {self.ordinal(0)})"

    def mixed(self):
        parts = [self.number(self.random.randint(0, 1)), self.short(1), f"(*{self.ordinal()})"]
        return " + ".join(self.random.sample(parts, self.random.randint(1, 3)))


class PrintedValues(unittest.TestCase):
    def assert_read_back(self, expressions, printed):
        self.assertEqual(len(printed), len(expressions))
        source = "".join(f"let printed{index} = {text}\nassert printed{index} == ({expression})\n"
                         for index, (expression, text) in enumerate(zip(expressions, printed)))
        result = hbush("check", "-", stdin=source)
        self.assertEqual((result.returncode, result.stderr[:4000]), (0, ""))

    def check_both_notations(self, expressions):
        source = "".join(f"let v{index} = {expression}\n" for index, expression in enumerate(expressions))
        result = hbush("eval", "--json", "-", stdin=source)
        self.assertEqual(result.returncode, 0, result.stdout[-2000:])
        plain = [entry["value"] for entry in json.loads(result.stdout)["results"]]
        self.assertTrue(all(text.isascii() for text in plain))
        self.assert_read_back(expressions, plain)

        result = hbush("eval", "--notation", "book", "--whole", "-", stdin=source)
        self.assertEqual(result.returncode, 0, result.stderr)
        book = [line.partition(" = ")[2] for line in result.stdout.splitlines()]
        self.assertNotEqual(book, plain)
        self.assert_read_back(expressions, book)

    def test_short_games(self):
        maker = Expressions(1)
        self.check_both_notations([maker.short() for _ in range(1500)])

    def test_numbers(self):
        maker = Expressions(2)
        self.check_both_notations([maker.number(index % 3) for index in range(600)])

    def test_sums_of_numbers_games_and_transfinite_nimbers(self):
        maker = Expressions(3)
        self.check_both_notations([maker.mixed() for _ in range(600)])
