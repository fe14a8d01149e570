"""How well navigators get about, and what they cost in steps of the pygame loop.

Run `python run.py bench navigation`. It takes some minutes, most of them the checker's, and exits
with 1 if a target is missed. The generated and editor levels are left out unless ../shared/data has
them. With SUREFOOT_PURE=1 it measures only the dearest tick.
"""

import gc
import math
import random
import sys
import time
from itertools import cycle
from statistics import mean

import pygame_loop
from checker import DATA, FEEL, GENERATED, MARIO, generated_rows, level_of

from surefoot import COMPILED, Box, Feel, Level, Simulation, SurefootError, load_level
from surefoot.check import check_level
from surefoot.nav import NavGraph, Navigator

DEATHS = ("hit_hazard", "fell_out", "crushed")
CHASERS = 100
ROUNDS = 3
CHECKER_BUDGET = 1_000_000  # In simulated ticks, for each trip.


def random_height_map(rng, size=20):
    """Plateaus and pits, as overlapping rectangles."""
    tops = [[0] * size for _ in range(size)]
    for _ in range(2 * size):
        x, z, top = rng.randrange(size), rng.randrange(size), rng.choice([None, 0, 1, 1, 2, 3])
        for row in tops[z : z + rng.randint(2, 4)]:
            row[x : x + 3] = [top] * len(row[x : x + 3])
    return Level.from_heights(tops)


def editor_levels():
    for path in sorted([*DATA.glob("levels/**/*.tmx"), *DATA.glob("levels/**/*.ldtk")]):
        try:
            level = load_level(path)
        except SurefootError:
            continue
        if level.size[0] * level.size[1] < 20_000:
            yield path.name, level, Feel()


def level_groups():
    """Each with how many trips to draw in a level."""
    if GENERATED.exists():
        feel, paths = Feel.load(GENERATED / "surefoot.toml"), sorted(GENERATED.glob("*.txt"))
        yield "generated levels", ((path.name, load_level(path), feel) for path in paths), 2
        yield "editor levels", editor_levels(), 10
    feels = cycle([Feel.preset("height_map"), Feel.preset("top_down")])
    maps = ((f"seed {n}", random_height_map(random.Random(n)), next(feels)) for n in range(16))
    yield "height maps", maps, 4


def standing_places(level):
    """Read off the tiles, so that the graph has no say in them."""
    width, height = level.size
    cells = [(x + 0.5, v) for x in range(width) for v in range(height)]
    if level.is_height_map:
        tops = [(x, level.heights[z][int(x)], z + 0.5) for x, z in cells]
        return [place for place in tops if place[1] is not None]
    return [
        (x, y + 1, 0)
        for x, y in cells
        if level.roles_at(x, y + 0.5) & {"solid", "one_way"}
        and not (level.roles_at(x, y + 1.5) or level.roles_at(x, y + 2.5))
    ]


def box_at(level, place):
    x, y, z = place
    depth = {"z": z - 0.1, "depth": 0.2} if level.is_height_map else {}
    return Box(x - 0.1, y, 0.2, 0.1, role="zone", name="end of the trip", **depth)


def checker_ticks(level, feel, start, goal):
    """The length of the checker's route, if it passes at 150 ms."""
    trip = level.replace(start=start, shapes=[*level.shapes, goal], _source=None)
    report = check_level(trip, feel, goal=goal.name, min_window=0.15, budget=CHECKER_BUDGET)
    is_fair = report.passable and all(jump.window_ms >= 150 for jump in report.jumps)
    return len(report.inputs) if is_fair else None


def travel(level, feel, start, end, most_ticks):
    """How a trip ends, and when it first touched the checker's goal. The graph starts empty."""
    simulation, goal, touched = Simulation(level), box_at(level, end), None
    guide = Navigator(simulation.spawn(feel, start))
    guide.go_to(end)
    while simulation.tick < most_ticks and guide.status != "arrived":
        simulation.step()
        if any(event.kind in DEATHS for event in guide.character.events):
            return "died", simulation.tick
        if touched is None and simulation.characters_in(goal):
            touched = simulation.tick
    is_short = guide.status == "arrived" and math.dist(guide.character.position, end) > 0.5
    status = "stopped short" if is_short else guide.status
    return status, touched or simulation.tick


def trips_in(levels, trips_a_level):
    """How each trip that the checker passes ends, and how many times the checker's time it took."""
    rng = random.Random(1)
    for name, level, feel in levels:
        places = standing_places(level)
        for _ in range(trips_a_level if len(places) > 1 else 0):
            start, end = rng.sample(places, 2)
            if ticks := checker_ticks(level, feel, start, box_at(level, end)):
                status, taken = travel(level, feel, start, end, 4 * ticks + 1_200)
                if status != "arrived":
                    print(f"    {name}: {status}, from {start} to {end}")
                yield status, taken / ticks


def trip_figures():
    trips = []
    for name, levels, trips_a_level in level_groups():
        group = list(trips_in(levels, trips_a_level))
        ratios = [ratio for status, ratio in group if status == "arrived"]
        print(f"    {name}: {len(ratios)} of {len(group)} arrive, in {mean(ratios):.2f} times")
        trips += group
    ratios = [ratio for status, ratio in trips if status == "arrived"]
    yield f"% of {len(trips)} trips that do not arrive", 100 - 100 * len(ratios) / len(trips), 1
    yield "deaths", sum(status == "died" for status, _ in trips), 0
    yield "times the checker's time, planning included", mean(ratios), 1.3


def tick_seconds(level, chasers, ticks):
    """Of each tick, while chasers follow a player that runs along. The least of some rounds."""
    rounds = []
    for _ in range(ROUNDS):
        simulation, seconds = Simulation(level), []
        player = simulation.spawn(FEEL, (40.5, 1))
        Navigator(player).go_to((190.5, 1))
        for number in range(chasers):
            Navigator(simulation.spawn(FEEL, (1 + number / 4, 1))).go_to(player)
        gc.collect()
        for _ in range(ticks):
            began = time.thread_time()
            simulation.step()
            seconds.append(time.thread_time() - began)
        rounds.append(seconds)
    return [min(each) for each in zip(*rounds, strict=True)]


def build_seconds(level):
    graph = NavGraph(Simulation(level), FEEL)
    gc.collect()
    began = time.process_time()
    graph.build()
    return time.process_time() - began


def step_seconds():
    return min(pygame_loop.cpu_seconds(5_000) for _ in range(ROUNDS)) / 5_000


def cost_figures():
    rows = MARIO.read_text().split() if MARIO.exists() else generated_rows()
    level = level_of(rows, 1)
    dearest = max(tick_seconds(level, 1, 600))
    if not COMPILED:
        yield "ms in the dearest tick while the graph grows", dearest * 1000, 16
        return
    yield "steps in the dearest tick while the graph grows", dearest / step_seconds(), 1_000
    each = mean(tick_seconds(level, CHASERS, 900)) / CHASERS
    yield f"steps for a chaser's tick, with {CHASERS} after one player", each / step_seconds(), 1
    once, longer = (min(build_seconds(level_of(rows, n)) for _ in range(ROUNDS)) for n in (1, 4))
    yield "steps for the whole graph", once / step_seconds(), 100_000
    yield "times that, for a level four times as long", longer / once, 5


def main():
    print("Compiled" if COMPILED else "Uncompiled")
    groups = {"Mario 1-1" if MARIO.exists() else "A level like Mario's": cost_figures()}
    if COMPILED:
        groups["Trips that the checker passes at 150 ms"] = trip_figures()
    has_failed = False
    for name, figures in groups.items():
        print(name)
        for what, figure, bound in figures:
            print(f"  {figure:10,.2f} {what} (at most {bound:,})", flush=True)
            has_failed = has_failed or figure > bound
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
