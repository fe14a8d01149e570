"""Make each prop's boxes or its ramp."""

import math
from collections.abc import Container
from dataclasses import replace
from typing import Any, NamedTuple

from surefoot._base import values
from surefoot._formats.building.moving_platforms import Movers
from surefoot._formats.limits import Budgets
from surefoot._formats.roles.words import allows_auto_jump
from surefoot._formats.scene import Layer, Outline, Rectangle, Scene, bounds_of
from surefoot._formats.top_down.footprints import is_exact, rectangles_of
from surefoot._formats.top_down.ground import beside
from surefoot._formats.top_down.labels import Form, direction_in, length_in
from surefoot._formats.top_down.props import RAMPS, SLABS, Prop
from surefoot._formats.top_down.standing import Footing, Stand
from surefoot._formats.wording import Doubts
from surefoot._world.shapes import RAMP_DIRECTIONS, Box, Ramp, Route, Shape
from surefoot._world.tiles import SLOPE_RISES

_SLAB = 0.25
_STEPS_A_TILE = 4
_OPPOSITE = {"+x": "-x", "-x": "+x", "+z": "-z", "-z": "+z"}
# Outlines of these are covered, and of the others filled from within, so that no way opens up.
_OBSTACLES = ("solid", "hazard")

_POINTS = "these are points, so nothing touches them"
_STEPPED = "these have slanted or curved edges, which became steps of a quarter tile or so"
_TOO_THIN = "these have no area, and were left out"
_NOT_SQUARE = "stairs and ramps must be rectangles that lie along the grid, so these were left out"
_NO_HEIGHT = "these solids have no height, so they are 1 tile tall, which a jump may clear"
_AT_FOOT = "these are tall tile objects, so only the bottom tile of each is a hazard's footprint"
_BURIED = "part of each of these is under higher ground, as it stands on the ground at its middle"
_NO_CLIMB = "these have no higher ground to climb to, and by default rise 1 tile, to the north"
_TWO_CLIMBS = "these have higher ground on several sides and no rises, so their way is a guess"
_NO_RISE = "these have no rise, so they go up to the higher ground beside them"


class _Climb(NamedTuple):
    """Higher ground on one side. The best way up sorts first."""

    is_blocked: bool
    misfit: float
    height: float
    shortness: float
    side: str


class ShapeMaker:
    def __init__(
        self,
        scene: Scene,
        terrain: Container[Layer],
        footing: Footing,
        movers: Movers,
        doubts: Doubts,
    ) -> None:
        self._scene = scene
        self._terrain = terrain
        self._footing = footing
        self._ground = footing.ground
        self._movers = movers
        self._doubts = doubts
        self._budgets = Budgets()

    def shapes(self, prop: Prop, stand: Stand) -> list[Shape]:
        is_ramp = prop.form in RAMPS or prop.role in SLOPE_RISES
        made = (
            self._ramps(prop, stand)
            if is_ramp and prop.role != "goal"
            else self._boxes(prop, stand)
        )
        return [self._budgets.counted(shape) for shape in made]

    def _ramps(self, prop: Prop, stand: Stand) -> list[Shape]:
        if not all(each.is_box or len(each.points) == 1 for each in prop.outlines):
            self._doubt(_NOT_SQUARE, prop)
            return []
        label, area = (
            prop.thing.label,
            self._clear_of_cliff(prop, stand, _at_least_a_tile(prop.area)),
        )
        height, steps = length_in(label, "height") or None, length_in(label, "steps")
        rises = SLOPE_RISES.get(prop.role) or direction_in(label)
        if height is None or rises is None:
            climbs = self._climbs(area, stand.y, height)
            climbs = [climb for climb in climbs if rises in (None, climb.side)]
            if not climbs:
                self._doubt(_NO_CLIMB, prop)
            elif len(climbs) > 1 and climbs[0][:2] == climbs[1][:2]:
                self._doubt(_TWO_CLIMBS, prop)
            height = height or (climbs[0].height if climbs else 1.0)
            rises = rises or (climbs[0].side if climbs else "-z")
        if not steps:
            steps = min(math.ceil(height * _STEPS_A_TILE), 1_000) if prop.form is Form.STAIRS else 0
        x, z, width, depth = area
        count = values.whole_number("steps", int(steps) if steps == int(steps) else steps, 0, 1_000)
        ramp = Ramp(x, stand.y, width, height, z, depth, rises, count, **_surface(prop))
        self._footing.add_ramp(ramp)
        return [ramp]

    def _boxes(self, prop: Prop, stand: Stand) -> list[Shape]:
        areas, route = self._areas(prop), None
        if prop.thing.item and areas:
            areas, route = self._travel(prop, stand, areas)
        y, height = self._span(prop, stand)
        boxes: list[Shape] = []
        for area in areas:
            footprint, base = stand.footprint(area), y
            if prop.form in SLABS or prop.role == "moving_platform":
                self._footing.add_slab(area, y + height)
            elif prop.role == "ladder":
                footprint = self._clear_of_cliff(prop, stand, area)
                climbs = [] if _has(prop, "height") else self._climbs(footprint, y, None)
                height = climbs[0].height if climbs else height
            elif prop.role in _OBSTACLES and not (route or _has(prop, "elevation")):
                # It reaches down to any lower ground, or there would be a way under it.
                tops = self._ground.tops_under(footprint)
                base = min({y, *tops})
                if prop.thing.item and max({y, *tops}) >= y + height > y:
                    self._doubt(_BURIED, prop)
            x, z, width, depth = footprint
            boxes.append(Box(x, base, width, y - base + height, z, depth, route, **_surface(prop)))
        return boxes

    def _areas(self, prop: Prop) -> list[Rectangle]:
        """Where the editor shows each of its boxes."""
        if prop.area[2:] == (0, 0):
            if prop.role in ("solid", "one_way") and not (prop.form or _has(prop, "height")):
                self._doubt(_POINTS, prop)
                return []
            return [_at_least_a_tile(prop.area)]
        if prop.role == "goal" and 0 in prop.area[2:]:
            return [_at_least_a_tile(prop.area)]
        covering = prop.role in _OBSTACLES and prop.form not in SLABS
        areas = [
            area
            for outline in prop.outlines
            for area in rectangles_of(outline, covering=covering, budget=self._budgets.vertices)
        ]
        if not areas or not all(map(is_exact, prop.outlines)):
            self._doubt(_STEPPED if areas else _TOO_THIN, prop)
        return areas

    def _span(self, prop: Prop, stand: Stand) -> tuple[float, float]:
        """The y of its underside, and its height."""
        label = prop.thing.label
        # On a tile of the ground, `height` is the column's.
        is_own = prop.thing.item or prop.thing.layer not in self._terrain
        height = length_in(label, "height") if is_own else None
        floats = prop.role == "moving_platform" or (stand.over_hole and prop.role == "one_way")
        if (prop.form in SLABS and prop.role != "goal") or (floats and not height):
            return stand.y - _SLAB, _SLAB
        if not height and prop.role == "solid" and not (prop.form or prop.picture_height):
            self._doubt(_NO_HEIGHT, prop)
        if prop.role == "hazard" and prop.picture_height > 1 and not prop.thing.outlines:
            self._doubt(_AT_FOOT, prop)
        return stand.y, height or prop.picture_height or 1.0

    def _travel(
        self, prop: Prop, stand: Stand, areas: list[Rectangle]
    ) -> tuple[list[Rectangle], Route | None]:
        """The route of an object that moves, and where it begins."""
        thing = prop.thing
        rise = (
            length_in(thing.label, "rise") if prop.role in ("moving_platform", "one_way") else None
        )
        is_lift = prop.form is Form.LIFT or bool(rise)
        if is_lift and not self._movers.has_route(thing):
            if not rise and (climbs := self._climbs(stand.footprint(prop.area), stand.y, None)):
                self._doubt(_NO_RISE, prop)
                rise = min(climb.height for climb in climbs)
            return areas, _paused(prop, self._movers.lift_route(thing, rise))
        flat = self._movers.box(thing, prop.role, prop.name)
        if flat is None or flat.route is None:
            return areas, None
        # The box is a side view's, whose y runs up the editor's map.
        stops = flat.route.offsets
        offsets = [(x, (rise or 0) * i / len(stops), -up) for i, (x, up) in enumerate(stops, 1)]
        route = _paused(prop, replace(flat.route, offsets=offsets))
        x, row = flat.x, self._scene.size[1] - flat.y - flat.height
        assert thing.item is not None
        own = Outline.around(bounds_of(thing.outlines or [thing.item.frame]))
        left, top, *size = own.mapped(self._scene.to_cells).bounds
        if math.dist(size, (flat.width, flat.height)) > 1e-6:  # A path, with a made-up size.
            return [(x, row, flat.width, flat.height)], route
        return [(a + x - left, b + row - top, width, depth) for a, b, width, depth in areas], route

    def _climbs(self, footprint: Rectangle, y: float, height: float | None) -> list[_Climb]:
        """The sides with higher ground, from the likeliest for stairs to climb to."""
        gains = {}
        for side in RAMP_DIRECTIONS:
            if higher := [t for t in self._footing.tops_beside(footprint, side, y) if t > y]:
                gains[side] = max(higher, key=higher.count) - y
        return sorted(
            _Climb(
                _OPPOSITE[side] in gains,
                abs(gain - height) if height else 0,
                gain,
                -footprint[2 if side[1] == "x" else 3],
                side,
            )
            for side, gain in gains.items()
        )

    def _clear_of_cliff(self, prop: Prop, stand: Stand, area: Rectangle) -> Rectangle:
        """The footprint of stairs or a ladder, less what is only drawn over a cliff's face."""
        x, z, width, depth = footprint = stand.footprint(area)
        is_picture = self._ground.is_painted or not prop.thing.item
        if not is_picture or _has(prop, "elevation"):
            return footprint
        north = z
        while (top := self._ground.top_at(*next(beside((x, north, width, 0), "+z")))) is not None:
            if top <= stand.y or north > z + depth + top - stand.y:
                break
            north = math.floor(north + 0.25) + 1
        if north == z:
            return footprint
        return x, north, width, max(z + depth - north, 0) or min(depth, 1)

    def _doubt(self, doubt: str, prop: Prop) -> None:
        self._doubts.add(doubt, prop.thing.called)


def _has(prop: Prop, name: str) -> bool:
    return length_in(prop.thing.label, name) is not None


def _at_least_a_tile(area: Rectangle) -> Rectangle:
    """A point or a line as an area one tile across."""
    left, top, width, depth = area
    return left - (0 if width else 0.5), top - (0 if depth else 0.5), width or 1, depth or 1


def _paused(prop: Prop, route: Route | None) -> Route | None:
    return route and replace(route, pause=length_in(prop.thing.label, "pause") or 0)


def _surface(prop: Prop) -> dict[str, Any]:
    thing = prop.thing
    is_solid = prop.role == "moving_platform" or prop.role in SLOPE_RISES
    numbers = {name: length_in(thing.label, name) for name in ("grip", "throw_height")}
    return {
        "role": "solid" if is_solid else prop.role,
        "name": prop.name,
        "auto_jump": allows_auto_jump(*thing.labels, default=prop.form is not Form.FENCE),
        **{name: number for name, number in numbers.items() if number is not None},
    }
