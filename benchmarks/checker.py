"""What a check costs: against the pygame loop, in memory, and as a level grows.

Run `python benchmarks/checker.py` on the compiled build. It exits with 1 if a bound is passed.
Where ../shared/data has them it checks Mario 1-1, and 90 levels from nine generators. Without
them, a level of the same kind stands in for the first, and the rest are left out.
"""

import math
import random
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import mean

import pygame_loop

from surefoot import COMPILED, Box, Feel, Level, load_level
from surefoot.check import check_level

DATA = Path(__file__).parents[2] / "shared/data"
MARIO = DATA / "levels/vglc/Super Mario Bros/Processed/mario-1-1.txt"
GENERATED = DATA / "generated"
FEEL = Feel(width=0.75, height=0.875, run_speed=10, jump_height=4.4, time_to_apex=0.42)
MOST_STEPS = 50_000
MOST_QUICK_STEPS = 8_000
MOST_HEIGHT_MAP_STEPS = 500_000
GENERATED_PASSABLE = 87
MOST_MEGABYTES = 300
MOST_GROWTH = 12
ROUNDS = 3


def generated_rows(width=202, height=14):
    """Ground with pits, pipes and floating bricks."""
    rng = random.Random(1)
    cells = [["X" if y == 0 else "-" for _ in range(width)] for y in range(height)]
    for left in range(10, width - 10, 8):
        kind = rng.choice(["pit", "pipe", "bricks"])
        for x in range(left, left + (4 if kind == "bricks" else 2)):
            for y in {"pit": [0], "pipe": range(1, 2 + left % 3), "bricks": [4]}[kind]:
                cells[y][x] = "-" if kind == "pit" else "X"
    return ["".join(row) for row in reversed(cells)]


def level_of(rows, repeats):
    text = "\n".join(row * repeats for row in rows)
    return Level.from_text(text, {"solid": "XSQ?<>[]"}, start=(2.5, 1))


def hills(tower=None):
    """64 x 64 terraces, with the goal across from the start: on the ground, or on a tower."""

    def height(x, z):
        waves = 1.5 * math.sin(x / 5 + 0.8) + 1.5 * math.sin(z / 6 + 5.1)
        return max(0, round(2 + waves + math.sin((x + z) / 4 + 4.6)))

    tops = [[height(x, z) for x in range(64)] for z in range(64)]
    tops[60][60] = tower or tops[60][60]
    goal = Box(60, tops[60][60], 1, 1, z=60, role="goal")
    return Level.from_heights(tops, start=(0.5, tops[0][0], 0.5), shapes=[goal])


def timed(level, feel, **options):
    """A report, its CPU seconds, and those of a pygame-loop step just before and after it."""
    before = pygame_loop.cpu_seconds(5_000)
    began = time.process_time()
    report = check_level(level, feel, **options)
    seconds = time.process_time() - began
    return report, seconds, (before + pygame_loop.cpu_seconds(5_000)) / 10_000


def least_steps(verdict, level, feel, **options):
    runs = [timed(level, feel, **options) for _ in range(ROUNDS)]
    assert all(report.verdict == verdict and report.exhausted for report, _, _ in runs), runs[0]
    return min(seconds for _, seconds, _ in runs) / min(step for _, _, step in runs)


def megabytes(level, feel, **options):
    tracemalloc.start()
    check_level(level, feel, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def mario_figures():
    rows = MARIO.read_text().split() if MARIO.exists() else generated_rows()
    short, long = level_of(rows, 1), level_of(rows, 10)
    once, ten_times = (least_steps("passable", each, FEEL, goal="right") for each in (short, long))
    yield "pygame-loop steps", once, MOST_STEPS
    yield "MB allocated at the peak", megabytes(short, FEEL, goal="right"), MOST_MEGABYTES
    yield "times the time, ten times as long", ten_times / once, MOST_GROWTH


def generated_figures():
    feel = Feel.load(GENERATED / "surefoot.toml")
    levels = [load_level(path) for path in sorted(GENERATED.glob("*.txt"))]
    for name, quick, most in (("full", False, MOST_STEPS), ("quick", True, MOST_QUICK_STEPS)):
        costs = []
        for level in levels:
            report, seconds, step = timed(level, feel, quick=quick)
            costs += [seconds / step] if report.passable else []
        yield f"steps for a {name} check, the mean of {len(costs)} passable", mean(costs), most
        yield f"of the {GENERATED_PASSABLE} passable lost", GENERATED_PASSABLE - len(costs), 0


def height_map_figures():
    feel = Feel.preset("height_map")
    for where, verdict, level in (("in", "passable", hills()), ("out of", "no_route", hills(12))):
        yield f"steps, goal {where} reach", least_steps(verdict, level, feel), MOST_HEIGHT_MAP_STEPS
    yield "MB allocated at the peak", megabytes(hills(), feel), MOST_MEGABYTES


def main():
    print("Compiled" if COMPILED else "Uncompiled")
    groups = {
        "Mario 1-1" if MARIO.exists() else "A level like Mario's": mario_figures(),
        "A height map of 64 x 64": height_map_figures(),
    }
    if GENERATED.exists():
        groups["Generated levels"] = generated_figures()
    has_failed = False
    for name, figures in groups.items():
        print(name)
        for what, figure, bound in figures:
            print(f"  {figure:10,.1f} {what} (at most {bound:,})", flush=True)
            has_failed = has_failed or figure > bound
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
