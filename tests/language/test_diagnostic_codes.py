"""docs/diagnostics.md lists exactly the codes that the source can give, each with an example."""
import re
import unittest

from kit.programs import ROOT

# A code is given to a field of that name, or is the first thing in an error's brackets.
CODE_IN_SOURCE = re.compile(r'(?:\bcode(?: =|",) |(?:Failure|Complaint|Problem)(?: \w+)?[({]\s*)"([a-z][a-z-]+)"'
                            r'|[({]\s*"([a-z]+(?:-[a-z]+)+)",\s*(?:"[^"]* |fmt::format)')
WITHOUT_EXAMPLE = {"internal-error"}
# The library reader catches it, and says `bad-library`.
NEVER_SHOWN = {"damaged-library"}


def source_text():
    return "\n".join(path.read_text() for folder in ("grammar", "compiler", "lsp")
                     for path in sorted((ROOT / folder).rglob("*.[ch]pp")))


def documented():
    sections = re.split(r"^### `([a-z-]+)`$", (ROOT / "docs/diagnostics.md").read_text(), flags=re.MULTILINE)
    return dict(zip(sections[1::2], sections[2::2]))


class DiagnosticCodesTest(unittest.TestCase):
    def test_every_code_is_documented(self):
        codes = {"".join(groups) for groups in CODE_IN_SOURCE.findall(source_text())}
        self.assertLessEqual({"syntax", "limit", "floating-edge", "not-a-value", "bad-shards"}, codes)
        self.assertEqual(codes - set(documented()) - NEVER_SHOWN, set())

    def test_every_documented_code_exists(self):
        source = source_text()
        self.assertEqual([code for code in documented() if f'"{code}"' not in source], [])

    def test_every_code_has_an_example_that_gives_it(self):
        for code, section in documented().items():
            if code not in WITHOUT_EXAMPLE:
                self.assertRegex(section, rf"```hb (error|warning)={code}\n|```console\n\$ .*\n(\w+\[)?{code}\b")
