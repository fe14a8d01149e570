"""Random levels, feels and inputs, and what must hold on every tick of them.

For a long run: python tests/core/random_runs.py TICKS [FIRST_SEED]
"""

import random
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from core.rig import mirror_shape, mirror_text

from surefoot import Box, Feel, Level, Polygon, Polyline, Ramp, Route, Simulation

WIDTH, ROWS = 16, 12
ROLES = ["solid"] * 7 + ["one_way"] * 3 + ["ladder", "bumper", "hazard", "zone"]
SKIN = 2e-6  # The tests measure in floats, a little inside the body.


def some(rng, low, high):
    """A number that is often round, so that things touch and line up exactly."""
    steps = rng.choice([1, 2, 4, 4, 20, 1000])
    return min(high, max(low, round(rng.uniform(low, high) * steps) / steps))


def random_shape(rng, deep):
    common = {"role": rng.choice(ROLES), "name": f"shape {rng.randrange(99)}"}
    if rng.random() < 0.2:
        common |= {"grip": rng.choice([0.1, 1]), "conveyor": (some(rng, -9, 9), some(rng, -3, 3))}
    x, y = some(rng, 0, WIDTH - 1), some(rng, 0, 4 if deep else ROWS - 3)
    block = {"x": x, "y": y, "width": some(rng, 0, 5), "height": some(rng, 0, 3)}
    block |= {"z": some(rng, 0, ROWS - 1), "depth": some(rng, 0.25, 6)}
    kind = rng.random()
    if kind < 0.25:
        stop = lambda: (some(rng, -5, 5), some(rng, -4, 4), some(rng, -3, 3))  # noqa: E731
        speed = rng.choice([1, 3, 8, 40, 300])
        route = Route([stop() for _ in range(rng.randint(1, 2))], speed, loop=rng.random() < 0.5)
        return Box(**block, **common, route=route)
    if kind < 0.4:
        return Box(**block, **common)
    if kind < 0.65 or deep:
        rises = rng.choice(["+x", "-x", "+z", "-z"][: 4 if deep else 2])
        return Ramp(**block, **common, rises=rises, steps=rng.choice([0, 0, 0, 7]))
    points = [(x + some(rng, -3, 3), y + some(rng, -2, 2)) for _ in range(rng.randint(3, 6))]
    return rng.choice([Polygon, Polyline])(points, **common)


def random_levels(rng):
    """A level and its mirror image."""
    deep = rng.random() < 0.35
    shapes = [random_shape(rng, deep) for _ in range(rng.randint(0, 12))]
    mirrored = [mirror_shape(shape, WIDTH) for shape in shapes]
    if deep:
        tops = [0] * 12 + [0.25, 0.3, 0.5, 1, 1, 2, 4, None]
        heights = [rng.choices(tops, k=WIDTH) for _ in range(ROWS)]
        flipped = [row[::-1] for row in heights]
        return Level.from_heights(heights, shapes=shapes), Level.from_heights(
            flipped, shapes=mirrored
        )
    cells = "." * rng.choice([25, 60, 400]) + "#####--//\\\\HHB^"
    rows = ["".join(rng.choices(cells, k=WIDTH)) for _ in range(ROWS - 1)]
    text = "\n".join([*rows, "".join(rng.choices("#" * 15 + ".", k=WIDTH))])
    return Level.from_text(text, shapes=shapes), Level.from_text(mirror_text(text), shapes=mirrored)


def random_feel(rng):
    choices = {
        "width": [0.1, 0.5, 1, 1.9],
        "height": [0.1, 0.875, 1, 2],
        "step_height": [0, 0.5, 1],
        "max_slope": [0, 30, 45, 85],
        "run_speed": [1, 15, 60, 700],
        "acceleration": [10, 1e9],
        "air_acceleration": [0, 1e9],
        "jump_height": [0.5, 6, 40],
        "air_jumps": [1, 5],
        "corner_correction": [0.2, 0.9],
        "auto_jump_ledges": [True],
        "auto_jump_edges": [True],
        "auto_jump_needs_landing": [True],
        "dash_charges": [1, 3],
        "dash_speed": [40, 2_000],
        "dash_directions": [4, 8],
        "wall_jump": [True],
        "wall_slide_speed": [2],
        "crouch_height": [0.05, 0.6],
        "drop_needs_jump": [True],
        "takeoff_steering": [1],
        "auto_jump_aims": [True],
        "stop_at_edges": [True],
        "corner_slide": [0.3, 0.9],
        "wall_jump_once": [True],
    }
    changes = {name: rng.choice(each) for name, each in choices.items() if rng.random() < 0.3}
    return Feel.preset(rng.choice(["default", "precise", "classic", "floaty"])).replace(**changes)


def random_inputs(rng, ticks):
    inputs = []
    while len(inputs) < ticks:
        axes = {axis: rng.choice([-1, -1, 0, 1, 1, rng.uniform(-1, 1)]) for axis in "xz"}
        odds = {"jump": 0.45, "dash": 0.15, "up": 0.2, "down": 0.15}
        buttons = {name: rng.random() < chance for name, chance in odds.items()}
        inputs += [axes | buttons] * rng.choice([1, 2, 5, 12, 30])
    return inputs[:ticks]


class Obstacles:
    """The level's solids as plain float geometry, worked out apart from Surefoot's own."""

    def __init__(self, level):
        self.level = level
        self.boxes, self.ramps, self.lines, self.movers = [], [], [], {}
        for row in range(ROWS):
            for column in range(WIDTH):
                self.add_cell(column, row)
        for number, shape in enumerate(level.shapes):
            if shape.role == "solid":
                self.add_shape(number, shape)

    def add_cell(self, column, row):
        roles = self.level.roles_at(column, row)
        if self.level.heights and (top := self.level.heights[row][column]) is not None:
            self.boxes.append((column, -1e9, row, column + 1, top, row + 1))
        elif "solid" in roles:
            self.add_shape(None, Box(column, row, 1, 1))
        elif roles & {"slope_up", "slope_down"}:
            self.add_shape(
                None, Ramp(column, row, 1, 1, rises="+x" if "slope_up" in roles else "-x")
            )

    def add_shape(self, number, shape):
        x0, y0, _, x1, y1, _ = shape.bounds
        bounds = shape.bounds if self.level.heights else (x0, y0, -1e9, x1, y1, 1e9)
        if isinstance(shape, Polygon | Polyline):
            closing = shape.points[:1] if isinstance(shape, Polygon) else ()
            self.lines += [(a, b) for a, b in pairwise(shape.points + closing) if a != b]
        elif isinstance(shape, Ramp):  # Stairs fill a little more than their ramp.
            self.ramps.append((bounds, shape.rises))
        elif shape.route:
            self.movers[number] = bounds
        else:
            self.boxes.append(bounds)

    def meet(self, box):
        return (
            any(overlap(box, other) for other in self.boxes)
            or any(
                overlap(box, bounds) and under_ramp(box, bounds, way) for bounds, way in self.ramps
            )
            or any(line_crosses(box, a, b) for a, b in self.lines)
        )

    def meet_a_mover(self, box, world):
        for number, bounds in self.movers.items():
            start = self.level.shapes[number].bounds
            shift = [
                now - then for now, then in zip(world.position_of(number), start, strict=False)
            ]
            if overlap(box, [side + shift[axis % 3] for axis, side in enumerate(bounds)]):
                return True
        return False


def overlap(a, b):
    return (
        a[0] < b[3] and b[0] < a[3] and a[1] < b[4] and b[1] < a[4] and a[2] < b[5] and b[2] < a[5]
    )


def under_ramp(box, bounds, rises):
    axis = 0 if rises[1] == "x" else 2
    low, high = bounds[axis], bounds[axis + 3]
    along = box[axis + 3] - low if rises[0] == "+" else high - box[axis]
    return high == low or box[1] < bounds[1] + (bounds[4] - bounds[1]) * along / (high - low)


def line_crosses(box, a, b):
    if not overlap(
        box, (min(a[0], b[0]), min(a[1], b[1]), -1, max(a[0], b[0]), max(a[1], b[1]), 1)
    ):
        return False
    corners = [(x, y) for x in (box[0], box[3]) for y in (box[1], box[4])]
    sides = [(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in corners]
    return min(sides) < 0 < max(sides)


def body_box(player):
    (x, y, z), (width, height) = player.position, player.size
    half = width / 2 - SKIN
    return x - half, y + SKIN, z - half, x + half, y + height - SKIN, z + half


class Lunge:
    """Shifts the body, a long way too, whenever dash is pressed."""

    def tick(self, motor):
        if motor.pressed("dash"):
            far, (x, z) = 40 if motor.held("jump") else 1.3, motor.steering
            motor.move_by(x=x * far, y=(motor.held("up") - motor.held("down")) * far, z=z * far)


def play(seed, ticks=400, with_moves=False):
    """Never inside a solid, the mirror image moves alike, and restoring gives the same future."""
    rng = random.Random(seed)
    level, mirrored = random_levels(rng)
    feel, rate = random_feel(rng), rng.choice([20, 60, 60, 60, 144])
    inputs = random_inputs(rng, ticks)
    x, y, z = some(rng, 1, 7), some(rng, 1, 9), some(rng, 1, ROWS - 1)
    moves = [Lunge()] if with_moves else []
    if with_moves:
        feel = feel.replace(ledge_grab=True, swim_speed=rng.choice([0, 4, 30]))
        water = Box(0, 0, WIDTH, some(rng, 1, 5), depth=ROWS, role="zone", name="water")
        level, mirrored = (each.replace(shapes=[*each.shapes, water]) for each in (level, mirrored))
    sim, image = Simulation(level, rate), Simulation(mirrored, rate)
    player = sim.spawn(feel, (x, y, z), moves=moves)
    twin = image.spawn(feel, (WIDTH - x, y, z), moves=moves)
    inputs[0] = {"x": 1}  # Both are born facing right. From here on they face opposite ways.
    obstacles, save_at = Obstacles(level), rng.randrange(ticks)
    for tick, controls in enumerate(inputs):
        where = f"seed {seed}, tick {tick}"
        if tick == save_at:
            saved = sim.snapshot()
        player.control(**controls)
        twin.control(**controls | {"x": -controls["x"]})
        sim.step()
        image.step()
        assert (player.y, player.z) == (twin.y, twin.z), f"mirror: {where}"
        assert abs(player.x + twin.x - WIDTH) < 1e-9, f"mirror: {where}"
        if player._actor.stuck:
            continue
        box = body_box(player)
        assert not obstacles.meet(box), f"inside: {where}"
        assert 0 < box[0] < box[3] < WIDTH, f"outside: {where}"
        assert player.stuck or not obstacles.meet_a_mover(box, sim.world), f"in a mover: {where}"

    fresh = Simulation(level, rate)
    fresh.restore(saved)
    for controls in inputs[save_at:]:
        fresh.characters[0].control(**controls)
        fresh.step()
    assert fresh.snapshot() == sim.snapshot(), f"restore: seed {seed}"
    return ticks


def play_caged(seed, ticks=400):
    """Never through a solid: walls of no thickness hold it, whatever else is in there."""
    rng = random.Random(seed)
    level, _ = random_levels(rng)
    if level.heights:
        walls = [Box(x, -99, 0, 999, z=-9, depth=99) for x in (2, 14)]
        cage = [*walls, *(Box(-9, y, 99, 0, z=-9, depth=99) for y in (0, 9))]
        holds = lambda p: 2 < p.x < 14 and 0 <= p.y < 9  # noqa: E731
    else:
        cage = [Polyline([(8, -1), (16, 6), (8, 13), (0, 6), (8, -1)])]
        holds = lambda p: abs(p.x - 8) / 8 + abs(p.y - 6) / 7 < 1  # noqa: E731
    sim = Simulation(level.replace(shapes=[*level.shapes, *cage]), rng.choice([10, 60]))
    player = sim.spawn(random_feel(rng), (8, 5, 6))
    for tick, controls in enumerate(random_inputs(rng, ticks)):
        if rng.random() < 0.02:
            speed = rng.choice([30, 300, 10_000])
            player.knock_back([rng.uniform(-speed, speed) for _ in "xyz"], stun=0.05)
        player.control(**controls)
        sim.step()
        assert holds(player), f"escaped: seed {seed}, tick {tick}"
    return ticks


if __name__ == "__main__":
    wanted, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    done = failures = 0
    while done < wanted and failures < 20:
        for check in (play, play_caged, partial(play, with_moves=True)):
            try:
                done += check(seed)
            except AssertionError as failure:
                failures += 1
                print(failure)
        seed += 1
    print(f"{done:,} ticks, up to seed {seed}: {failures} failures")
    sys.exit(bool(failures))
