"""The small things that stand in a level: flags, signs, and whatever has a rule."""

import math
from collections.abc import Iterator
from functools import lru_cache

from surefoot._playground.game import Game
from surefoot._playground.rule_looks import RuledThing
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour, darker, lighter
from surefoot._playground.view.level_view import LevelView, Prop
from surefoot._playground.view.pen import AnchoredSprite, Pen, sprite
from surefoot._world.things import NamedThing, Trigger, object_key
from surefoot.engines._extents import Extent

_FRAMES = 12
_LINE = 0.045
_NAMED_COLOURS = {
    "red": colours.RED,
    "orange": colours.ORANGE,
    "green": colours.GREEN,
    "blue": colours.WATER,
    "purple": colours.VIOLET,
    "pink": colours.PINK,
    "silver": colours.MIST,
}


def props_within(area: Extent, game: Game, view: LevelView, scale: float) -> Iterator[Prop]:
    draw_index, frame = view.draw_index, int(game.seconds * _FRAMES) % _FRAMES
    for key, shape in draw_index.goals.within(area):
        if key in game.sim.world.shapes:
            at = _on_its_floor(game, _base_of(game, key), shape.bounds[4])
            yield _flag(scale, colours.GOLD, 2.6, frame), at
    for at in draw_index.goal_tiles.within(area):
        yield _flag(scale, colours.GOLD, 2.6, frame), at
    state = game.sim._level_state
    for index, thing in draw_index.objects.within(area):
        if thing.name == "sign" and state.is_present(object_key(index)):
            yield _sign(scale), (thing.x, thing.y, thing.z)
    for each in draw_index.ruled.within(area):
        needs_prop = each.prop and each.thing.name != "sign" and not view.has_art_for(each.thing)
        if needs_prop and state.is_present(each.thing.key):
            at = _place_of(game, each.thing)
            yield _ruled(game, each, at, scale, (frame + each.thing.key) % _FRAMES), at


def _ruled(game: Game, each: RuledThing, at: Vector, scale: float, frame: int) -> AnchoredSprite:
    trigger = each.trigger
    match each.prop:
        case "flag" if math.dist(at, game.player.spawn_point) < 0.01:
            return _flag(scale, colours.GREEN, 1.7, frame)
        case "flag":
            return _flag(scale, colours.MIST, 1.7, 0)
        case "lever" if trigger:
            return _lever(scale, _is_pulled(game, trigger))
        case "portal":
            return _portal(scale, frame)
        case "power_up":
            return _power_up(scale, frame)
        case "gem":
            return _gem(scale, frame)
    item = trigger.gives[0][0] if trigger and trigger.gives else each.thing.name
    colour = _colour_of(item, plain=each.prop != "token")
    return _key(scale, colour, frame) if each.prop == "key" else _coin(scale, colour, frame)


def _is_pulled(game: Game, trigger: Trigger) -> bool:
    """Whether the first thing that it acts on is no longer as it began."""
    is_present = game.sim._level_state.is_present
    first = next(iter((*trigger.adds, *trigger.removes, *trigger.toggles)), None)
    return first is not None and is_present(first) == (first in trigger.adds)


def _colour_of(item: str, plain: bool) -> Colour:
    """The colour that its name has in it. Failing that, gold if `plain`, or one of its own."""
    named = (colour for name, colour in _NAMED_COLOURS.items() if name in item.casefold())
    own = list(_NAMED_COLOURS.values())[sum(map(ord, item)) % len(_NAMED_COLOURS)]
    return next(named, colours.GOLD if plain else own)


def _place_of(game: Game, thing: NamedThing) -> Vector:
    world = game.sim.world
    owner = next((owner for owner in thing.shapes if owner in world.shapes), None)
    if owner is None:
        assert thing.object
        return thing.object.x, thing.object.y, thing.object.z if game.level.is_height_map else 0.0
    (x, y, z), shape = _base_of(game, owner), world.shapes[owner]
    return x, y if shape.role == "zone" else y + shape.bounds[4] - shape.bounds[1], z


def _base_of(game: Game, owner: int) -> Vector:
    x0, _, z0, x1, _, z1 = game.sim.world.shapes[owner].bounds
    x, y, z = game.sim.world.draw_position_of(owner)
    return x + (x1 - x0) / 2, y, z + (z1 - z0) / 2 if game.level.is_height_map else 0.0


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


@lru_cache(8 * _FRAMES)
def _coin(scale: float, colour: Colour, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        half = 0.08 + 0.2 * abs(math.cos(math.pi * frame / _FRAMES))
        pen.oval((0, 0.5), half, 0.28, colour, _LINE)
        pen.oval((0, 0.5), half * 0.55, 0.17, lighter(colour, 0.55))

    return sprite((-0.35, 0, 0.35, 1), scale, paint)


@lru_cache(8 * _FRAMES)
def _key(scale: float, colour: Colour, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        y = 0.55 + 0.05 * math.sin(math.tau * frame / _FRAMES)
        for x in (0.22, 0.42):
            pen.inked_line([(x, y), (x, y - 0.2)], colour, 0.09, _LINE)
        pen.inked_line([(-0.1, y), (0.42, y)], colour, 0.11, _LINE)
        pen.dot((-0.26, y), 0.24, colour, _LINE)
        pen.dot((-0.26, y), 0.09, colours.INK)

    return sprite((-0.6, 0, 0.6, 1), scale, paint)


@lru_cache(2 * _FRAMES)
def _power_up(scale: float, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        size = 0.46 + 0.04 * math.sin(math.tau * frame / _FRAMES)
        rays = [(math.pi * index / 5, size / (1 + index % 2)) for index in range(10)]
        star = [(length * math.sin(a), 0.6 + length * math.cos(a)) for a, length in rays]
        pen.inked_polygon(star, colours.ORANGE, _LINE)
        pen.dot((0, 0.6), 0.13, colours.CREAM)

    return sprite((-0.6, 0, 0.6, 1.2), scale, paint)


@lru_cache(2 * _FRAMES)
def _portal(scale: float, frame: int) -> AnchoredSprite:
    def paint(pen: Pen) -> None:
        pen.oval((0, 0.85), 0.45, 0.8, darker(colours.VIOLET), _LINE)
        for ring in range(3):
            size = 1 - (ring + frame / _FRAMES) / 3
            pen.oval((0, 0.85), 0.45 * size, 0.8 * size, lighter(colours.VIOLET, 1 - size))

    return sprite((-0.55, 0, 0.55, 1.75), scale, paint)
