"""How well navigators get about, and what they cost in steps of the pygame loop.

Run `python benchmarks/navigation.py [EVERY]` on the compiled build. It takes every EVERY-th of the
generated and editor levels in ../shared/data, and exits with 1 if a target is missed.
"""

import gc
import random
import sys
import time
from statistics import mean

import pygame_loop
from checker import DATA, FEEL, GENERATED, MARIO, generated_rows, level_of

from surefoot import COMPILED, Box, Feel, Level, Simulation, SurefootError, load_level
from surefoot.check import check_level
from surefoot.nav import NavGraph, Navigator

TRIPS_A_LEVEL = 4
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


def editor_levels(every):
    for path in sorted([*DATA.glob("levels/**/*.tmx"), *DATA.glob("levels/**/*.ldtk")])[::every]:
        try:
            level = load_level(path)
        except SurefootError:
            continue
        if level.size[0] * level.size[1] < 20_000:
            yield path.name, level, Feel()


def level_groups(every):
    if GENERATED.exists():
        feel, paths = Feel.load(GENERATED / "surefoot.toml"), sorted(GENERATED.glob("*.txt"))
        yield "generated levels", ((path.name, load_level(path), feel) for path in paths[::every])
        yield "editor levels", editor_levels(every)
    feels = Feel.preset("height_map"), Feel.preset("top_down")
    seeds = range(0, 40, every)
    maps = (
        (f"seed {s}", random_height_map(random.Random(s)), feels[s // every % 2]) for s in seeds
    )
    yield "height maps", maps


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


def checker_ticks(level, feel, start, end):
    """The length of the checker's route, if it passes at 150 ms."""
    x, y, z = end
    depth = {"z": z - 0.1, "depth": 0.2} if level.is_height_map else {}
    goal = Box(x - 0.1, y, 0.2, 0.1, role="zone", name="the trip's end", **depth)
    trip = level.replace(start=start, shapes=[*level.shapes, goal], _source=None)
    report = check_level(trip, feel, goal=goal.name, min_window=0.15, budget=CHECKER_BUDGET)
    is_fair = report.passable and all(jump.window_ms >= 150 for jump in report.jumps)
    return len(report.inputs) if is_fair else None


def travel(level, feel, start, end, most_ticks):
    """How a trip ends, and on which tick. The graph starts empty."""
    simulation = Simulation(level)
    guide = Navigator(simulation.spawn(feel, start))
    guide.go_to(end)
    while simulation.tick < most_ticks and guide.status != "arrived":
        simulation.step()
        if any(event.kind in ("hit_hazard", "fell_out") for event in guide.character.events):
            return "died", simulation.tick
    return guide.status, simulation.tick


def trip_figures(levels):
    rng, ends, ratios = random.Random(1), [], []
    for name, level, feel in levels:
        places = standing_places(level)
        for _ in range(TRIPS_A_LEVEL if len(places) > 1 else 0):
            start, end = rng.sample(places, 2)
            if ticks := checker_ticks(level, feel, start, end):
                status, taken = travel(level, feel, start, end, 4 * ticks + 1_200)
                ends.append(status)
                if status == "arrived":
                    ratios.append(taken / ticks)
                else:
                    print(f"    {name}: {status}, from {start} to {end}")
    if ratios:
        yield f"% of {len(ends)} trips that do not arrive", 100 - 100 * len(ratios) / len(ends), 1
        yield "deaths", ends.count("died"), 0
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
    began = time.process_time()
    graph.build()
    return time.process_time() - began


def cost_figures():
    rows = MARIO.read_text().split() if MARIO.exists() else generated_rows()
    level = level_of(rows, 1)
    step = min(pygame_loop.cpu_seconds(5_000) for _ in range(ROUNDS)) / 5_000
    yield (
        f"steps a chaser's tick, of {CHASERS}",
        mean(tick_seconds(level, CHASERS, 900)) / CHASERS / step,
        1,
    )
    dearest = max(tick_seconds(level, 1, 600))
    yield f"steps in the dearest tick ({dearest * 1000:.1f} ms)", dearest / step, 1_000
    once = min(build_seconds(level) for _ in range(ROUNDS))
    yield "steps for the whole graph", once / step, 100_000
    yield "times the time, four times as long", build_seconds(level_of(rows, 4)) / once, 5


def main():
    every = int(sys.argv[1]) if sys.argv[1:] else 1
    print("Compiled" if COMPILED else "Uncompiled")
    groups = {"Mario 1-1" if MARIO.exists() else "A level like Mario's": cost_figures()}
    groups |= {f"Trips on {name}": trip_figures(levels) for name, levels in level_groups(every)}
    has_failed = False
    for name, figures in groups.items():
        print(name)
        for what, figure, bound in figures:
            print(f"  {figure:10,.2f} {what} (at most {bound:,})", flush=True)
            has_failed = has_failed or figure > bound
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
