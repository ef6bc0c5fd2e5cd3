"""Runs the built programs as a user would."""
import os
import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("HBUSH_BUILD", ROOT / "build")).resolve()
HBUSH = str(BUILD / "hbush")
HBUSH_LSP = str(BUILD / "hbush-lsp")


def hbush(*arguments, stdin="", timeout=120, **options):
    """The finished process, with its output as text."""
    return subprocess.run([HBUSH, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8",
                          timeout=timeout, **options)


class FolderTest(unittest.TestCase):
    """A test with an empty folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
