"""The commands that docs/gallery.md shows."""
import re
import shlex

from kit.programs import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def gallery_commands() -> list[tuple[list[str], str]]:
    """Each command's arguments without its `-o`, and the file that it writes, relative to EXAMPLES."""
    page = (ROOT / "docs" / "gallery.md").read_text(encoding="utf-8")
    return [(shlex.split(call), output) for call, output in re.findall(r"^hbush (draw .*) -o (\S+)$", page, re.M)]
