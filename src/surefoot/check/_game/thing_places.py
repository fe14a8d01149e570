"""Where the things that rules change or hang on are, in the search's terms."""

from collections.abc import Iterator
from typing import NamedTuple

from surefoot import Box, Feel, Shape
from surefoot._search.surfaces import footprints
from surefoot._search.surfaces.markers import Marker
from surefoot._search.surfaces.patch import Patch, region
from surefoot._search.variety import Variety, zone_feels
from surefoot._world.things import base_of
from surefoot._world.units import bounds_in_units, to_units
from surefoot.check._game.rule_book import RuleBook


class Border(NamedTuple):
    """The places for the feet in which a body is in a thing, or else on top of it."""

    thing: int
    area: Patch
    is_top: bool = False
    is_barred: bool = False  # Nobody is there, alive, while the thing is.


def shapes_of(book: RuleBook, key: int) -> list[Shape]:
    return footprints.shapes_of(book.level, book.things.things[key])


def markers_on_things(book: RuleBook) -> Iterator[Marker]:
    watched = {each.thing.key for each in book.triggers}
    exits = {each.teleport for each in book.triggers if each.teleport is not None}
    for key in sorted(watched | exits | book.changeable):
        shapes = shapes_of(book, key)
        boxes = [footprints.bounding_box(shape) for shape in shapes]
        anchor = base_of(shapes[0], book.level.is_height_map)
        mover = book.things.things[key].shapes[0] if boxes[0].route else -1
        yield Marker(book.things.things[key].name, boxes, anchor, moving_shape=mover, thing=key)


def borders_of(book: RuleBook, feel: Feel) -> Iterator[Border]:
    """Terrain that changes, and what is set off by walking into it. Coins would be too many."""
    in_the_way = {
        each.thing.key
        for index, each in enumerate(book.triggers)
        if index not in book.counted and each.rule.when in ("touch", "stand")
    }
    half, height = to_units(feel.width / 2) - 1, to_units(feel.height) - 1
    for key in sorted(in_the_way | book.changeable):
        for shape in shapes_of(book, key):
            if isinstance(shape, Box) and shape.route:
                continue
            x0, y0, z0, x1, y1, z1 = bounds_in_units(shape.bounds)
            x0, x1 = x0 - half, x1 + half
            z0, z1 = (z0 - half, z1 + half) if book.level.is_height_map else (0, 0)
            if not isinstance(shape, Box):
                yield Border(key, region(x0, y0 - height, z0, x1, y1, z1))
                continue
            if shape.role != "one_way":
                is_barred = shape.role in ("solid", "hazard")
                yield Border(key, region(x0, y0 - height, z0, x1, y1 - 1, z1), False, is_barred)
            if shape.role in ("solid", "one_way"):
                yield Border(key, region(x0, y1, z0, x1, y1, z1), is_top=True)


def variety_of(book: RuleBook, borders: list[Border], feel: Feel) -> Variety:
    shapes = {owner for key in book.changeable for owner in book.things.things[key].shapes}
    changes = {each.rule.feel: None for each in book.triggers if each.rule.feel}
    feels = [feel.replace(**each) for each in changes] + zone_feels(book.level, feel)
    return Variety(shapes, [each.area for each in borders], feels)
