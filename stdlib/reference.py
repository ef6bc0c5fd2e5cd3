#!/usr/bin/env python3
"""Writes docs/stdlib.md from the notes in the standard library's modules."""
import dataclasses
import itertools
import pathlib
import re

FOLDER = pathlib.Path(__file__).resolve().parent
PAGE = FOLDER.parent / "docs" / "stdlib.md"
LET = re.compile(r"^((?:##.*\n)*)let ((?!_)\w+)(\([^)]*\))?", re.MULTILINE)
OPENING = """\
<!-- stdlib/reference.py writes this page from the notes in stdlib/*.hb. Edit those, and run it. -->
# The standard library

The modules are built into `hbush` and `hbush-lsp`. Importing one solves nothing, and your own names come before its
names. Each module's source holds assertions for what its notes claim, and the tests check them.

```hb
import std.graphs
import std.flowers as f

assert ladder([G], [G], 5) == *
assert outcome(f.flower(3, 1) + f.flower(2, 2)) == Left
```
"""


@dataclasses.dataclass
class Export:
    name: str
    parameters: str
    note: list[str]


@dataclasses.dataclass
class Module:
    name: str
    introduction: list[str]
    exports: list[Export]


def comment_text(lines: list[str]) -> list[str]:
    return [line.lstrip("#").strip() for line in lines]


def read_module(path: pathlib.Path) -> Module:
    text = path.read_text(encoding="utf-8")
    opening = itertools.takewhile(lambda line: line == "#" or line.startswith("# "), text.splitlines())
    exports = [Export(name, parameters, comment_text(note.splitlines())) for note, name, parameters in LET.findall(text)]
    return Module(path.stem, comment_text(list(opening)), exports)


def modules() -> list[Module]:
    return [read_module(path) for path in sorted(FOLDER.glob("*.hb"))]


def section(module: Module) -> str:
    lines = [f"## std.{module.name}", "", *module.introduction, ""]
    for export in module.exports:
        lines.append(f"- **`{export.name}{export.parameters}`**")
        lines.extend(f"  {line}".rstrip() for line in export.note)
    return "\n".join([*lines, "", f"Source: [stdlib/{module.name}.hb](../stdlib/{module.name}.hb)", ""])


def page() -> str:
    contents = ["| module | names |", "|---|---|"]
    for module in modules():
        names = ", ".join(f"`{export.name}`" for export in module.exports)
        contents.append(f"| [std.{module.name}](#std{module.name}) | {names} |")
    return "\n".join([OPENING, *contents, "", *map(section, modules())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
