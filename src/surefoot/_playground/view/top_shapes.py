"""Paint a height map's columns and shapes, each in its material."""

import math
from collections.abc import Sequence

from surefoot._playground.view import colours, side_shapes
from surefoot._playground.view.colours import Colour, darker, lighter, mix, scatter
from surefoot._playground.view.materials import COLOURS, FLOWERS, OPACITIES
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.prism_map import PrismMap
from surefoot._playground.view.prisms import Prism
from surefoot._playground.view.projection import DEPTH, RISE, from_above
from surefoot.engines._extents import Extent, touch

_SHADE = (196, 200, 220)
# One for each tile of height, from the lowest ground. Higher still, they run back again.
_GROUNDS = (
    (72, 158, 96),
    (118, 196, 92),
    (176, 220, 104),
    (230, 230, 150),
    (232, 194, 124),
    (214, 146, 128),
    (172, 158, 170),
    (206, 204, 218),
    (234, 242, 250),
)
_TOPS = COLOURS | {"earth": (226, 198, 140), "stairs": lighter(colours.STONE)}
_LINE = 0.05
_INWARDS = ((0, -_LINE), (-_LINE, 0), (0, _LINE), (_LINE, 0))


def paint_prism_map(pen: Pen, prism_map: PrismMap) -> None:
    left, low, right, high = area = pen.area
    for x, z in prism_map.cells_within((left - 0.2, low - 1, right + 0.2, high)):
        prisms = prism_map.cell(x, z)
        for prism in prisms:
            if not touch(screen_area(prism, 0.6), area):
                continue
            if prism.material == "ground":
                _column(pen, prism, prism_map)
                _shadows(pen, prism, [*prism_map.cell(x - 1, z), *prisms])
            else:
                paint_prism(pen, prism)


def paint_prism(pen: Pen, prism: Prism) -> None:
    match prism.material:
        case "hazard":
            _spikes(pen, prism)
        case "bumper":
            left, low, right, high = footprint(prism, prism.y0)
            foot = low + (high - low) * 0.3
            side_shapes.mushroom(
                pen, (left, foot, right, foot + 0.35 + (prism.y1 - prism.y0) * RISE)
            )
        case "ladder":
            (left, high), (right, _), (_, low), _ = prism.front_face
            side_shapes.ladder(pen, (left, low, right, high))
        case "zone":
            floor = prism._replace(tops=(prism.y0,) * 4)
            pen.tint(floor.top_face, COLOURS["zone"], OPACITIES["zone"])
            _rims(pen, floor, COLOURS["zone"])
        case "water":
            for face in (prism.top_face, prism.front_face)[: 1 + prism.rims[2]]:
                pen.tint(face, colours.WATER, OPACITIES["water"])
            side_shapes.ripples(pen, footprint(prism, prism.y1))
        case _:
            _solid(pen, prism)


def paint_belt_arrows(pen: Pen, belt: Prism, speed: Sequence[float], seconds: float) -> None:
    length = math.hypot(*speed)
    dx, dz = speed[0] / length * 0.14, speed[1] / length * 0.14
    for x in pen.columns(belt.x0 + (0.5 + seconds * speed[0]) % 1, belt.x1 - 0.15):
        back = from_above(0, belt.y1, belt.z0)[1]
        first = from_above(0, belt.y1, belt.z1 - (0.5 - seconds * speed[1]) % 1)[1]
        for up in pen.rows(first, back - 0.15, DEPTH) if x > belt.x0 + 0.15 else ():
            wings = ((-dx + 1.5 * dz, -dz - 1.5 * dx), (dx, dz), (-dx - 1.5 * dz, -dz + 1.5 * dx))
            pen.line([(x + a, up - b * DEPTH) for a, b in wings], colours.GOLD, 0.08)


def footprint(prism: Prism, y: float) -> Extent:
    return *from_above(prism.x0, y, prism.z1), *from_above(prism.x1, y, prism.z0)


def screen_area(prism: Prism, margin: float) -> Extent:
    low, high = footprint(prism, prism.y0)[1], footprint(prism, prism.y1)[3]
    return prism.x0 - margin, low - margin, prism.x1 + margin, high + margin


def _column(pen: Pen, column: Prism, prism_map: PrismMap) -> None:
    x, z, y = int(column.x0), int(column.z0), column.y1
    colour = _ground_colour(y - prism_map.lowest)
    left, low, right, high = top = footprint(column, y)
    if column.rims[2]:
        _cliff(pen, column, colour, hangs=prism_map.height(x, z + 1) is None)
    pen.box(top, lighter(colour, 0.05) if (x + z) % 2 else colour)
    luck = scatter(x, z)
    across, up = left + 0.25 + 0.5 * scatter(x, z, 1), low + 0.2 + 0.3 * scatter(x, z, 2)
    if luck < 0.07:
        pen.dot((across, up), 0.075, FLOWERS[(x + z) % len(FLOWERS)])
        pen.dot((across, up), 0.03, colours.ORANGE)
    elif luck < 0.25:
        tuft = [(-0.12, 0.1), (-0.05, 0), (0, 0.14), (0.05, 0), (0.12, 0.1)]
        pen.line([(across + a, up + b) for a, b in tuft], darker(colour, 0.18), 0.035)
    to_the_left, behind = prism_map.height(x - 1, z), prism_map.height(x, z - 1)
    if to_the_left is not None and to_the_left > y:
        width = min(0.5, 0.12 + 0.12 * (to_the_left - y))
        pen.shade((left, low, left + width, high), _SHADE)
        left += width
    if behind is not None and behind > y:
        pen.shade((left, high - 0.13, right, high), _SHADE)
    _rims(pen, column, darker(colour, 0.55), skip_front=True)


def _shadows(pen: Pen, column: Prism, others: list[Prism]) -> None:
    """What floats casts a shadow, which the light from the left shifts by how high it is."""
    for other in others:
        if other.is_opaque and other.material != "ground" and other.y0 > column.y1:
            shift = min(1.0, 0.2 * (other.y0 - column.y1))
            left, low, right, high = footprint(other, column.y1)
            left, right = max(left + shift, column.x0), min(right + shift, column.x1)
            if right > left:
                pen.shade((left, low, right, high), _SHADE)


def _cliff(pen: Pen, column: Prism, turf: Colour, hangs: bool) -> None:
    """A wall with a stripe for each tile of height, so that it can be measured by eye."""
    (left, high), (right, _), (_, low), _ = column.front_face
    ground = from_above(0, 0, column.z1)[1]
    for up in pen.rows(ground + math.floor(column.y0) * RISE, high, RISE):
        stripe = colours.EARTH if round((up - ground) / RISE) % 2 else colours.EARTH_DARK
        pen.box((left, max(up, low), right, min(up + RISE, high)), stripe)
    if hangs:
        tip = left + 0.3 + 0.4 * scatter(int(left), int(column.z0), 3)
        drop = 0.25 + 0.5 * scatter(int(left), int(column.z0), 4)
        pen.polygon([(left, low), (tip, low - drop), (right, low)], darker(colours.EARTH_DARK))
        pen.box((left, low, right, low + 0.35), darker(colours.EARTH_DARK))
    for x, is_rim in ((left, column.rims[3]), (right - _LINE, column.rims[1])):
        if is_rim:
            pen.box((x, low, x + _LINE, high), darker(colours.EARTH, 0.6))
    if high - low > 0.2:
        for third in range(3):
            pen.oval((left + (third + 0.5) / 3, high - 0.04), 1 / 6, 0.13, darker(turf, 0.25))


def _solid(pen: Pen, prism: Prism) -> None:
    colour, tops = _TOPS[prism.material], prism.tops
    if prism.rims[2]:
        wall = colours.EARTH if prism.material == "earth" else darker(colour, 0.35)
        left, right, *base = prism.front_face
        pen.polygon(prism.front_face, wall)
        pen.line(base, darker(colour, 0.7), _LINE)
        for side, is_rim in (((left, base[1]), prism.rims[3]), ((right, base[0]), prism.rims[1])):
            if is_rim:
                pen.line(side, darker(colour, 0.7), _LINE)
        if prism.material == "locked" and prism.x1 - prism.x0 > 0.6 and prism.y1 - prism.y0 > 1:
            side_shapes.keyhole(pen, _between(left, base[0], 0.5))
    face = prism.top_face
    # Lit from the left and from the camera.
    slant = (tops[1] - tops[0]) + (tops[0] - tops[3])
    pen.polygon(face, lighter(colour, 0.1) if slant > 0 else darker(colour, 0.12 * (slant < 0)))
    if prism.material in ("one_way", "earth", "breakable"):
        for share in (0.0, 0.5):
            ends = [_between(face[a], face[b], share) for a, b in _across(prism)]
            pen.line(ends, darker(colour, 0.25), 0.035)
    elif prism.material == "crumbling":
        stops = ((0, 2, 0.15), (3, 1, 0.35), (3, 1, 0.65), (0, 2, 0.85))
        pen.line([_between(face[a], face[b], at) for a, b, at in stops], darker(colour, 0.6), 0.04)
    elif prism.material == "ice":
        glint = [_between(face[3], face[1], share) for share in (0.3, 0.55)]
        pen.line(glint, colours.WHITE, 0.05)
    elif prism.material == "lift":
        for corner, opposite in zip(face, face[2:] + face[:2], strict=True):
            pen.dot(_between(corner, opposite, 0.12), 0.06, darker(colour, 0.45))
    _rims(pen, prism, darker(colour, 0.7))


def _across(prism: Prism) -> tuple[tuple[int, int], ...]:
    """The two edges of the top that boards run between: across the slope, if there is one."""
    return ((0, 3), (1, 2)) if prism.tops[0] == prism.tops[1] else ((0, 1), (3, 2))


def _spikes(pen: Pen, prism: Prism) -> None:
    left, low, right, high = footprint(prism, prism.y0)
    pen.box((left, low, right, high), darker(colours.RED, 0.6))
    height = min(max((prism.y1 - prism.y0) * RISE, 0.3), 0.55)
    for base in reversed(pen.rows(low + 0.08, high - 0.05, DEPTH / 2)):
        side_shapes.TILE_PAINTERS["hazard"](pen, (left + 0.04, base, right - 0.04, base + height))


def _rims(pen: Pen, prism: Prism, colour: Colour, skip_front: bool = False) -> None:
    face = prism.top_face
    for side, (is_rim, (dx, dy)) in enumerate(zip(prism.rims, _INWARDS, strict=True)):
        if is_rim and not (skip_front and side == 2):
            # Just inside the face, where the next cell cannot paint over it.
            a, b = face[side], face[(side + 1) % 4]
            pen.polygon([a, b, (b[0] + dx, b[1] + dy), (a[0] + dx, a[1] + dy)], colour)


def _between(a: Sequence[float], b: Sequence[float], share: float) -> tuple[float, float]:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _ground_colour(height: float) -> Colour:
    last = len(_GROUNDS) - 1
    index, rest = divmod(last - abs(height % (2 * last) - last), 1)
    return mix(_GROUNDS[int(index)], _GROUNDS[min(int(index) + 1, last)], rest)
