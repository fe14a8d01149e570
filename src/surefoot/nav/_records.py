"""All that navigation knows, as plain data. Pickled games hold these classes by name.

Positions are of the feet, in grid units. Costs are in ticks.
"""

from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple, Self

from surefoot import Feel

Place = tuple[int, int, int]
Status = Literal["idle", "planning", "moving", "arrived", "no_route"]
Quarry = int | Place
"""What a navigator goes to: a character's number, or a point."""
Frame = tuple[int, int, int, float, float, int]
"""Where the character should be before a tick, and its controls for it: x, z and buttons."""

FLOOR: Final = -1
LADDER: Final = -2
BUMPER: Final = -3
WATER: Final = -4
AT_ONCE: Final = 1e6  # As a take-off: further from the aim than any move begins.


class Spot(NamedTuple):
    """A node of the graph. `support` is one of the four above, or the id of a moving platform.

    On a platform, x and z are from the middle of its top: `SpotMap.locate` gives the place.
    """

    x: int
    y: int
    z: int
    support: int = FLOOR

    @property
    def place(self) -> Place:
        return self.x, self.y, self.z

    @property
    def moves(self) -> bool:
        return self.support >= 0


class Style(NamedTuple):
    """How to make a move. By default the character only steers towards its aim."""

    jumps: bool = False
    takeoff: float = AT_ONCE  # It jumps this many tiles from the aim.
    hops: bool = False  # It lets go of the button early.
    rises_first: bool = False  # It steers only once it is above the aim.
    air_jumps: bool = False
    dashes: bool = False
    wall_jumps: bool = False
    crosses: bool = False  # After a wall jump it makes for the opposite wall.
    drops_through: bool = False
    steps_off: int = 0  # It first walks off an edge this way along x, to come back in under it.
    crouches: bool = False
    acts: bool = False
    stays_high: bool = False  # It spends air jumps and dashes at each apex, however low the aim.


PLAIN: Final = Style()
CROUCHED: Final = Style(crouches=True)


class SpotLink(NamedTuple):
    """From rest on `start`, heading for `aim` in this `style` ends on `end`.

    A walk or a swim to the next tile has no aim. The rest is what was seen when it was played.
    """

    start: Spot
    end: Spot
    ticks: int
    cost: int
    aim: Spot | None = None
    style: Style = PLAIN
    kind: str = "walk"
    span: tuple[Place, Place] | None = None  # The first and last take-off known to work.
    entry_speed: float = 0.0
    window: int = 0


class UntriedLink(NamedTuple):
    """A move to try at `tick`, in each of `styles` until one works."""

    aim: Spot
    styles: tuple[Style, ...]
    tick: int = 0
    tiles_on: int = 0  # How far the aim has been moved, to clear a hazard.


class SpotProgress(NamedTuple):
    """The links left to try from a spot, and those found.

    First a platform looks around from each of its `phases`, one at a time, to keep ticks short.
    """

    untried: tuple[UntriedLink, ...]
    links: tuple[SpotLink, ...]
    phases: range


class WayOn(NamedTuple):
    """The best way on from a spot: by `link`, to get to `end` at last."""

    cost: int
    link: SpotLink | None
    end: Spot


class FlowField(NamedTuple):
    """The ways to `goal`, or as near as can be. It never changes once it is made."""

    goal: Spot
    ways: dict[Spot, WayOn]
    is_interim: bool = False  # It only leads nearer, while there is still hope of a route.


class NavRecord:
    """Its containers hold only values that never change, so a copy need go no deeper."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, dict | list) else value)
        return twin


@dataclass
class GraphState(NavRecord):
    feel: Feel
    edits: dict[Any, Any]  # Those that the links were found under.
    links_from: dict[Spot, tuple[SpotLink, ...]] = field(default_factory=dict)
    links_to: dict[Spot, tuple[SpotLink, ...]] = field(default_factory=dict)
    # Spots whose links are not all known. Those not yet begun have None.
    frontier: dict[Spot, SpotProgress | None] = field(default_factory=dict)
    version: int = 0


@dataclass
class FieldSearch(NavRecord):
    """One search, shared by all who have one feel and one quarry."""

    goal: Spot | None = None
    # Exactly where the quarry is, or will land.
    place: Spot = Spot(0, 0, 0)  # noqa: RUF009 (a tuple)
    found: FlowField | None = None
    interim: FlowField | None = None
    version: int = -1  # Of the graph that it was found in.
    due: int = 0  # The tick when the quarry is next looked at.
    stage: Literal["rest", "flood", "explore", "interim"] = "rest"
    flood_goal: Spot = Spot(0, 0, 0)  # noqa: RUF009 (a tuple)
    starts: tuple[Spot, ...] = ()
    waiting: dict[Spot, None] = field(default_factory=dict)  # The starts with no way on yet.
    ways: dict[Spot, WayOn] = field(default_factory=dict)
    heap: list[Any] = field(default_factory=list)
    allowance: int = 0  # Ticks of exploring that are left before the next flood.
    explored: int = 0  # Those spent since every start last had a way.
    explored_by_interim: int = 0
    least_left: int | None = None  # From the nearest end of an interim field, in ticks.
    explored_by_nearest: int = 0


@dataclass
class Order(NavRecord):
    """What one character was told to do, and how far it has got."""

    graph: int
    quarry: Quarry | None = None
    distance: float = 0.0
    status: Status = "planning"
    feel: Feel | None = None  # The character's, at the last decision.
    spot: Spot | None = None  # Where its plan ends.
    route: FlowField | None = None
    # Its plan, tried on a copy. From `commit` on it only comes to a safe stop.
    frames: tuple[Frame, ...] = ()
    commit: int = 0
    played: int = 0
    waited: int = 0  # Ticks for which its next link has not worked.
