"""What edits, rollback, look-ups and queries cost, and whether that grows with the game."""

import os
import sys
from collections import deque
from functools import partial

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import peers
from speed import CROWD
from workloads import HOLD, best_times, controls, starts, tile_level

from surefoot import COMPILED, Box, Level, Route, Simulation

FAR_BOX = Box(100, 45, 1, 1, name="far")
FAR_EDITS = {
    "set_tile": lambda world, tick: world.set_tile(100, 45, "solid" if tick % 2 else None),
    "move": lambda world, tick: world.move("far", (100 + tick % 2, 45)),
    "add or remove": lambda world, tick: world.add(FAR_BOX) if tick % 2 else world.remove("far"),
}


def repeated(action, times=500):
    def run():
        for _ in range(times):
            action()
        return times

    return run


def crowd():
    """One crowd serves every edit, as where a crowd lies in memory changes its speed by a tenth."""
    sim = Simulation(tile_level().replace(shapes=[FAR_BOX]))
    players = [sim.spawn(at=at) for at in starts(CROWD)]
    script = controls(CROWD, 10)

    def run(edit):
        for held in script:
            for player, (x, _, jump) in zip(players, held, strict=True):
                player.control(x=x, jump=jump)
            for tick in range(HOLD):
                edit(sim.world, tick)
                sim.step()
        return len(script) * HOLD

    return run


def rollback(edits):
    sim = Simulation(Level((1_000, 200)))
    sim.spawn(at=(1, 1))
    for index in range(edits):
        sim.world.set_tile(index % 1_000, 10 + index // 1_000, "solid")

    def frame():
        saved = sim.snapshot()
        sim.world.set_tile(999, 199, "solid")
        sim.step()
        sim.restore(saved)

    return repeated(frame)


def look_up_name(shapes):
    others = [Box(index % 200, 5 + index // 200 / 5, 0.5, 0.1) for index in range(shapes)]
    world = Simulation(Level((200, 50), shapes=[*others, FAR_BOX])).world
    return repeated(lambda: world.position_of("far"))


def spawn_and_remove(characters):
    sim = Simulation(Level((200, 50)))
    for _ in range(characters):
        sim.spawn(at=(5, 5))

    def replace_the_oldest():
        sim.remove(crowd.pop())
        crowd.appendleft(sim.spawn(at=(5, 5)))

    crowd = deque(reversed(sim.characters))
    return repeated(replace_the_oldest)


def platforms_on_a_ring(count, y):
    ring = [(180, 0), (180, 40), (0, 40)]
    routes = [Route(ring, loop=True, phase=index / count) for index in range(count)]
    platforms = [Box(10, 4, 1, 0.25, role="one_way", route=route) for route in routes]
    sim = Simulation(Level((200, 50), shapes=[Box(0, y - 1, 200, 1), *platforms]))
    for index in range(10):
        sim.spawn(at=(60 + index, y))
    return repeated(sim.step, 100)


def overlapping_zones(count):
    zones = [Box(0, 1, 9, 9, role="zone", name=f"zone {index}") for index in range(count)]
    sim = Simulation(Level((9, 9), shapes=[Box(0, 0, 9, 1), *zones]))
    sim.spawn(at=(4, 1))
    return repeated(sim.step, 100)


# What is done, with how many, and how much dearer ten times as many may make it.
GROWTH = {
    "snapshot, edit and restore, after so many edits": (rollback, 2_000, 1),
    "find a shape by name, among so many": (look_up_name, 2_000, 1),
    "spawn one and remove one, among so many": (spawn_and_remove, 1_000, 1),
    "a tick inside a ring of so many platforms": (lambda n: platforms_on_a_ring(n, 21), 100, 1),
    "a tick beside their route": (lambda n: platforms_on_a_ring(n, 3), 100, 10),
    "a tick inside so many zones": (overlapping_zones, 100, 10),
}


def main():
    edits = {"none": lambda world, tick: None, **FAR_EDITS}
    run = crowd()
    times = best_times({name: partial(run, edit) for name, edit in edits.items()}, repeats=15)
    print(f"A step of {CROWD:,} characters with a far edit on every tick (goal: at most 1.3×):")
    for name in FAR_EDITS:
        print(f"  {name:<50}{times[name] / times['none']:>6.2f}×")

    print("With ten times as many (and what it would ideally be):")
    for name, (make, count, ideal) in GROWTH.items():
        times = best_times({"few": make(count), "many": make(10 * count)})
        print(f"  {name:<50}{times['many'] / times['few']:>6.2f}×  ({ideal}×)")

    sim = Simulation(tile_level())
    player, world, box = sim.spawn(at=(5.5, 3)), sim.world, Box(4, 2, 1, 1)
    queries = {
        "raycast, a hit": lambda: world.raycast((5.5, 3.5), (0, -1), 3),
        "raycast, a miss": lambda: world.raycast((5.5, 3.5), (1, 0), 3),
        "cast_box, a hit": lambda: world.cast_box(box, (5, 0)),
        "cast_box, a miss": lambda: world.cast_box(box, (-2, 0)),
        "floor_y": lambda: player.floor_y,
    }
    runs = {name: repeated(query, 20_000) for name, query in queries.items()}
    times = best_times(runs | {"loop": peers.pygame_loop()})
    print("A query, in steps of the pygame loop (goal: at most 1):")
    for name in queries:
        print(f"  {name:<50}{times[name] / times['loop']:>6.2f}")


if __name__ == "__main__":
    if not COMPILED:
        sys.exit("This needs the compiled build. Run: python run.py bench locality")
    main()
