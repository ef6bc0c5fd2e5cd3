import unittest

from kit.programs import hbush
from picture.gallery import EXAMPLES, gallery_commands


class GalleryTest(unittest.TestCase):
    def test_each_picture_is_what_its_command_draws(self):
        commands = gallery_commands()
        self.assertGreaterEqual(len(commands), 8)
        for arguments, output in commands:
            with self.subTest(output):
                drawn = hbush(*arguments, cwd=EXAMPLES)
                self.assertEqual(drawn.returncode, 0, drawn.stderr)
                self.assertTrue(drawn.stdout == (EXAMPLES / output).read_text(encoding="utf-8"),
                                "out of date: run its command from docs/gallery.md, and look at the result")
