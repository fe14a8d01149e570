"""Where a body can stand, climb, swim or bounce, tile by tile, and where it can walk from there."""

import math
from collections.abc import Iterator

from surefoot._simulation.probe import FloorProbe, Tuning, is_water
from surefoot._simulation.still_level import (
    GLIDING,
    Area,
    StillEdits,
    apply_edits,
    area_swept,
    routed_boxes,
)
from surefoot._simulation.trial import (
    BOUNCED,
    Actor,
    Collider,
    LevelState,
    crumbles_after,
    is_portal,
    is_swimming,
)
from surefoot._world import tiles
from surefoot._world.shapes import Shape
from surefoot._world.units import UNIT, X, Z, to_tiles
from surefoot.nav._records import BUMPER, FLOOR, LADDER, WATER, Frame, Place, Spot

DEEPEST = 64  # In tiles. No longer drop is looked for.
_HALF = UNIT // 2
_PHASES = 16  # How many times in a mover's round are looked at.
_BAND = 16 * UNIT  # A column is looked at in parts this tall.

_Box = tuple[int, int, int, int, int, int]


def distance(a: Spot | Place, b: Spot | Place) -> float:
    """In tiles."""
    x, y, z = a[0] - b[0], a[1] - b[1], a[2] - b[2]
    return math.sqrt(x * x + y * y + z * z) / UNIT


def distance_across(a: Spot | Place, b: Spot | Place) -> float:
    x, z = a[0] - b[0], a[2] - b[2]
    return math.sqrt(x * x + z * z) / UNIT


class SpotMap:
    """`still` is a copy of the level with nothing that moves. No answer depends on the caches."""

    def __init__(self, live: LevelState, tuning: Tuning) -> None:
        self.live, self.still = live, LevelState(live.level, live.tick_rate)
        self.has_depth = live.has_depth
        self.has_movers = self.has_gliders = self._has_water = self._has_wind = False
        self.platforms: list[Spot] = []  # The floors that follow a route.
        self._swept: dict[int, Area] = {}  # By each moving box that can push or hurt.
        self._tuning = tuning
        self._has_teleports = any(rule.teleport for rule in live.level.rules)
        # A body that is two tiles wide fits a gap only on the line between them.
        self._offset = _HALF if math.ceil(tuning.feel.width) % 2 else 0
        self._probe = FloorProbe(live.level, self.still, tuning)
        self._columns: dict[Place, list[Spot]] = {}
        self._steps: dict[tuple[Spot, int, int], Spot | None] = {}

    def show(self, edits: StillEdits, has_changed: bool = True) -> None:
        apply_edits(self.still, edits)
        routed = routed_boxes(edits)
        self.has_gliders = GLIDING in edits
        self.has_movers = bool(routed) or self.has_gliders
        self._swept = {
            owner: area_swept(box)
            for owner, box in routed.items()
            if box.role in ("solid", "hazard")
        }
        floors = [owner for owner, box in routed.items() if box.role in ("solid", "one_way")]
        self.platforms = [Spot(0, 0, 0, owner) for owner in floors]
        if has_changed:
            self._columns.clear()
            self._steps.clear()
            self._has_water = any(map(self._can_swim_in, self.still.shapes.values()))
            self._has_wind = any(any(shape.wind) for shape in self.still.shapes.values())

    # Finding spots.

    def column(self, x: int, z: int, low: int, high: int) -> list[Spot]:
        """The spots between two heights, in the tile that holds a point. The lowest is first."""
        x, z = self._middle(x, z)
        found = []
        low = max(low, self.still.bottom - self._tuning.height)
        for band in range(low // _BAND, high // _BAND + 1):
            spots = self._columns.get((x, band, z))
            if spots is None:
                spots = self._columns[x, band, z] = sorted(set(self._scan(x, band * _BAND, z)))
            found += [spot for spot in spots if low <= spot.y <= high]
        return found

    def around(self, place: Place, tiles_aside: int, below: int, above: int) -> list[Spot]:
        x, y, z = place
        offsets = range(-tiles_aside * UNIT, tiles_aside * UNIT + 1, UNIT)
        return [
            spot
            for across in offsets
            for along in (offsets if self.has_depth else (0,))
            for spot in self.column(x + across, z + along, y - below * UNIT, y + above * UNIT)
        ]

    def spot_of(self, body: Actor) -> Spot | None:
        """None in the air."""
        place = body.x, body.y, body.z
        if body.climbing:
            return self._nearest(place, LADDER)
        if body.happened & BOUNCED:
            return self._nearest(place, BUMPER)
        if self._has_water and is_swimming(body):
            return self._nearest(place, WATER)
        if not body.grounded:
            return None
        if body.ground >= 0 and (platform := Spot(0, 0, 0, body.ground)) in self.platforms:
            return platform
        return self._floor_at(place)

    def spot_under(self, place: Place) -> Spot:
        """The spot that a point means: the floor under it, or else the nearest around it."""
        if self._is_wet(place) and (water := self._nearest(place, WATER)):
            return water
        if self.can_stand(place):
            return self._floor_at(place)
        near = self.around(place, 0, DEEPEST, 0)[-1:] or self.around(place, 1, 1, 1)
        return min(near, key=lambda spot: distance(spot, place), default=Spot(*place))

    def step(self, spot: Spot, across: int, along: int) -> Spot | None:
        """Where walking or swimming to the next tile ends. A portal is in the way, like a wall."""
        key = spot, across, along
        if key not in self._steps:
            end = self.neighbour(spot, across, along)
            is_barred = end and self.portals(spot, end) - self.portals(spot, spot)
            self._steps[key] = None if is_barred else end
        return self._steps[key]

    def step_towards(self, spot: Spot, place: Place) -> Spot | None:
        x, _, z = place
        across = (x > spot.x + UNIT) - (x < spot.x - UNIT)
        along = (z > spot.z + UNIT) - (z < spot.z - UNIT)
        return self.step(spot, across, along) if across or along else None

    def water_beside(self, spot: Spot, way: int) -> Spot | None:
        """The next spot up (1) or down (-1) in the same water."""
        low, high = sorted((spot.y + way, spot.y + way * UNIT))
        spots = [each for each in self.column(spot.x, spot.z, low, high) if each.support == WATER]
        return min(spots, key=lambda each: abs(each.y - spot.y), default=None)

    # Questions about a spot.

    def room_ahead(self, spot: Spot, across: int, along: int) -> float:
        """How many tiles a walk goes from the middle of this one, towards the next."""
        probe, eighth = self._probe, UNIT // 8
        probe.place(*spot.place)
        for _ in range(8):
            if not (probe.walk(X, across * eighth) and probe.walk(Z, along * eighth)):
                break
        return distance_across(spot, probe.position)

    def can_stand(self, place: Place) -> bool:
        self._probe.place(*place)
        return self._probe.can_stand()

    def must_crouch(self, spot: Spot) -> bool:
        return self._tuning.can_crouch and not self._is_free(spot)

    def meets(self, spot: Spot, role: int) -> bool:
        """Whether a body there overlaps or stands on something with this role."""
        return any(each.role & role for each in self._touched(spot.place))

    def is_exposed(self, spot: Spot) -> bool:
        """Whether a body that stood there would be thrown, blown, teleported, hurt or pushed."""
        if spot.support == BUMPER or spot.moves:
            return spot.support == BUMPER
        if self.portals(spot, spot) or (self._tuning.can_crouch and self.meets(spot, tiles.HAZARD)):
            return True
        if self._has_wind and spot.support != LADDER:
            self._probe.place(*spot.place)
            x, y, z = (to_tiles(each) * self._tuning.rate for each in self._probe.wind())
            lift = max(y, 0.0) * y / (2.0 * self._tuning.gravity)
            if abs(x) + abs(z) >= self._tuning.run_speed or lift > self._tuning.feel.step_height:
                return True
        return self.is_swept(spot)

    def is_swept(self, spot: Spot) -> bool:
        """Whether a moving hazard or solid comes there."""
        margin = 0.5 if spot.support == WATER else 0.1  # A swimmer stops less exactly.
        return bool(self._swept) and not spot.moves and self.period_near(spot, spot, margin) > 0

    def portals(self, one: Spot, other: Spot) -> set[int]:
        """Those that would teleport a body, with no press, on the way between two spots."""
        if not self._has_teleports:
            return set()
        near = self._overlapped(self._box(one.place, other.place))
        return {each.owner for each in near if is_portal(self.still, each)}

    def period_near(self, one: Spot, other: Spot, margin: float) -> int:
        """The longest round of what moves through the space between two spots, or 0."""
        return max(map(self.period, self._movers_near(one, other, margin)), default=0)

    def is_ever_clear(self, frames: list[Frame]) -> bool:
        """Whether a move that was played in the still level can be timed to miss each mover."""
        if not self._swept:
            return True
        path = [frame[:3] for frame in frames]
        low, high = (Spot(*map(pick, *path, path[0])) for pick in (min, max))
        return all(self._can_miss(mover, path) for mover in self._movers_near(low, high, 0.0))

    def is_firm(self, spot: Spot) -> bool:
        """Whether a character can stay there: it is not exposed, and does not crumble."""
        if self.is_exposed(spot):
            return False
        if spot.support != FLOOR or not self.live.has_rules:
            return True
        floors = [each for each in self._touched(spot.place) if each.y1 <= spot.y]
        return all(crumbles_after(self.live, each.owner) < 0 for each in floors)

    def locate(self, spot: Spot, tick: int) -> Place:
        if not spot.moves or (top := self.platform(spot, tick)) is None:
            return spot.place
        z = (top.z0 + top.z1) // 2 + spot.z if self.has_depth else 0
        return (top.x0 + top.x1) // 2 + spot.x, top.y1, z

    def platform(self, spot: Spot, tick: int) -> Collider | None:
        now, self.live.tick = self.live.tick, tick
        top = self.live.surface_of(spot.support)
        self.live.tick = now
        return top

    def period(self, spot: Spot) -> int:
        """The ticks in one round of a platform's route, or 0."""
        top = self.platform(spot, 0) if spot.moves else None
        return top.path.period if top and top.path else 0

    def phases(self, spot: Spot) -> range:
        """Some ticks, spread over that round."""
        period = self.period(spot)
        return range(0, period, -(-period // _PHASES)) if period else range(1)

    def _movers_near(self, one: Spot, other: Spot, margin: float) -> Iterator[Spot]:
        x0, y0, z0 = (min(pair) / UNIT for pair in zip(one.place, other.place, strict=True))
        x1, y1, z1 = (max(pair) / UNIT for pair in zip(one.place, other.place, strict=True))
        feel = self._tuning.feel
        aside, y1 = feel.width / 2 + margin, y1 + feel.height + margin
        return (
            Spot(0, 0, 0, owner)
            for owner, (left, low, back, right, high, front) in self._swept.items()
            if left < x1 + aside and x0 - aside < right and low < y1 and y0 < high
            if not self.has_depth or (back < z1 + aside and z0 - aside < front)
        )

    def _can_miss(self, mover: Spot, path: list[Place]) -> bool:
        boxes = [self._box(place, place) for place in path]
        return any(
            not any(
                (there := self.platform(mover, tick)) and there.overlaps(*box)
                for tick, box in enumerate(boxes, start)
            )
            for start in self.phases(mover)
        )

    def _middle(self, x: int, z: int) -> tuple[int, int]:
        """The nearest place for a spot: the middle of a tile, or for a wide body its corner."""
        x, z = ((each + _HALF - self._offset) // UNIT * UNIT + self._offset for each in (x, z))
        return x, z if self.has_depth else 0

    def _nearest(self, place: Place, support: int) -> Spot | None:
        near = [spot for spot in self.around(place, 1, 2, 2) if spot.support == support]
        return min(near, key=lambda spot: distance(spot, place), default=None)

    def _floor_at(self, place: Place) -> Spot:
        """The nearest middle of a tile that can be walked to. On a narrower ledge, the place."""
        x, y, z = place
        near_x, near_z = self._middle(x, z)
        far_x = near_x + (UNIT if x > near_x else -UNIT)
        far_z = near_z + (UNIT if z > near_z else -UNIT) if self.has_depth else 0
        for to_x, to_z in ((near_x, near_z), (far_x, near_z), (near_x, far_z), (far_x, far_z)):
            if end := self._walk(place, to_x, to_z):
                return end
        return Spot(x, y, z)

    def neighbour(self, spot: Spot, across: int, along: int) -> Spot | None:
        """As `step`, but it may end in a portal. A diagonal needs both ways round."""
        if across and along:
            one, other = self.step(spot, across, 0), self.step(spot, 0, along)
            end = one and self.step(one, 0, along)
            return end if other and end == self.step(other, across, 0) else None
        x, z = self._middle(spot.x + across * UNIT, spot.z + along * UNIT)
        if spot.support == WATER:
            spots = self.column(x, z, spot.y - _HALF, spot.y + _HALF)
            is_clear = self._fits(((x + spot.x) // 2, spot.y, (z + spot.z) // 2))
            return next((each for each in spots if each.support == WATER and is_clear), None)
        return self._walk(spot.place, x, z) if spot.support == FLOOR else None

    def _walk(self, start: Place, x: int, z: int) -> Spot | None:
        probe, (from_x, _, from_z) = self._probe, start
        probe.place(*start)
        if probe.walk(X, x - from_x) and probe.walk(Z, z - from_z) and probe.can_stand():
            return None if self._is_wet(probe.position) else Spot(*probe.position)
        return None

    def _fits(self, place: Place) -> bool:
        return self._probe.fits(*place, self._tuning.half_width, self._tuning.height)

    def _is_free(self, spot: Spot) -> bool:
        return self._fits(spot.place) and not self.meets(spot, tiles.HAZARD)

    def _can_swim_in(self, shape: Shape) -> bool:
        return is_water(shape) and shape.feel.get("swim_speed", self._tuning.feel.swim_speed) > 0

    def _is_water(self, collider: Collider) -> bool:
        return collider.role == tiles.ZONE and self._can_swim_in(self.still.shapes[collider.owner])

    def _is_wet(self, place: Place) -> bool:
        """Whether a body there has its middle in water, and so swims."""
        middle = place[1] + self._tuning.height // 2
        return self._has_water and any(
            each.y0 <= middle < each.y1 and self._is_water(each) for each in self._touched(place)
        )

    def _box(self, one: Place, other: Place) -> _Box:
        """Around a body at both places, and the floor under it."""
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(one, other, strict=True))
        half, height = self._tuning.half_width, self._tuning.height
        return x0 - half, y0 - 1, z0 - half, x1 + half, y1 + height, z1 + half

    def _touched(self, place: Place) -> list[Collider]:
        return self._overlapped(self._box(place, place))

    def _overlapped(self, box: _Box) -> list[Collider]:
        return [each for each in self.still.candidates_in(*box).colliders if each.overlaps(*box)]

    def _scan(self, x: int, low: int, z: int) -> Iterator[Spot]:
        half, high = self._tuning.half_width, low + _BAND
        near = self.still.candidates_in(
            x - half, low - 1, z - half, x + half, high + UNIT, z + half
        )
        for each in [each for each in near.colliders if each.shares_footprint(x, z, half)]:
            if each.role & (tiles.SOLID | tiles.ONE_WAY):
                place = x, (y := each.top_under(x, z, half)), z
                if low <= y < high and self.can_stand(place):
                    yield Spot(*place, WATER if self._is_wet(place) else FLOOR)
            elif each.role & tiles.BUMPER and low <= each.y1 < high:
                yield Spot(x, each.y1, z, BUMPER)
            elif each.role & tiles.LADDER and self._tuning.climb_speed:
                for y in range(max(low, each.y0 // UNIT * UNIT) + _HALF, min(high, each.y1), UNIT):
                    if self._fits((x, y, z)):
                        yield Spot(x, y, z, LADDER)
            elif self._has_water and self._is_water(each):
                for y in range(max(low, each.y0 // UNIT * UNIT - UNIT), min(high, each.y1), UNIT):
                    spot = Spot(x, y, z, WATER)
                    if self._is_free(spot) and self._is_wet(spot.place):
                        yield spot
