"""The small things that stand in a level: flags, levers, signs and gems."""

import math
from collections.abc import Iterator
from functools import lru_cache

from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour, darker, lighter
from surefoot._playground.view.draw_index import DrawIndex
from surefoot._playground.view.materials import material_of
from surefoot._playground.view.pen import AnchoredSprite, Pen, sprite
from surefoot.engines._extents import Extent

_FRAMES = 12
_LINE = 0.045


def props_within(
    area: Extent, game: Game, draw_index: DrawIndex, scale: float
) -> Iterator[tuple[AnchoredSprite, Vector]]:
    """Each with the place that it stands on."""
    progress, frame = game.rules.progress, int(game.seconds * _FRAMES) % _FRAMES
    for key, shape in draw_index.markers(area):
        x0, _, z0, x1, _, z1 = shape.bounds
        x, y, z = game.sim.world.draw_position_of(key)
        at = x + (x1 - x0) / 2, y, z + (z1 - z0) / 2
        match material_of(shape):
            case "goal":
                yield (
                    _flag(scale, colours.GOLD, 2.6, frame),
                    _on_its_floor(game, at, shape.bounds[4]),
                )
            case "checkpoint" if key == progress.checkpoint:
                yield _flag(scale, colours.GREEN, 1.7, frame), at
            case "checkpoint":
                yield _flag(scale, colours.MIST, 1.7, 0), at
            case _:
                yield _lever(scale, progress.switched), at
    for at in draw_index.goal_tiles.within(area):
        yield _flag(scale, colours.GOLD, 2.6, frame), at
    for index, thing in draw_index.objects.within(area):
        if thing.name == "sign":
            yield _sign(scale), (thing.x, thing.y, thing.z)
        elif thing.name == "gem" and index not in progress.gems:
            yield _gem(scale, (frame + index) % _FRAMES), (thing.x, thing.y, thing.z)


def _on_its_floor(game: Game, at: Vector, top: float) -> Vector:
    """A goal along a level's edge reaches down into the ground. Its flag stands on top."""
    x, y, z = at
    world = game.sim.world
    hit = world.solid_at(x, y + 0.01, z) and world.raycast((x, top, z), (0, -1, 0))
    return (x, hit.point[1], z) if hit else at


@lru_cache(64)
def _flag(scale: float, colour: Colour, height: float, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        length, phase = height * 0.45, math.tau * frame / _FRAMES
        edges: tuple[list[tuple[float, float]], ...] = [], []
        for step in range(9):
            share = step / 8
            y = height - 0.15 - length / 3 + 0.09 * share * math.sin(share * 6 - phase)
            for edge, side in zip(edges, (1, -1), strict=True):
                edge.append((share * length, y + side * length / 3 * (1 - share)))
        pen.inked_polygon(edges[0] + edges[1][::-1], colour, _LINE)
        pen.inked_line([(0, 0.1), (0, height)], colours.CREAM, 0.07, _LINE)
        pen.dot((0, height), 0.09, colour, _LINE)
        pen.box((-0.22, 0, 0.22, 0.2), colours.STONE, 0.06, _LINE)

    return sprite((-0.3, 0, height / 2 + 0.1, height + 0.2), scale, paint)


@lru_cache(4)
def _lever(scale: float, pulled: bool) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        knob = 0.35 if pulled else -0.35, 0.7
        pen.inked_line([(0, 0.15), knob], colours.CREAM, 0.07, _LINE)
        pen.dot(knob, 0.14, colours.GREEN if pulled else colours.VIOLET, _LINE)
        pen.box((-0.35, 0, 0.35, 0.3), colours.VIOLET, 0.1, _LINE)

    return sprite((-0.6, 0, 0.6, 1), scale, paint)


@lru_cache(2)
def _sign(scale: float) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        pen.box((-0.08, 0, 0.08, 0.5), colours.WOOD_DARK, 0, _LINE * 0.7)
        pen.box((-0.42, 0.4, 0.42, 0.98), colours.WOOD, 0.08, _LINE)
        for y, end in ((0.77, 0.24), (0.61, 0.1)):
            pen.line([(-0.24, y), (end, y)], colours.WOOD_DARK, 0.055)

    return sprite((-0.5, 0, 0.5, 1.05), scale, paint)


@lru_cache(2 * _FRAMES)
def _gem(scale: float, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        phase = math.tau * frame / _FRAMES
        y, ridge = 0.5 + 0.05 * math.sin(phase), 0.24 * (2 * frame / _FRAMES - 1)
        top, bottom, left, right = (0, y + 0.32), (0, y - 0.32), (-0.24, y), (0.24, y)
        pen.inked_polygon([top, right, bottom, left], darker(colours.TEAL, 0.15), _LINE)
        pen.polygon([top, (ridge, y), bottom, left], colours.TEAL)
        pen.polygon([top, (ridge, y), left], lighter(colours.TEAL, 0.65))

    return sprite((-0.35, 0, 0.35, 1), scale, paint)
