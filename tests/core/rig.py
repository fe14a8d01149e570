"""Build one test scene in either world, mirrored or not, and read it back in its own terms."""

from dataclasses import dataclass, replace

import pytest

from surefoot import Box, Feel, Level, Polygon, Polyline, Ramp, Simulation

AT_ONCE = 1e9
BASE = Feel(acceleration=AT_ONCE, braking=AT_ONCE, air_acceleration=AT_ONCE, air_braking=AT_ONCE)
DEPTH = 5
TEXT_ROLES = {
    "#": "solid",
    "-": "one_way",
    "H": "ladder",
    "^": "hazard",
    "B": "bumper",
    "G": "goal",
}


def near(value, tolerance=0.01):
    return pytest.approx(value, abs=tolerance)


def mirror_text(text):
    return "\n".join(row[::-1] for row in text.split()).translate(str.maketrans("/\\", "\\/"))


def mirror_shape(shape, width):
    wind = -shape.wind[0], *shape.wind[1:]
    shape = replace(shape, conveyor=(-shape.conveyor[0], shape.conveyor[1]), wind=wind)
    if isinstance(shape, Polygon | Polyline):
        return replace(shape, points=[(width - x, y) for x, y in shape.points])
    shape = replace(shape, x=width - shape.x - shape.width)
    if isinstance(shape, Ramp):
        return replace(shape, rises={"+x": "-x", "-x": "+x"}.get(shape.rises, shape.rises))
    if shape.route:
        offsets = [(-x, *rest) for x, *rest in shape.route.offsets]
        return replace(shape, route=replace(shape.route, offsets=offsets))
    return shape


def turn_to_z(shape):
    shape = replace(shape, x=shape.z, z=shape.x, width=shape.depth, depth=shape.width)
    shape = replace(shape, conveyor=shape.conveyor[::-1], wind=shape.wind[::-1])
    if isinstance(shape, Ramp):
        return replace(shape, rises=shape.rises.replace("x", "z"))
    if shape.route:
        offsets = [(0, y, x) for x, y in shape.route.offsets]
        return replace(shape, route=replace(shape.route, offsets=offsets))
    return shape


def shapes_from_text(text):
    for y, row in enumerate(reversed(text.split())):
        for x, cell in enumerate(row):
            if cell in TEXT_ROLES:
                yield Box(x, y, 1, 1, role=TEXT_ROLES[cell])
            elif cell in "/\\":
                yield Ramp(x, y, 1, 1, rises="+x" if cell == "/" else "-x")


@dataclass(frozen=True)
class View:
    """`axis` is None for a side view; on a height map it is the axis that the scene runs along."""

    axis: str | None
    sign: int

    def __str__(self):
        return f"{self.axis or 'side'}{'-mirrored' if self.sign < 0 else ''}"

    def __call__(
        self, text=None, shapes=(), at=None, width=40, rate=60, moves=(), rules=(), **settings
    ):
        """With no `text`, the scene is a plain floor whose top is at y=1."""
        text = "P" + "." * (width - 1) + "\n" + "#" * width if text is None else text
        return Rig(self, text, list(shapes), at, rate, moves, rules, BASE.replace(**settings))


SIDE_VIEWS = [View(None, 1), View(None, -1)]
VIEWS = [*SIDE_VIEWS, View("x", 1), View("x", -1), View("z", 1), View("z", -1)]


class Rig:
    def __init__(self, view, text, shapes, at, rate, moves, rules, feel):
        self.view, self.feel = view, feel
        drawn = Level.from_text(text)
        self.width = drawn.size[0]
        if view.axis is None:
            text = text if view.sign > 0 else mirror_text(text)
            self.level = Level.from_text(text, shapes=map(self.shape, shapes))
        else:
            shapes = [self.shape(each) for each in [*shapes, *shapes_from_text(text)]]
            columns, rows = (self.width, DEPTH) if view.axis == "x" else (DEPTH, self.width)
            self.level = Level.from_heights([[None] * columns] * rows, shapes=shapes)
        self.level = self.level.replace(rules=rules)
        self.sim = Simulation(self.level, rate)
        self.player = self.sim.spawn(feel, self.point(*(at or drawn.start)), moves=moves)
        self.events = []

    def shape(self, shape):
        if self.view.sign < 0:
            shape = mirror_shape(shape, self.width)
        if self.view.axis:
            shape = replace(shape, z=0, depth=DEPTH)
        return turn_to_z(shape) if self.view.axis == "z" else shape

    def point(self, x, y):
        x = x if self.view.sign > 0 else self.width - x
        return {None: (x, y), "x": (x, y, DEPTH / 2), "z": (DEPTH / 2, y, x)}[self.view.axis]

    def vector(self, x, y):
        x *= self.view.sign
        return (0, y, x) if self.view.axis == "z" else (x, y, 0)

    def move(self, name, x, y, seconds=0):
        box = next(each for each in self.sim.world.shapes.values() if each.name == name)
        width = box.depth if self.view.axis == "z" else box.width
        to = self.shape(Box(x, y, width, box.height))
        self.sim.world.move(name, (to.x, to.y, to.z), seconds)

    @property
    def x(self):
        x = self.player.z if self.view.axis == "z" else self.player.x
        return round(x if self.view.sign > 0 else self.width - x, 9)

    @property
    def y(self):
        return self.player.y

    @property
    def vx(self):
        return self.view.sign * (self.player.vz if self.view.axis == "z" else self.player.vx)

    def control(self, x=0, **buttons):
        self.player.control(**{self.view.axis or "x": x * self.view.sign}, **buttons)

    def run(self, ticks=1, **controls):
        """Hold the controls, and return (x, y, grounded) after each tick."""
        self.control(**controls)
        path = []
        for _ in range(ticks):
            self.sim.step()
            self.events += self.player.events
            path.append((self.x, self.y, self.player.grounded))
        return path

    def until(self, done, **controls):
        """Hold the controls until `done()`, and return how many ticks that took."""
        for ticks in range(2_000):
            if done():
                return ticks
            self.run(**controls)
        raise AssertionError("it never happened")

    def walk_off(self):
        self.until(lambda: not self.player.grounded, x=1)

    def of(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def jumps(self):
        return [event.jump for event in self.of("jumped")]


def peak(path):
    return max(y for _, y, _ in path)


def always_grounded(path):
    return all(grounded for _, _, grounded in path)
