"""Break levels, each by one wall, pit or lowered ceiling, and count those that get a good fix.

Run `python benchmarks/fixes.py [SIDE_VIEWS [HEIGHT_MAPS [SEED]]]` on the compiled build. It exits
with 1 if a bound is passed. The side views are the generated levels in ../shared/data, and are
left out without them. A fix is good if it passes a new check and changes no more cells than the
damage did. The blocker is well placed if it is within 3 tiles of a cell that was damaged.
"""

import math
import random
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import pygame_loop

from surefoot import COMPILED, Box, Feel, Level, load_level
from surefoot.check import check_level, suggest_fixes

GENERATED = Path(__file__).parents[2] / "shared/data/generated"
NO_ROUTE = ("patternCount-1", "patternCount-3", "patternOccur-7")
MOST_STEPS = 1_000_000
LEAST_SHARE = 0.98
NEAR = 3
TRIES = 6


def wall(rows, x, y, rng):
    """From the route's height, or the ground under it, to well above all that is near."""
    top = max(v for v, row in enumerate(rows) if set(row[max(x - 12, 0) : x + 1]) & set("#-"))
    return {(u, v): "#" for u in range(x, x + rng.randint(1, 2)) for v in range(top + 7)}


def pit(rows, x, y, rng):
    return {(u, v): "." for u in range(x, x + rng.randint(14, 22)) for v in range(len(rows))}


def ceiling(rows, x, y, rng):
    """It comes down to the floor that the route is on, or to one tile above it."""
    rows_above = range(y + rng.randint(0, 1), len(rows))
    return {(u, v): "#" for u in range(x, x + rng.randint(3, 10)) for v in rows_above}


def broken_side_views(rng):
    """Each with its feel, the kind of damage, and the cells that it changed."""
    feel, paths = Feel.load(GENERATED / "surefoot.toml"), sorted(GENERATED.glob("*.txt"))
    paths = [path for path in rng.sample(paths, len(paths)) if path.stem not in NO_ROUTE]
    kinds = cycle((wall, pit, ceiling))
    for path in cycle(paths):
        rows, kind = path.read_text().split()[::-1], next(kinds)
        route = check_level(load_level(path), feel, quick=True).path
        floors = [
            (int(x), int(y)) for x, y, _ in route if y == int(y) and 15 < x < route[-1][0] - 25
        ]
        for x, y in rng.sample(floors, min(TRIES, len(floors))):
            damage = {
                (u, v): new
                for (u, v), new in kind(rows, x, y, rng).items()
                if v < len(rows) and rows[v][u] != new
            }
            drawn = [
                [damage.get((u, v), c) for u, c in enumerate(row)] for v, row in enumerate(rows)
            ]
            level = Level.from_text("\n".join(map("".join, drawn[::-1])))
            if not _is_passable(level, feel):
                yield path.stem, level, feel, kind.__name__, damage
                break


def broken_height_maps(rng):
    """Terraces, cut from edge to edge by a wall or by a moat."""
    for number, kind in enumerate(cycle(("wall", "pit"))):
        feel = Feel.preset("top_down" if number % 5 == 4 else "height_map")
        width, depth, phase = rng.randint(22, 28), rng.randint(6, 12), rng.uniform(0, 6)
        tops = [
            [round(2 + math.sin(x / 4 + phase) + math.sin(z / 3 + 2 * phase)) for x in range(width)]
            for z in range(depth)
        ]
        goal = Box(width - 2, tops[-2][-2], 1, 1, z=depth - 2, role="goal")
        places = {"start": (1.5, tops[1][1], 1.5), "shapes": [goal]}
        first = rng.randint(5, width - 16)
        columns = range(
            first, first + (rng.randint(1, 2) if kind == "wall" else rng.randint(9, 11))
        )
        new = rng.randint(6, 8) if kind == "wall" else None
        damage = {(x, z): new for x in columns for z in range(depth)}
        cut = [[damage.get((x, z), top) for x, top in enumerate(row)] for z, row in enumerate(tops)]
        whole, broken = (Level.from_heights(each, **places) for each in (tops, cut))
        if _is_passable(whole, feel) and not _is_passable(broken, feel):
            yield f"terraces {number}", broken, feel, kind, damage


def _is_passable(level, feel):
    return check_level(level, feel, quick=True).passable


def timed_fixes(level, feel):
    """The fixes, and what they cost in steps of the pygame loop."""
    before = pygame_loop.cpu_seconds(5_000)
    began = time.process_time()
    fixes = suggest_fixes(level, feel)
    seconds = time.process_time() - began
    return fixes, seconds / ((before + pygame_loop.cpu_seconds(5_000)) / 10_000)


def distance_to_damage(level, position, damage):
    x, y, z = position
    v = z if level.is_height_map else y
    return min(math.hypot(max(0, a - x, x - a - 1), max(0, b - v, v - b - 1)) for a, b in damage)


def run(title, cases, most_steps=math.inf):
    """True if the bounds hold."""
    counts, costs = Counter(), []
    for name, level, feel, kind, damage in cases:
        blocker = check_level(level, feel).blocker
        fixes, steps = timed_fixes(level, feel)
        fix = next((each for each in fixes if each.cells), None)
        is_good = fix and len(fix.cells) <= len(damage) and check_level(fix.level, feel).ok
        away = distance_to_damage(level, blocker.position, damage) if blocker else math.inf
        counts.update({kind: 1, "all": 1, "good": int(bool(is_good)), "placed": int(away <= NEAR)})
        counts.update({"both": bool(is_good and away <= NEAR), f"{len(fixes)} fixes": 1})
        costs.append(steps)
        sizes = [len(each.cells) or each.setting for each in fixes]
        print(
            f"{' ' if is_good and away <= NEAR else '!'} {name}, {kind} of {len(damage)} at "
            f"{min(damage)}: {blocker and blocker.description}, {away:.1f} away; {sizes}; "
            f"{steps:,.0f} steps",
            flush=True,
        )
    if costs:
        print(f"{title}: {dict(sorted(counts.items()))}; mean {mean(costs):,.0f} steps", flush=True)
    return not costs or (counts["both"] >= LEAST_SHARE * len(costs) and mean(costs) <= most_steps)


def mends_those_with_no_route():
    feel, all_mended = Feel.load(GENERATED / "surefoot.toml"), True
    for name in NO_ROUTE:
        fixes, steps = timed_fixes(load_level(GENERATED / f"{name}.txt"), feel)
        print(f"{name}: {fixes}; {steps:,.0f} steps", flush=True)
        all_mended = all_mended and bool(fixes)
    return all_mended


def main(side_views=100, height_maps=20, seed=0):
    print("Compiled" if COMPILED else "Uncompiled")
    passed = [run("Height maps", islice(broken_height_maps(random.Random(seed)), height_maps))]
    if GENERATED.exists() and side_views:
        cases = islice(broken_side_views(random.Random(seed)), side_views)
        passed.append(run("Side views", cases, MOST_STEPS))
        passed.append(mends_those_with_no_route())
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
