"""Whether windows mean what a player feels: play the easy moves with 35 ms of noise on each input.

Run `python benchmarks/windows.py [LEVELS]` compiled, for that many levels of each kind.
It prints how many of the moves that are reported at 300 ms or more work 9 times in 10.
"""

import random
import sys
from pathlib import Path

from surefoot import Box, Feel, Level, Route, load_level
from surefoot.check import check_level

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from check.brute_force import random_drawing  # noqa: E402
from check.shaky_player import ShakyPlayer  # noqa: E402

GENERATED = ROOT.parent / "shared/data/generated"
TRIES = 100


def generated(count):
    paths = sorted(GENERATED.glob("*.txt"))
    for path in random.Random(0).sample(paths, min(count, len(paths))):
        yield check_level(load_level(path), Feel.load(GENERATED / "surefoot.toml"))


def side_views(count):
    for seed in range(count):
        yield check_level(Level.from_text(random_drawing(seed)))


def ferries(count):
    """A ferry over a pit, and then a crusher."""
    for rng in map(random.Random, range(count)):
        trip = Route([(7, 0)], speed=rng.uniform(2, 5), phase=rng.random())
        stroke = Route([(0, 4)], speed=rng.uniform(2, 5), phase=rng.random())
        shapes = [
            Box(4, 0, rng.randint(2, 3), 1, route=trip),
            Box(18, 1, 1, 3, role="hazard", route=stroke),
        ]
        text = "P.....................G\n####..........#########"
        yield check_level(Level.from_text(text, shapes=shapes))


def height_maps(count):
    """Islands in a row, of several sizes and heights, each a little to one side of the last."""
    for rng in map(random.Random, range(count)):
        heights = [[None] * 32 for _ in range(10)]
        x, z, middles = 0, 3, []
        for _ in range(5):
            side, top = rng.randint(2, 4), rng.randint(0, 1)
            for row in heights[z : z + side]:
                row[x : x + side] = [top] * side
            middles.append((x + side / 2, top, z + side / 2))
            x, z = x + side + rng.randint(1, 3), max(0, min(z + rng.randint(-2, 2), 6))
        yield check_level(Level.from_heights(heights, start=middles[0]), goal=middles[-1])


def main(count=100):
    for kind in (generated, side_views, ferries, height_maps):
        reports = [report for report in kind(count) if report.passable]
        rates = [rate for each in reports for _, rate in ShakyPlayer(each).success_rates(TRIES)]
        if rates:
            name, good = kind.__name__.replace("_", " "), sum(rate >= 0.9 for rate in rates)
            print(
                f"{name}: {len(reports)} routes, {len(rates)} easy moves, {good} work 9 times in "
                f"10; mean {sum(rates) / len(rates):.1%}, worst {min(rates):.0%}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
