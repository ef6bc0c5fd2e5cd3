"""The standard library: its claims hold, its names are documented, and it is inside the program."""
import collections
import json
import runpy

from kit.programs import ROOT, FolderTest, hbush

REFERENCE = runpy.run_path(str(ROOT / "stdlib" / "reference.py"))
MODULES = REFERENCE["modules"]()


class StandardLibraryTest(FolderTest):
    def test_every_claim_holds(self):
        checked = hbush("check", ROOT / "stdlib")
        self.assertEqual((checked.returncode, checked.stderr), (0, ""))

    def test_every_name_has_a_note(self):
        for module in MODULES:
            self.assertTrue(module.introduction and module.exports, module.name)
            self.assertEqual([export.name for export in module.exports if not export.note], [])

    def test_no_two_modules_share_a_name(self):
        counts = collections.Counter(export.name for module in MODULES for export in module.exports)
        self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_the_reference_page_is_current(self):
        self.assertEqual(REFERENCE["PAGE"].read_text(encoding="utf-8"), REFERENCE["page"](), "run stdlib/reference.py")

    def test_every_module_imports_anywhere_and_shows_nothing(self):
        imports = "".join(f"import std.{module.name}\n" for module in MODULES)
        shown = hbush("eval", "--json", "-e", imports + "nim((1, 2)) + wheel([G], [G], 4)", cwd=self.folder)
        self.assertEqual([result["value"] for result in json.loads(shown.stdout)["results"]], ["*3"])
