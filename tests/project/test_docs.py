"""Runs every example in the README and the manual.

A block marked `hb` must pass `hbush check`, and one marked `hb error=CODE` must give that diagnostic. In a `console`
block each `$` line is run in a copy of docs/examples and must print the lines below it, where `...` stands for any.
"""
import json
import os
import re
import shutil
import subprocess

from kit.programs import BUILD, ROOT, FolderTest, hbush

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pattern_for(expected):
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
                   for line in expected.splitlines())


class DocsTest(FolderTest):
    def test_examples(self):
        for page in PAGES:
            examples = shutil.copytree(ROOT / "docs/examples", self.folder / page.stem)
            text = page.read_text()
            for block in BLOCK.finditer(text):
                language, options, body = block.groups()
                with self.subTest(page=page.name, line=text.count("\n", 0, block.start()) + 1):
                    if language == "hb":
                        self.check_source(body, options.partition("error=")[2].strip(), examples)
                    elif language == "console":
                        self.check_session(body, examples)

    def check_source(self, source, code, folder):
        run = hbush("check", "--json", "-", stdin=source, cwd=folder)
        diagnostics = json.loads(run.stdout)["diagnostics"]
        if code:
            self.assertIn(code, [diagnostic["code"] for diagnostic in diagnostics])
        else:
            self.assertEqual((run.returncode, diagnostics), (0, []))

    def check_session(self, session, folder):
        environment = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, _, expected = step.partition("\n")
            printed = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, input="", timeout=120,
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8").stdout
            self.assertTrue(re.fullmatch(pattern_for(expected.rstrip("\n")) + r"\n*", printed),
                            f"$ {command}\n{printed}")

    def test_example_files(self):
        run = hbush("check", ROOT / "docs/examples")
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_links_lead_somewhere(self):
        broken = [f"{page.name}: {target}" for page in PAGES
                  for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text())))
                  if not (page.parent / target).exists()]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text()
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme], [])
