"""The benchmark's tables. Each function in GROUPS measures and prints one."""
import json
import os
import statistics
import subprocess
import sys
from fractions import Fraction
from typing import Callable

from harness import BENCH, GRAPHS, Bench, Run, duration, heading, row

HOPELESS = GRAPHS / "hopeless.hb"
FIBONACCI_TREE = """let tree(k) = if k < 2 then [] else [G] : tree(k - 1) + (if k > 2 then [G] : tree(k - 2) else [])
winning_moves(tree(1000), Left)
"""


def graphs(*patterns: str) -> list[tuple[str, str]]:
    return [(path.stem, path.read_text()) for pattern in patterns for path in sorted(GRAPHS.glob(f"{pattern}.hb"))]


def yardstick(bench: Bench) -> None:
    heading("graph", "value", "`hbush eval`", "`yardstick window`", "times faster")
    ratios = []
    for name, source in graphs("blue-red-24-*", "blue-red-28-*", "bed"):
        run, value, shown = bench.solve(name, source)
        plain = bench.once("yardstick", "window", stdin=GRAPHS / f"{name}.hb", limit=600)
        bench.require(name, plain.status == 0 and plain.output.split()[0] == value)
        row(name, shown, run.time(), plain.time(), f"{plain.seconds / run.seconds:.1f}")
        if name != "bed":
            ratios.append(plain.seconds / run.seconds)
    mean = statistics.geometric_mean(ratios)
    row("geometric mean, bed aside", "", "", "", f"{mean:.1f} ({bench.target('yardstick', 'target 10', mean >= 10)})")


def graph_table(bench: Bench, targets: dict[str, float | None]) -> None:
    heading("graph", "value", "time", "memory", "target")
    for pattern, seconds in targets.items():
        for name, source in graphs(pattern):
            run, _, shown = bench.solve(name, source)
            row(name, shown, run.time(), run.memory(), bench.within(name, run, seconds) if seconds else "")


def blue_red(bench: Bench) -> None:
    graph_table(bench, {"bed": 0.1, "blue-red-32-*": 20, "blue-red-40-*": None})


def colours(bench: Bench) -> None:
    graph_table(bench, {"colours-24-*": 0.5, "jungle-15-*": 0.3, "jungle-18-*": None, "jungle-24-*": None})


def fresh(bench: Bench) -> None:
    heading("`graphs.py`, seeds 101 to 120", "solved", "median", "slowest", "target")
    for kind, size, seconds in (("blue-red", 28, 20), ("blue-red", 32, 20), ("colours", 24, 0.5), ("jungle", 15, 0.3)):
        name = f"{kind} {size}"
        runs = [bench.solve(name, bench.generate("graphs.py", kind, size, seed))[0] for seed in range(101, 121)]
        slowest = max(runs, key=lambda run: run.seconds)
        solved = f"{sum(run.status == 0 for run in runs)} of {len(runs)}"
        median = duration(statistics.median(run.seconds for run in runs))
        row(name, solved, median, slowest.time(), bench.within(name, slowest, seconds))


def threads(bench: Bench) -> None:
    heading("graph", "one thread", "every core", "times faster")
    for name, source in graphs("blue-red-32-1", "blue-red-40-1"):
        alone, value, _ = bench.solve(name, source, "--threads", 1)
        together, same, _ = bench.solve(name, source)
        bench.require(name, value is None or same is None or value == same)
        row(name, alone.time(), together.time(), f"{alone.seconds / together.seconds:.1f}")


def large(bench: Bench) -> None:
    heading("`generate.py`", "time", "memory", "target", "at a tenth of the size", "ratio")
    for kind, size, seconds, megabytes in (("green", 10**6, 2, 500), ("tree", 10**6, 2, 500), ("stalk", 10**6, 1, None),
                                           ("village", 20_000, 1, None)):
        name = f"{kind} {size}"
        run, tenth = (bench.solve(name, bench.generate("generate.py", kind, edges))[0] for edges in (size, size // 10))
        ratio = run.seconds / tenth.seconds
        row(name, run.time(), run.memory(), bench.within(name, run, seconds, megabytes), tenth.time(),
            f"{ratio:.1f} ({bench.target(f'{name}, scaling', 'at most 15', ratio <= 15)})")


def questions(bench: Bench) -> None:
    heading("question", "time", "target")
    run = bench.hbush("eval", "-e", "[BR]")
    bench.require("start", "1/2" in run.output)
    row("`hbush eval -e '[BR]'`", run.time(), bench.within("start", run, 0.01))
    garden = "sum([G^n [B]^n] for n in 1..21) + sum([G^(n + 1) [R]^n] for n in 1..19)"
    hidden = HOPELESS.read_text().replace("let p", "let _p")
    for name, source, answer in (("`outcome` of 40 flowers, Left two ahead", f"outcome({garden})", "Left"),
                                 ("`p - p == 0` for hopeless.hb", f"{hidden}\n_p - _p == 0", "true")):
        run, value, _ = bench.solve(name, source)
        bench.require(name, value == answer)
        row(name, run.time(), bench.within(name, run, 0.1))


def edge_count_bounds(source: str) -> tuple[int, int]:
    """Each side's edges that reach the ground in its own colour, less all the edges of the other."""
    edges = [line.split() for line in source.splitlines() if " -" in line]

    def margin(colour: str) -> int:
        own = [{u, v} for u, shown, v in edges if colour in shown]
        safe = {"ground"}
        for _ in own:
            safe = safe.union(*(ends for ends in own if ends & safe))
        return sum(ends <= safe for ends in own) - (len(edges) - len(own))

    return margin("B"), -margin("R")


def anytime(bench: Bench) -> None:
    heading("`hbush eval hopeless.hb`", "proved", "time", "memory", "target")
    floor, ceiling = edge_count_bounds(HOPELESS.read_text())
    for options, seconds, megabytes in (("--timeout 1", 2, None), ("--timeout 30 --memory 200", 31, 300)):
        run = bench.once("hbush", "eval", "--json", *options.split(), HOPELESS)
        if bench.require(options, run.status == 3):
            lower, upper = (Fraction(run.results()[0][end]) for end in ("lower", "upper"))
            bench.require(options, floor <= lower <= upper <= ceiling)
            row(f"`{options}`", f"between {lower} and {upper}", run.time(), run.memory(),
                bench.within(options, run, seconds, megabytes, status=3))


def task_row(bench: Bench, name: str, run: Run, right: bool, seconds: float, megabytes: int | None = None) -> None:
    bench.require(name, right)
    row(name, run.time(), run.memory(), bench.within(name, run, seconds, megabytes))


def moves(bench: Bench) -> None:
    heading("task", "time", "memory", "target")
    position, _, value = bench.generate("generate.py", "tree", 100_000).partition("\nassert big == ")
    run = bench.hbush("moves", "--json", bench.write("tree.hb", position))
    listed = json.loads(run.output) if run.status == 0 else {"value": None}
    right = listed["value"] == value.strip() and len(listed["moves"]) == 100_000
    task_row(bench, "`hbush moves --json`, a tree of 100,000 edges", run, right, 5)
    run, count, _ = bench.solve("winning_moves", FIBONACCI_TREE)
    task_row(bench, "`winning_moves`, the Fibonacci tree of depth 1000", run, count is not None, 2)


def libraries(bench: Bench) -> None:
    heading("the atlas of three-colour graphs of up to 6 edges", "time", "memory", "target")
    source = bench.write("atlas.hb", 'let atlas = (p for n in 1..6 for p in graphs(n, "BRG"))\n')
    run = bench.once("hbush", "compile", source, "-o", "atlas.hblib")
    task_row(bench, "`hbush compile`", run, run.status == 0, 60, 1024)
    run = bench.hbush("find", "--json", "atlas.hblib", "--value", "up", "--limit", 1)
    right = len(run.results()) == 1 and bench.holds("find", f"assert ({run.results()[0]['source']}) == up")
    task_row(bench, "`hbush find --value up --limit 1`", run, right, 0.05)
    run, size, _ = bench.solve("import", 'import "atlas.hblib"\nedges(atlas[len(atlas)])')
    task_row(bench, "importing it and reading its last position", run, size == "6", 0.05)


def editor(bench: Bench) -> None:
    print(flush=True)
    process = subprocess.run([sys.executable, "-B", str(BENCH / "editor_latency.py")], check=False,
                             env={**os.environ, "HBUSH_BUILD": str(bench.build)})
    bench.require("editor", process.returncode == 0)


def inner(bench: Bench) -> None:
    heading("inner loop", "time")
    run = bench.once("inner_loops", "--benchmark_format=json")
    if bench.require("inner", run.status == 0):
        for loop in json.loads(run.output)["benchmarks"]:
            row(f"`{loop['name']}`", f"{loop['cpu_time']:,.1f} {loop['time_unit'].replace('us', 'µs')}")


GROUPS: dict[str, Callable[[Bench], None]] = {
    group.__name__.replace("_", "-"): group
    for group in (yardstick, blue_red, colours, fresh, threads, large, questions, anytime, moves, libraries, editor,
                  inner)
}
