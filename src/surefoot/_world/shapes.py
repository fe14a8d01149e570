"""The shapes that levels are made of, as users describe them: in tiles, and immutable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._base.frozen_map import NOTHING
from surefoot._base.values import MAX_COORDINATE, MAX_SPEED, number
from surefoot._world.feel_changes import checked_feel_changes

SHAPE_ROLES = ("solid", "one_way", "ladder", "hazard", "bumper", "goal", "zone")
RAMP_DIRECTIONS = ("+x", "-x", "+z", "-z")
DEFAULT_THROW_HEIGHT = 5.0
MAX_VERTICES = 10_000
NO_WIND = (0.0, 0.0)
# A slope's run times its rise, in integer units, must fit 64 bits.
MAX_SLOPE_EXTENT = 2_000.0


@dataclass(frozen=True)
class Route:
    """Where a box travels. Its place is a function of the tick, so replays and snapshots agree.

    `offsets` are the stops, measured from where the box starts. It goes out and back, or with
    `loop` straight from the last stop to the start. It waits `pause` seconds at the start and at
    each stop. `phase` is the share of a round that it has already made at tick 0.
    """

    offsets: Sequence[Sequence[float]]
    speed: float = 2.0
    pause: float = 0.0
    loop: bool = False
    phase: float = 0.0

    def __post_init__(self) -> None:
        values.settle(
            self,
            offsets=checked_points("offsets", self.offsets, fewest=1),
            speed=number("speed", self.speed, 0.001, 1_000),
            pause=number("pause", self.pause, 0, 3_600),
            loop=values.flag("loop", self.loop),
            phase=number("phase", self.phase, 0, 1),
        )


# The bases only collect fields. Making methods for them too would slow every import.
@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Shape:
    """What `Box`, `Ramp`, `Polygon` and `Polyline` have in common.

    `role` is solid, one_way, ladder, hazard, bumper, goal, or zone (which only reports entering
    and leaving). `grip` scales acceleration and braking on it: 0.1 is ice. `conveyor` is the
    (x, z) speed at which its surface runs, or just x. A bumper throws `throw_height` tiles up.
    With `auto_jump=False`, as for a fence, no auto-jump goes onto it or over it.

    In a zone, `wind` is a speed that is added to a character's own: (x, y), or on a height map
    (x, z) or (x, y, z). `feel` has the settings that are changed while it is inside.
    """

    role: str = "solid"
    name: str = ""
    grip: float = 1.0
    conveyor: Sequence[float] | float = (0.0, 0.0)
    throw_height: float = DEFAULT_THROW_HEIGHT
    auto_jump: bool = True
    wind: Sequence[float] = NO_WIND
    feel: Mapping[str, Any] = NOTHING

    def __post_init__(self) -> None:
        if self.role not in SHAPE_ROLES:
            raise InvalidValueError(unknown_name("role", self.role, SHAPE_ROLES))
        belt = self.conveyor if hasattr(self.conveyor, "__len__") else (self.conveyor, 0.0)
        conveyor = values.point("conveyor", belt, MAX_SPEED)
        if len(conveyor) != 2:
            raise InvalidValueError("conveyor must be one speed, or two: along x and along z")
        values.settle(
            self,
            role=values.text("role", self.role),
            name=values.text("name", self.name),
            grip=number("grip", self.grip, 0, 100),
            conveyor=conveyor,
            throw_height=number("throw_height", self.throw_height, 0.01, 10_000),
            auto_jump=values.flag("auto_jump", self.auto_jump),
        )
        if self.wind is not NO_WIND or self.feel is not NOTHING:
            wind = values.point("wind", self.wind, MAX_SPEED)
            feel = checked_feel_changes(self.feel)
            values.settle(self, wind=wind if any(wind) else NO_WIND, feel=feel)
            if self.role != "zone" and (any(wind) or feel):
                raise InvalidValueError('only a zone can have wind or feel. Add role="zone".')

    @property
    def bounds(self) -> tuple[float, float, float, float, float, float]:
        """The lowest x, y and z that it covers, then the highest."""
        raise InvalidValueError("a Shape has no form: make a Box, Ramp, Polygon or Polyline")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class _Block(Shape):
    x: float
    y: float
    width: float
    height: float
    z: float = 0.0
    depth: float = 1.0

    _largest: ClassVar[float] = MAX_COORDINATE

    def __post_init__(self) -> None:
        super().__post_init__()
        values.settle_numbers(self, ("x", "y", "z"), -MAX_COORDINATE, MAX_COORDINATE)
        values.settle_numbers(self, ("width", "height", "depth"), 0, self._largest)

    @property
    def bounds(self) -> tuple[float, float, float, float, float, float]:
        x, y, z = self.x, self.y, self.z
        return x, y, z, x + self.width, y + self.height, z + self.depth


@dataclass(frozen=True)
class Box(_Block):
    """A box from its lowest corner. A side view ignores `z` and `depth`. With a `route` it moves.

    >>> lift = Box(4, 1, 3, 0.5, route=Route([(0, 6)], speed=2, pause=0.5))
    """

    route: Route | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.route is not None:
            values.instance("route", self.route, Route, "Write route=Route([(dx, dy)]).")


@dataclass(frozen=True)
class Ramp(_Block):
    """A wedge that fills half of a box and `rises` towards +x, -x, +z or -z.

    With `steps` it is a flight of that many stairs.
    """

    rises: str = "+x"
    steps: int = 0

    _largest: ClassVar[float] = MAX_SLOPE_EXTENT

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rises not in RAMP_DIRECTIONS:
            raise InvalidValueError(unknown_name("direction", self.rises, RAMP_DIRECTIONS))
        steps = values.whole_number("steps", self.steps, 0, 1_000)
        values.settle(self, rises=values.text("rises", self.rises), steps=steps)


@dataclass(frozen=True)
class _Outline(Shape):
    points: Sequence[Sequence[float]]

    _closed: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        points = checked_points("points", self.points, fewest=3 if self._closed else 2)
        if any(len(point) != 2 for point in points):
            raise InvalidValueError("points must be (x, y) pairs")
        for (ax, ay), (bx, by) in pairwise(points + points[:1] if self._closed else points):
            if ax != bx and ay != by and max(abs(bx - ax), abs(by - ay)) > MAX_SLOPE_EXTENT:
                raise InvalidValueError(
                    f"the sloped edge from ({ax:g}, {ay:g}) spans more than "
                    f"{MAX_SLOPE_EXTENT:,.0f} tiles. Add a point along it."
                )
        values.settle(self, points=points)

    @property
    def bounds(self) -> tuple[float, float, float, float, float, float]:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), 0.0, max(xs), max(ys), 0.0


class Polygon(_Outline):
    """A filled outline in a side view, convex or not, wound either way."""

    _closed: ClassVar[bool] = True


class Polyline(_Outline):
    """An open line in a side view. It has no thickness, and still stops any speed."""


def steps_in(shape: Shape) -> int:
    return shape.steps if isinstance(shape, Ramp) else 0


def checked_points(name: str, given: object, fewest: int) -> tuple[tuple[float, ...], ...]:
    points = values.sequence(name, given, "points")
    if not fewest <= len(points) <= MAX_VERTICES:
        raise InvalidValueError(
            f"{name} must hold from {fewest} to {MAX_VERTICES:,} points, not {len(points):,}"
        )
    return tuple(values.point(f"a point in {name}", point) for point in points)
