"""Runs hbush on a pseudo-terminal."""
import os
import pty
import select
import signal
import time

from kit.programs import HBUSH


class Terminal:
    def __init__(self, test, *arguments, **environment):
        self.process, self.master = pty.fork()
        if self.process == 0:
            inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
            os.execve(HBUSH, [HBUSH, *map(str, arguments)],
                      {**inherited, "TERM": "xterm", "LC_ALL": "C.UTF-8", **environment})
        self.unread = b""
        self.status = None
        test.addCleanup(self.close)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def _read_more(self, deadline):
        if not select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0]:
            raise AssertionError(f"the terminal fell silent after {self.unread!r}")
        try:
            more = os.read(self.master, 65536)
        except OSError:
            more = b""
        self.unread += more
        return bool(more)

    def expect(self, text):
        """Waits for text, and returns what came up to its end."""
        deadline = time.monotonic() + 60
        while text.encode() not in self.unread:
            if not self._read_more(deadline):
                raise AssertionError(f"expected {text!r} in {self.unread!r}")
        before, found, self.unread = self.unread.partition(text.encode())
        return (before + found).decode()

    def finish(self):
        """Waits for the end, and returns the rest of the output. The exit code is then in `status`."""
        deadline = time.monotonic() + 60
        while self._read_more(deadline):
            pass
        self.status = os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])
        return self.unread.decode()

    def close(self):
        if self.status is None:
            os.kill(self.process, signal.SIGKILL)
            os.waitpid(self.process, 0)
        os.close(self.master)
