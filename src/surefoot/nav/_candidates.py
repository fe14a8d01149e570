"""Choose what to aim for from a spot: the near end of each other surface in reach, and how."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

from surefoot._search.pruning.reach_bounds import ReachBound, ReachBounds, bound_from_floor
from surefoot._simulation.probe import Tuning
from surefoot._world import tiles
from surefoot._world.units import UNIT
from surefoot.nav._records import (
    AT_ONCE,
    BUMPER,
    FLOOR,
    LADDER,
    PLAIN,
    WATER,
    Spot,
    Style,
    UntriedLink,
)
from surefoot.nav._spot_map import DEEPEST, SpotMap, distance, distance_across

# In tiles.
FURTHEST, _NEAR = 32, 12
WALL_CLIMB = 16
_WALL_RANGE = 4  # How far aside a climb by wall jumps may end.
_MOST_TILES_ON = 2  # How far past the near end of a floor an aim may be.
_UNDER_LEDGE = 4  # How far back from an edge a floor beneath it is looked for.
_EDGE_MARGIN = 0.45  # How long before an edge a jump takes off, if that is enough.

_BEST_PHASES = 3  # How many times in a platform's round a move is tried at.
_SIDEWAYS = [(1, 0), (-1, 0)]
_COMPASS = [*_SIDEWAYS, (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_BETWEEN = [(x, z) for x in (-2, -1, 1, 2) for z in (-2, -1, 1, 2) if abs(x) != abs(z)]

Aims = Iterator[tuple[Spot, float]]
"""Each with the tiles that can be run towards it before a take-off."""


class AimFinder:
    def __init__(self, spots: SpotMap, tuning: Tuning) -> None:
        self._spots, self._tuning = spots, tuning
        self.directions = _COMPASS if spots.has_depth else _SIDEWAYS
        self.reach = ReachBounds(bound_from_floor(tuning, 0.0, False))
        speed = tuning.run_speed
        # Enough tiles to reach full speed in.
        self._run_up = min(4, 1 + round(speed * speed / max(1.0, 2 * tuning.feel.acceleration)))

    def from_spot(self, spot: Spot, tick: int, throw: float = 0.0) -> list[UntriedLink]:
        """From where it is at a tick. `throw` is the speed that a bumper there gives."""
        spots, reach, tuning = self._spots, self.reach, self._tuning
        if spot.support == WATER and spots.water_beside(spot, 1):
            return []  # Only the surface can be leapt from.
        if spot.support == BUMPER:
            rise = 1.0 + throw * throw / (2.0 * tuning.gravity)
            reach = ReachBounds(ReachBound(tuning, rise, tuning.run_speed))
        here = Spot(*spots.locate(spot, tick), spot.support)
        aims = dict(self._above_and_below(here, reach))
        is_by_pit = spots.has_depth and not spot.moves and self._is_by_pit(here)
        for way in self.directions + _BETWEEN if is_by_pit else self.directions:
            aims = dict(self._along(here, way, reach)) | aims
        found = [
            UntriedLink(aim, tuple(self._styles(here, aim, room, reach)), tick)
            for aim, room in aims.items()
        ]
        found += self._to_platforms(spot, here, tick, reach)
        return [each for each in found if each.styles] + list(self._under_ledge(spot))

    def to_portals(self, spot: Spot) -> Iterator[UntriedLink]:
        """Press at one, jump up into one, or walk into one."""
        spots = self._spots
        if spot.support == FLOOR and spots.meets(spot, tiles.TRIGGER):
            yield UntriedLink(spot, (Style(acts=True),))
        apex = spot._replace(y=spot.y + self._tuning.jump_height)
        if spot.support == FLOOR and spots.portals(spot, apex):
            yield UntriedLink(spot, (Style(jumps=True),))
        for way in self.directions:
            if not spots.step(spot, *way) and (inside := spots.neighbour(spot, *way)):
                yield UntriedLink(inside, (PLAIN,))

    def tiles_across(self, here: Spot, reach: ReachBounds) -> int:
        """How far past an edge to look. The longer the fall, the further a move can go."""
        if self._spots.has_depth or here.moves:  # These look many times over, and so less far.
            return min(_NEAR, 2 + int(reach.charged.across(-3.0)))
        return min(FURTHEST, 2 + int(reach.charged.across(-max(3.0, here.y / UNIT))))

    def further(self, spot: Spot, untried: UntriedLink) -> Iterator[UntriedLink]:
        """Something was in the way. Aim a tile further on, and stay high, to take another path."""
        aim, style = untried.aim, untried.styles[0]
        across, along = _sign(aim.x - spot.x), _sign(aim.z - spot.z)
        if untried.tiles_on < _MOST_TILES_ON and not spot.moves and (across or along):
            if beyond := self._spots.step(aim, across, along):
                takeoff = style.takeoff + distance_across(aim, beyond)
                style = style._replace(takeoff=takeoff, stays_high=True)
                yield UntriedLink(beyond, (style,), tiles_on=untried.tiles_on + 1)

    def at_best_times(self, platform: Spot, untried: list[UntriedLink]) -> list[UntriedLink]:
        """Try each aim only when the platform is nearest to it."""
        by_aim: dict[Spot, list[UntriedLink]] = {}
        for each in sorted(untried, key=lambda each: self._gap(platform, each.aim, each.tick)):
            by_aim.setdefault(each.aim, []).append(each)
        return [each for times in by_aim.values() for each in times[:_BEST_PHASES]]

    def _gap(self, one: Spot, other: Spot, tick: int) -> float:
        return distance(self._spots.locate(one, tick), self._spots.locate(other, tick))

    def _column(self, x: int, y: int, z: int, reach: ReachBounds) -> list[Spot]:
        """The spots that are not too high, nor under water."""
        rise = max(reach.charged.rise + 0.25, WALL_CLIMB if self._tuning.wall_jump else 0)
        spots = self._spots.column(x, z, y - DEEPEST * UNIT, y + round(min(rise, DEEPEST) * UNIT))
        return [s for s in spots if s.support != WATER or not self._spots.water_beside(s, 1)]

    def _is_by_pit(self, here: Spot) -> bool:
        x, y, z = here.place
        return not all(
            self._spots.column(x + across * UNIT, z + along * UNIT, y - 2 * UNIT, y + 8 * UNIT)
            for across, along in _COMPASS[:4]
        )

    def _above_and_below(self, here: Spot, reach: ReachBounds) -> Aims:
        def is_open(spot: Spot) -> bool:
            return spot.support != FLOOR or self._spots.meets(spot, tiles.ONE_WAY | tiles.LADDER)

        column = self._column(*here.place, reach)
        below = [spot for spot in column if spot.y < here.y]
        above = [spot for spot in column if spot.y > here.y]
        if below and is_open(here):
            yield below[-1], 0.0
        if above and is_open(above[0]):
            yield above[0], 0.0

    def _under_ledge(self, here: Spot) -> Iterator[UntriedLink]:
        """The floor beneath an edge, where a plain drop would miss it."""
        spots = self._spots
        if spots.has_depth or here.support != FLOOR:
            return
        edges = [across for across in (1, -1) if not spots.step(here, across, 0)]
        for across, back in product(edges, range(_UNDER_LEDGE)):
            x = here.x - across * back * UNIT
            for aim in spots.column(x, 0, here.y - DEEPEST * UNIT, here.y - UNIT * (1 + back))[-1:]:
                if not spots.step(aim, across, 0):
                    yield UntriedLink(aim, (Style(steps_off=across),))

    def _along(self, here: Spot, way: tuple[int, int], reach: ReachBounds) -> Aims:
        spots, (x, y, z) = self._spots, here.place
        longer = max(map(abs, way))
        across, along = (int(each / longer) for each in way)
        last, steps = here, 0
        while steps < self._run_up and (ahead := spots.step(last, across, along)):
            last, steps = ahead, steps + 1
        has_edge = steps < self._run_up
        if spots.has_depth and not has_edge:
            return
        room = distance_across(here, last)
        if here.moves and (top := spots.platform(here, 0)):
            room = (top.x1 - top.x0 if across else top.z1 - top.z0) / (2 * UNIT)
        elif has_edge and here.support == FLOOR:
            room += spots.room_ahead(last, across, along)

        before = self._column(x, y, z, reach)
        # The surfaces that the last column had, and that need no further aim.
        known = [spot for spot in before if spot.y >= y or spot.support == LADDER]
        furthest = steps + self.tiles_across(here, reach) if has_edge else 4
        for count in range(1, furthest + 1):
            to_x, to_z = (count * UNIT * each // longer for each in way)
            column = self._column(x + to_x, y, z + to_z, reach)
            known = [end for spot in known if (end := spots.step(spot, across, along))]
            rungs = [spot for spot in column if spot.support == LADDER]
            rung = min(rungs, key=lambda spot: abs(spot.y - y - UNIT), default=None)
            for spot in column:
                if spot in known or (spot.support == LADDER and (spot != rung or not has_edge)):
                    continue
                if spot.y < y:
                    is_covered = _has_floor(column, spot.y, y) and _has_floor(before, spot.y, y)
                    if count <= steps or not has_edge or is_covered:
                        continue
                known.append(spot)
                yield spot, room if has_edge else 0.0
            if spots.has_depth and count > steps and any(spot.y >= y for spot in column):
                return  # Whatever lies beyond is better reached from there.
            before = column

    def _to_platforms(
        self, spot: Spot, here: Spot, tick: int, reach: ReachBounds
    ) -> Iterator[UntriedLink]:
        for aim in self._spots.platforms:
            times = [tick]
            if not spot.moves:
                times = sorted(self._spots.phases(aim), key=partial(self._gap, spot, aim))
            for when in times[:_BEST_PHASES] if aim != spot else ():
                there = Spot(*self._spots.locate(aim, when), aim.support)
                top = self._spots.platform(aim, when)
                half = (top.x1 - top.x0) / (2 * UNIT) if top else 0.0
                gap = distance_across(here, there) - half
                if gap > 2.0 and self._spots.step_towards(here, there.place):
                    continue  # It is better reached from nearer.
                if gap < reach.charged.across(0.0) + 1.0:
                    room = half if spot.moves else 0.8
                    styles = tuple(self._styles(here, there, room, reach, half))
                    yield UntriedLink(aim, styles, when)

    def _styles(
        self, here: Spot, aim: Spot, room: float, reach: ReachBounds, slack: float = 0.5
    ) -> Iterator[Style]:
        """Those that may get there, the plainest first. It may land `slack` tiles short."""
        tuning, feel = self._tuning, self._tuning.feel
        gap, climb = distance_across(here, aim), (aim.y - here.y) / UNIT
        if not gap and climb < 0 and here.support == FLOOR and aim.support != LADDER:
            yield Style(drops_through=True)
            return
        flight = max(0.0, gap - room - slack - feel.width / 2)
        jumps = here.support != BUMPER
        is_in_reach = flight <= reach.plain.across(climb)
        is_step = gap < 1.5 and not {LADDER, WATER}.isdisjoint((here.support, aim.support))
        fall = math.sqrt(2.0 * max(0.0, -climb) / tuning.gravity) * tuning.run_speed
        needs_no_press = tuning.auto_jump_ledges or tuning.auto_jump_edges or not jumps
        if is_step or (climb <= 0 and flight <= fall) or (is_in_reach and needs_no_press):
            yield PLAIN
        if jumps and not tuning.manual_jump:
            return

        takeoffs = [gap - room + _EDGE_MARGIN, gap - room] if room > _EDGE_MARGIN else [AT_ONCE]
        is_overhead = climb > 1.0 and 0.0 < gap < 2.5
        if is_in_reach and jumps:
            if climb < 0.45 * feel.jump_height and gap < 3.5 and tuning.has_short_hop:
                yield Style(jumps, hops=True)
            if len(takeoffs) > 1 and gap <= 0.8 * reach.plain.across(climb):
                yield Style(jumps)
            yield from (Style(jumps, takeoff) for takeoff in takeoffs)
            if is_overhead:
                yield Style(jumps, rises_first=True)
        utmost = Style(jumps, takeoffs[0], air_jumps=True, dashes=True)
        if (feel.air_jumps or feel.dash_charges) and flight <= reach.charged.across(climb):
            yield utmost
            if is_overhead:
                yield utmost._replace(takeoff=AT_ONCE, rises_first=True)
        if tuning.wall_jump and climb > 0 and gap - room <= _WALL_RANGE:
            yield Style(jumps, takeoffs[0], wall_jumps=True)
            yield Style(jumps, takeoffs[0], wall_jumps=True, crosses=True)
            if feel.air_jumps or feel.dash_charges:
                yield utmost._replace(wall_jumps=True)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _has_floor(column: list[Spot], above: int, up_to: int) -> bool:
    return any(above < spot.y <= up_to and spot.support == FLOOR for spot in column)
