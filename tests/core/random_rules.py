"""Random levels with random rules, and what must hold on every tick of them.

For a long run: python tests/core/random_rules.py LEVELS [FIRST_SEED]
"""

import pickle
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from core.random_runs import (
    ROWS,
    WIDTH,
    Obstacles,
    body_box,
    random_feel,
    random_inputs,
    random_levels,
    some,
)
from core.rig import mirror_shape

from surefoot import Box, LevelObject, Replay, Rule, Simulation

NAMES = ["a", "b", "c", "d"]
SETTINGS = {"air_jumps": 2, "dash_charges": 1, "height": 2.2, "width": 1.4, "max_fall_speed": 2}


def some_settings(rng):
    return dict(rng.sample(sorted(SETTINGS.items()), rng.randint(1, 2)))


def random_rule(rng):
    things, items = [*NAMES, "self", "self"], ["key", "coin"]
    choices = {
        "when": rng.choice(["stand", "bump", "action"]),
        "needs": rng.choice(items),
        "spends": rng.choice(items),
        "teleport": rng.choice(NAMES),
        "feel": some_settings(rng),
        "refill": True,
        "checkpoint": True,
        "toggles": rng.choice(things),
        "adds": rng.choice(things),
    }
    likelier = {
        "gives": rng.choice(items),
        "removes": rng.choice(things),
        "after": rng.choice([0.05, 0.4]),
        "lasts": rng.choice([0.02, 0.3, 1]),
    }
    keys = {key: value for key, value in choices.items() if rng.random() < 0.18}
    keys |= {key: value for key, value in likelier.items() if rng.random() < 0.5}
    return Rule(rng.choice(NAMES), **keys)


def levels_with_rules(rng):
    """A level and its mirror image."""
    level, mirrored = random_levels(rng)
    shapes = [replace(shape, name=rng.choice(NAMES)) for shape in level.shapes]
    for _ in range(rng.randint(1, 5)):
        place = some(rng, 0, 12), some(rng, 0, 4), some(rng, 1, 5), some(rng, 1, 4)
        zone = {"role": "zone", "name": rng.choice(NAMES), "z": some(rng, 0, 6), "depth": 5}
        zone |= {"feel": some_settings(rng)} if rng.random() < 0.4 else {}
        zone |= {"wind": [some(rng, -9, 9) for _ in "xyz"]} if rng.random() < 0.4 else {}
        shapes.append(Box(*place, **zone))
    objects = [
        LevelObject(rng.choice(NAMES), some(rng, 1, 15), some(rng, 0, 5), some(rng, 1, ROWS - 1))
        for _ in range(rng.randint(0, 4))
    ]
    rules = [random_rule(rng) for _ in range(rng.randint(1, 6))]
    return level.replace(shapes=shapes, objects=objects, rules=rules), mirrored.replace(
        shapes=[mirror_shape(shape, WIDTH) for shape in shapes],
        objects=[replace(each, x=WIDTH - each.x) for each in objects],
        rules=rules,
    )


def step(sim, controls):
    """A second character does the opposite of the first. Nobody dies, so that replays apply."""
    for index, player in enumerate(sim.characters):
        player.control(**controls | {"x": -controls["x"]} if index else controls)
    sim.step()


def solids_now(sim):
    """A harmless zone stands in for each absent shape, so that the others keep their ids."""
    there = sim.world.shapes
    kept = [
        s if i in there else Box(0, 0, 0, 0, role="zone") for i, s in enumerate(sim.level.shapes)
    ]
    return Obstacles(sim.level.replace(shapes=kept, rules=()))


def play_with_rules(seed, ticks=300, folder=None):
    """Returns how many rules fired."""
    rng = random.Random(seed)
    level, mirrored = levels_with_rules(rng)
    feel, rate = random_feel(rng), rng.choice([20, 60, 60, 144])
    inputs = [each | {"action": rng.random() < 0.2} for each in random_inputs(rng, ticks)]
    inputs[0] = {"x": 1}  # All are born facing right.
    sim, image = Simulation(level, rate), Simulation(mirrored, rate)
    starts = [(some(rng, 1, 7), some(rng, 1, 6), some(rng, 1, 9)) for _ in range(1 + seed % 2)]
    for x, y, z in starts:
        sim.spawn(feel, (x, y, z))
        image.spawn(feel, (WIDTH - x, y, z))

    save_at, revision, fired = rng.randrange(ticks), None, 0
    for tick, controls in enumerate(inputs):
        where = f"seed {seed}, tick {tick}"
        if tick == save_at:
            saved = sim.snapshot()
        step(sim, controls)
        step(image, controls | {"x": -controls["x"]})
        if sim.world.revision != revision:
            revision, obstacles = sim.world.revision, solids_now(sim)
        for player, twin in zip(sim.characters, image.characters, strict=True):
            fired += sum(event.kind == "triggered" for event in player.events)
            assert (player.y, player.z) == (twin.y, twin.z), f"mirror: {where}"
            assert abs(player.x + twin.x - WIDTH) < 1e-9, f"mirror: {where}"
            assert (player.items, player.feel) == (twin.items, twin.feel), f"mirror: {where}"
            assert player.stuck or not obstacles.meet(body_box(player)), f"inside: {where}"

    end = sim.snapshot()
    elsewhere = Simulation(level, rate)
    for other, snapshot in ((sim, saved), (elsewhere, pickle.loads(pickle.dumps(saved)))):
        other.restore(snapshot)
        for controls in inputs[save_at:]:
            step(other, controls)
        assert other.snapshot() == end, f"restore: seed {seed}"
    if folder and len(starts) == 1:
        Replay(level, feel, inputs, rate, starts[0]).save(folder / "run.replay")
        replay = Replay.load(folder / "run.replay")
        again = Simulation(replay.level, replay.tick_rate)
        again.spawn(replay.feel, replay.start)
        for controls in replay.inputs:
            step(again, controls)
        assert again.checksum() == sim.checksum(), f"replay: seed {seed}"
    return fired


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    fired = failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            try:
                fired += play_with_rules(seed, folder=Path(folder))
            except AssertionError as failure:
                failures += 1
                print(failure)
    print(f"{count:,} levels, {fired:,} rules fired: {failures} failures")
    sys.exit(bool(failures))
