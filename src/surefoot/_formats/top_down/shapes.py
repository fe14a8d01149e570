"""Make each prop's boxes or its ramp."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from surefoot._base import values
from surefoot._formats.building.moving_platforms import Movers
from surefoot._formats.limits import Budgets
from surefoot._formats.roles.words import allows_auto_jump
from surefoot._formats.scene import Outline, Rectangle, Scene, bounds_of
from surefoot._formats.top_down.areas import AreaIndex, at_least_a_tile, without
from surefoot._formats.top_down.climbs import clear_of_cliff, climbs_from
from surefoot._formats.top_down.footprints import is_exact, rectangles_of
from surefoot._formats.top_down.labels import Form, direction_in
from surefoot._formats.top_down.props import Prop
from surefoot._formats.top_down.standing import Footing, Stand
from surefoot._formats.wording import Doubts
from surefoot._world.shapes import Box, Ramp, Route, Shape
from surefoot._world.tiles import SLOPE_RISES

_SLAB = 0.25
_STEPS_A_TILE, _MOST_STEPS = 4, 1_000
# Boxes for these roles cover an outline, and others fit inside it, so no false way opens up.
_OBSTACLES = ("solid", "hazard")

_POINTS = "these are points, so nothing touches them"
_STEPPED = "these have slanted or curved edges, which became steps of a quarter tile or so"
_TOO_THIN = "these have no area, and were left out"
_NOT_SQUARE = "stairs and ramps must be rectangles that lie along the grid, so these were left out"
_NO_HEIGHT = "these solids have no height, so they are 1 tile tall, which a jump may clear"
_AT_FOOT = "these hazards are tall tile objects, so only the bottom tile of each is its footprint"
_BURIED = "part of each of these is under higher ground, as it stands on the ground at its middle"
_NO_CLIMB = "these have no higher ground to climb to, and by default rise 1 tile, to the north"
_TWO_CLIMBS = "these have higher ground on several sides and no rises, so their way is a guess"
_NO_RISE = "these have no rise, so they go up to the higher ground beside them"


class ShapeMaker:
    def __init__(self, scene: Scene, footing: Footing, movers: Movers, doubts: Doubts) -> None:
        self._scene = scene
        self._footing = footing
        self._ground = footing.ground
        self._movers = movers
        self._doubts = doubts
        self._budgets = Budgets()
        self._depths = {layer: index for index, layer in enumerate(scene.layers)}
        # The top of each bridge, and its layer's place in the drawing order.
        self._bridges: AreaIndex[tuple[float, int]] = AreaIndex(self._ground.lookups)

    def shapes(self, prop: Prop, stand: Stand) -> list[Shape]:
        if prop.role == "ladder":
            made = self._ladders(prop, stand)
        elif prop.climbs:
            made = self._ramps(prop, stand)
        else:
            made = self._boxes(prop, stand)
        return list(map(self._budgets.counted, made))

    def _ramps(self, prop: Prop, stand: Stand) -> Iterator[Shape]:
        if not all(each.is_box or len(each.points) == 1 for each in prop.outlines):
            self._doubt(_NOT_SQUARE, prop)
            return
        footprint = self._against_cliff(prop, stand, at_least_a_tile(prop.area))
        height = prop.length("height")
        rises = SLOPE_RISES.get(prop.role) or direction_in(prop.labels)
        if not height or not rises:
            found = climbs_from(self._footing, footprint, stand.y, height)
            climbs = [climb for climb in found if rises in (None, climb.side)]
            if not climbs:
                self._doubt(_NO_CLIMB, prop)
            elif len(climbs) > 1 and climbs[0][:2] == climbs[1][:2]:
                self._doubt(_TWO_CLIMBS, prop)
            height = height or (climbs[0].height if climbs else 1.0)
            rises = rises or (climbs[0].side if climbs else "-z")
        usual = min(math.ceil(height * _STEPS_A_TILE), _MOST_STEPS) * (prop.form is Form.STAIRS)
        steps = round(values.number("steps", prop.length("steps") or max(usual, 0), 0, _MOST_STEPS))
        x, z, width, depth = footprint
        ramp = Ramp(x, stand.y, width, height, z, depth, rises, steps, **_surface(prop))
        self._footing.add_ramp(ramp)
        yield ramp

    def _ladders(self, prop: Prop, stand: Stand) -> Iterator[Shape]:
        for area in self._areas(prop):
            footprint = self._against_cliff(prop, stand, area)
            climbs = climbs_from(self._footing, footprint, stand.y)
            height = prop.length("height") or (climbs[0].height if climbs else prop.picture_height)
            yield _box(prop, footprint, stand.y, height or 1)

    def _against_cliff(self, prop: Prop, stand: Stand, area: Rectangle) -> Rectangle:
        is_picture = self._ground.is_painted or not prop.thing.item
        if is_picture and prop.length("elevation") is None:
            return clear_of_cliff(self._ground, stand.footprint(area), stand.y)
        return stand.footprint(area)

    def _boxes(self, prop: Prop, stand: Stand) -> Iterator[Shape]:
        areas, route = self._areas(prop), None
        if prop.thing.item and areas:
            areas, route = self._travel(prop, stand, areas)
        y, height = self._span(prop, stand)
        is_grounded = not (route or prop.is_slab) and prop.length("elevation") is None
        for area in areas:
            if is_grounded and prop.role in _OBSTACLES:
                yield from self._obstacle(prop, stand, area, height)
                continue
            footprint = stand.footprint(area)
            yield _box(prop, footprint, y, height, route)
            if prop.is_slab:
                self._footing.add_slab(footprint, y + height)
            if prop.form is Form.BRIDGE:
                self._bridges.add(footprint, (y + height, self._depths[prop.thing.layer]))

    def _obstacle(self, prop: Prop, stand: Stand, area: Rectangle, height: float) -> Iterator[Box]:
        """It reaches down to any lower ground, or there would be a way under it."""
        is_line = prop.thing.item is not None and not prop.outlines[0].closed
        if is_line and (y := self._footing.shown_under(area)) is not None:
            stand = Stand(y, self._ground.shift(y))  # A fence follows the ground.
        parts, top = [stand.footprint(area)], stand.y + height
        tops = {stand.y, *self._ground.tops_under(parts[0])}
        if prop.thing.item and max(tops) >= top:
            self._doubt(_BURIED, prop)
        if prop.role == "hazard" and not prop.thing.item:
            # Lava does not reach through a low bridge that is drawn over it.
            for bridge, (y, depth) in self._bridges.touching(parts[0]):
                if stand.y <= y < top and depth > self._depths[prop.thing.layer]:
                    self._ground.lookups.spend(len(parts))
                    parts = [rest for part in parts for rest in without(part, bridge)]
        for part in parts:
            yield _box(prop, part, min(tops), stand.y - min(tops) + height)

    def _areas(self, prop: Prop) -> list[Rectangle]:
        """Where the editor shows each of its boxes."""
        is_point = prop.area[2:] == (0, 0)
        if is_point and prop.role in ("solid", "one_way") and not prop.form:
            self._doubt(_POINTS, prop)
            return []
        if is_point or (prop.role == "goal" and 0 in prop.area[2:]):
            return [at_least_a_tile(prop.area)]
        covering = prop.role in _OBSTACLES and not prop.is_slab
        areas = [
            area
            for outline in prop.outlines
            for area in rectangles_of(outline, covering=covering, budget=self._budgets.vertices)
        ]
        is_path = prop.role == "moving_platform" and prop.thing.item and prop.thing.item.is_drawn
        if not areas or not (is_path or all(map(is_exact, prop.outlines))):
            self._doubt(_STEPPED if areas else _TOO_THIN, prop)
        return areas

    def _span(self, prop: Prop, stand: Stand) -> tuple[float, float]:
        """The y of its underside, and its height."""
        height = (
            None
            if prop.form in (Form.BRIDGE, Form.LIFT) and prop.is_slab
            else prop.length("height")
        )
        is_floor = stand.over_hole or prop.thing.layer.storey is not None
        if not height and (prop.is_slab or (prop.role == "one_way" and is_floor)):
            return stand.y - _SLAB, _SLAB
        if not height and prop.role == "solid" and not (prop.form or prop.picture_height):
            self._doubt(_NO_HEIGHT if any(prop.area[2:]) else "", prop)
        if prop.role == "hazard" and prop.picture_height > 1 and not prop.thing.outlines:
            self._doubt(_AT_FOOT, prop)
        return stand.y, values.number("height", height or prop.picture_height or 1, 0)

    def _travel(
        self, prop: Prop, stand: Stand, areas: list[Rectangle]
    ) -> tuple[list[Rectangle], Route | None]:
        """Where an object begins, and its route if it moves."""
        thing = prop.thing
        rise = prop.length("rise") if prop.is_slab or prop.role == "one_way" else None
        if (rise or prop.form is Form.LIFT) and not self._movers.has_route(thing):
            climbs = [] if rise else climbs_from(self._footing, stand.footprint(prop.area), stand.y)
            if climbs:
                self._doubt(_NO_RISE, prop)
                rise = min(climb.height for climb in climbs)
            return areas, _paused(prop, self._movers.lift_route(thing, rise))
        flat = self._movers.box(thing, prop.role, prop.name)
        if flat is None or flat.route is None or thing.item is None:
            return areas, None
        # The box is a side view's, whose y runs up the editor's map.
        stops = flat.route.offsets
        offsets = [(x, (rise or 0) * i / len(stops), -up) for i, (x, up) in enumerate(stops, 1)]
        route = _paused(prop, replace(flat.route, offsets=offsets))
        x, row = flat.x, self._scene.size[1] - flat.y - flat.height
        own = Outline.around(bounds_of(thing.outlines or [thing.item.frame]))
        left, top, *size = own.mapped(self._scene.to_cells).bounds
        if math.dist(size, (flat.width, flat.height)) > 1e-6:  # A path, with a made-up size.
            return [(x, row, flat.width, flat.height)], route
        return [(a + x - left, b + row - top, width, depth) for a, b, width, depth in areas], route

    def _doubt(self, doubt: str, prop: Prop) -> None:
        self._doubts.add(doubt, prop.thing.called)


def _box(
    prop: Prop, footprint: Rectangle, y: float, height: float, route: Route | None = None
) -> Box:
    x, z, width, depth = footprint
    return Box(x, y, width, height, z, depth, route, **_surface(prop))


def _paused(prop: Prop, route: Route | None) -> Route | None:
    return route and replace(route, pause=prop.length("pause") or 0)


def _surface(prop: Prop) -> dict[str, Any]:
    is_solid = prop.role == "moving_platform" or prop.role in SLOPE_RISES
    # LDtk gives every field a value, so 0 stands for none.
    numbers = {name: number for name in ("grip", "throw_height") if (number := prop.length(name))}
    return numbers | {
        "role": "solid" if is_solid else prop.role,
        "name": prop.name,
        "auto_jump": allows_auto_jump(*prop.thing.labels, default=prop.form is not Form.FENCE),
    }
