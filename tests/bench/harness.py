"""Times whole processes, checks their values, and prints Markdown tables."""
import json
import os
import pathlib
import signal
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from typing import Any

BENCH = pathlib.Path(__file__).resolve().parent
WORKLOADS = BENCH / "workloads"
GRAPHS = WORKLOADS / "graphs"
LONG_RUN_SECONDS = 1.0


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    status: int | None  # None if it had to be stopped.
    output: str

    def results(self) -> list[dict[str, Any]]:
        """What `--json` printed, if anything."""
        return list(json.loads(self.output)["results"]) if self.status in (0, 3) else []

    def time(self) -> str:
        return duration(self.seconds)

    def memory(self) -> str:
        return f"{self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|", flush=True)


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def brief(value: str) -> str:
    return f"`{value}`" if len(value) <= 24 else f"{len(value):,} characters"


class Bench:
    def __init__(self, build: pathlib.Path, scratch: pathlib.Path, repeats: int, patience: float) -> None:
        self.build = build
        self.scratch = scratch
        self.repeats = repeats
        self.patience = patience
        self.faults: list[str] = []
        self.misses: list[str] = []

    def once(self, program: str, *arguments: object, stdin: pathlib.Path | None = None, limit: float = 0) -> Run:
        """GNU time reports the peak memory, as a child of Python would be charged with Python's own."""
        peak, output = self.scratch / "peak", self.scratch / "output"
        command = ["time", "-q", "-f", "%M", "-o", str(peak), str(self.build / program), *map(str, arguments)]
        with open(stdin or os.devnull, "rb") as source, open(output, "wb") as sink:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.PIPE, cwd=self.scratch,
                                       start_new_session=True)
            try:
                errors = process.communicate(timeout=limit or 2 * self.patience + 120)[1]
            except subprocess.TimeoutExpired:
                return Run(time.perf_counter() - started, 0, None, "")
            finally:
                seconds = time.perf_counter() - started
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
        if process.returncode not in (0, 3):
            print(errors.decode(errors="replace")[:1000], file=sys.stderr)
        return Run(seconds, int(peak.read_text()) / 1024, process.returncode, output.read_text(encoding="utf-8"))

    def hbush(self, *arguments: object) -> Run:
        """The median time and the largest memory of several runs, or of one if it is long."""
        runs = [self.once("hbush", *arguments)]
        while len(runs) < self.repeats and runs[-1].seconds < LONG_RUN_SECONDS and runs[-1].status == 0:
            runs.append(self.once("hbush", *arguments))
        return replace(runs[-1], seconds=statistics.median(run.seconds for run in runs),
                       megabytes=max(run.megabytes for run in runs))

    def write(self, name: str, text: str) -> pathlib.Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path

    def generate(self, script: str, *arguments: object) -> str:
        command = [sys.executable, "-B", str(WORKLOADS / script), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def solve(self, name: str, source: str, *options: object) -> tuple[Run, str | None, str]:
        """Times a position without its assertion, which is then put to the printed value alone.
        Gives the run, the value if it was found, and a cell that shows the value or its bounds."""
        position, _, claim = source.partition("\nassert ")
        run = self.hbush("eval", "--json", "--timeout", self.patience, *options, self.write("timed.hb", position))
        if not self.require(name, bool(run.results())):
            return run, None, "failed"
        result = run.results()[0]
        if not result["exact"]:
            bounded = result.get("lower") is not None
            return run, None, f"between {result['lower']} and {result['upper']}" if bounded else "unfinished"
        value = result["value"]
        right = not claim or self.holds(name, f"let {result['name']} = {value}\nassert {claim}")
        return run, value, brief(value) if right else "WRONG"

    def holds(self, name: str, source: str) -> bool:
        return self.require(name, self.once("hbush", "check", self.write("claim.hb", source)).status == 0)

    def require(self, name: str, right: bool) -> bool:
        """Records a failed run or a wrong answer."""
        if not right:
            self.faults.append(name)
        return right

    def target(self, name: str, text: str, met: bool) -> str:
        if not met:
            self.misses.append(name)
        return text if met else f"{text}: **missed**"

    def within(self, name: str, run: Run, seconds: float, megabytes: int | None = None, status: int = 0) -> str:
        text = f"{seconds:g} s" if seconds >= 0.1 else f"{seconds * 1000:g} ms"
        text += f", {megabytes} MB" if megabytes else ""
        fits = megabytes is None or run.megabytes <= megabytes
        return self.target(name, text, run.status == status and run.seconds <= seconds and fits)
