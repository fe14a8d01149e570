"""A simulation in pixels."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Self

import pygame

from surefoot import Box, Feel, InvalidValueError, Level, LevelObject, Move
from surefoot._base import values
from surefoot._base.values import Point
from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._camera import Camera
from surefoot.engines.pygame._flat_drawing import checked_colours, draw_flat
from surefoot.engines.pygame._game import DEFAULT_TILE, PixelGame, checked_feel, view_corner
from surefoot.engines.pygame._pixels import Area, Pixels, area_of, has_rect, tile_sides
from surefoot.engines.pygame._rect_sync import Placer, follow_rects
from surefoot.engines.pygame._rect_tracker import RectSource, RectTracker
from surefoot.engines.pygame._side_scenery import SideScenery
from surefoot.engines.pygame._visible_shapes import VisibleShape, shapes_in_view, tiles_in_view

_WALL_HEIGHT = 10_000  # In tiles.


class Platformer(PixelGame[Body, SideScenery]):
    """Moves rects and sprites through a side-view level. `simulation` is the same one in tiles.

    Pixel (0, 0) is the level's top left. `tile_size` defaults to the level's own, or else 32.
    """

    _scenery_kind = SideScenery

    def __init__(
        self, level: Level, tile_size: float | Point | None = None, *, tick_rate: int = 60
    ) -> None:
        super().__init__(level, tile_size, tick_rate)
        if level.is_height_map:
            raise InvalidValueError(
                "a Platformer needs a side view, and this is a height map. Use a TopDown."
            )
        self._tracker = RectTracker(self.simulation.world, self._pixels)

    @classmethod
    def from_rects(
        cls,
        solid: Any = (),
        *,
        one_way: Any = (),
        ladder: Any = (),
        hazard: Any = (),
        bumper: Any = (),
        goal: Any = (),
        moving_platform: Any = (),
        tile_size: float | Point = DEFAULT_TILE,
        area: Any = None,
        tick_rate: int = 60,
    ) -> Self:
        """Build the level from the game's rects, sprites or groups, in the game's coordinates.

        The sides of `area` are walls, and below it is "fell_out". With no area there are no walls.
        """
        still = {"solid": solid, "one_way": one_way, "ladder": ladder}
        still |= {"hazard": hazard, "bumper": bumper, "goal": goal}
        sources = [RectSource(things, {"role": role}) for role, things in still.items()]
        sources.append(RectSource(moving_platform, {}, moving=True))
        parts = [(area_of(thing), each.options) for each in sources for thing in each.members]
        whole = _around([part for part, _ in parts]) if area is None else area_of(area)
        pixels = Pixels(*tile_sides(tile_size), whole[0], whole[1] + whole[3])
        boxes = [pixels.box(part, **options) for part, options in parts]

        self = cls(_level_of(boxes, pixels.box(whole), area is not None), tick_rate=tick_rate)
        self._pixels, self._tracker = pixels, RectTracker(self.simulation.world, pixels)
        first = 0
        for source in sources:
            self._tracker.add(source, list(range(first, first + len(source.members))))
            first += len(source.members)
        return self

    @property
    def rect(self) -> pygame.Rect:
        """The whole level, to size a window or to clamp a camera to."""
        return self._pixels.rect(0, 0, *self.simulation.level.size)

    def spawn(
        self, feel: Feel | None = None, at: Any = None, *, moves: Iterable[Move] = ()
    ) -> Body:
        """Add a character at the level's start, or `at` the pixel under the middle of its feet.

        `at` may also be one of `level.objects`. Or it is a rect or a sprite, which then sets the
        body's size and is moved with it.
        """
        feel = checked_feel(feel, Feel())
        owner = at if has_rect(at) else None
        if owner is not None:
            box = self._pixels.box(area_of(owner))
            feel = feel.replace(width=box.width, height=box.height)
            at = box.x + box.width / 2, box.y
        elif at is not None:
            at = self._place_of("at", at)
        return self._join(Body(self.simulation.spawn(feel, at, moves=moves), self._pixels, owner))

    def add(
        self, things: Any, role: str = "solid", *, moving: bool = False, **options: Any
    ) -> None:
        """Add a rect, a sprite, a list or a group. `options` are `Box`'s, such as name or grip.

        A group is followed as sprites join and leave it. `moving` ones are followed as they move.
        """
        self._tracker.add(
            RectSource(things, {"role": role, **options}, values.flag("moving", moving))
        )

    def remove(self, things: Any) -> None:
        """Remove a `Body`, or a rect, sprite, list or group that was added."""
        if isinstance(things, Body):
            self._remove_body(things)
        else:
            self._tracker.remove(things)

    def source_of(self, shape: int | None) -> Any:
        """The game's rect or sprite behind `event.shape` or `standing_on`, or None."""
        return self._tracker.thing_of(shape)

    def to_pixels(self, point: Point) -> pygame.Vector2:
        """A place in tiles, such as `event.position`, in pixels."""
        return pygame.Vector2(self._pixels.point(*values.point("point", point)[:2]))

    def to_tiles(self, point: Point) -> tuple[float, float]:
        """A place in pixels, in tiles."""
        return self._pixels.tiles(*values.point("point", point, 1e9)[:2])

    def rects(self, role: str = "solid", view: Any = None) -> list[pygame.Rect]:
        """A rect around each tile and shape of a role, or each shape of a name, within `view`."""
        values.instance("role", role, str)
        shapes = self._shapes_in(None if view is None else area_of(view))
        return [shape.rect for shape in shapes if role in (shape.role, shape.name or shape.role)]

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera | Point = (0, 0),
        colors: Mapping[str, Any] | None = None,
        *,
        art: bool = False,
    ) -> None:
        """Draw the level in flat `colors`, by role or name, or with `art` as its editor shows it.

        `camera` is a `Camera`, a rect, or the top left pixel.
        """
        corner, colours = view_corner(camera, surface), checked_colours(colors)
        if values.flag("art", art) and (scenery := self._scenery()).art:
            scenery.draw(surface, corner, self._placer(), colours)
        else:
            shapes = self._shapes_in((*corner, *surface.get_size()))
            draw_flat(surface, shapes, self._pixels, corner, colours)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_scenery" in state:  # Saved by release 1.
            state["_tracker"] = state.pop("_scenery")
            del state["_names"]
        super().__setstate__(state)

    def _place_of(self, name: str, at: Any) -> Point:
        if isinstance(at, LevelObject):
            return at.x, at.y
        if has_rect(at):
            left, top, width, height = area_of(at)
            at = left + width / 2, top + height
        return self._pixels.tiles(*values.point(name, at, 1e9)[:2])

    def _room_rect(self, body: Body) -> pygame.Rect | None:
        room = body.character.room
        return self._pixels.rect(*room.bounds[:2], *room.bounds[3:5]) if room else None

    def _shapes_in(self, view: Area | None) -> Iterable[VisibleShape]:
        yield from tiles_in_view(self.simulation, self._pixels, view)
        for _, shape in shapes_in_view(self.simulation, self._pixels, self._placer(), view):
            yield shape

    def _place_bodies(self) -> None:
        self._placer().place_all(self._bodies)

    def _shape_pixel(self, number: int) -> tuple[float, float]:
        collider = self.simulation._level_state.surface_of(number)
        return self._placer().corner_of(collider, True) if collider else (0, 0)

    def _placer(self) -> Placer:
        blend = self.simulation.world._blend if self.simulation.tick else 1.0
        return Placer(self._pixels, blend, self._tracker.moving_corners())

    def _read_game(self, seconds: float) -> None:
        self._tracker.follow(min(seconds, 0.25))
        follow_rects(self._bodies)


def _around(areas: list[Area]) -> Area:
    left = min((x for x, _, _, _ in areas), default=0)
    top = min((y for _, y, _, _ in areas), default=0)
    right = max((x + width for x, _, width, _ in areas), default=0)
    bottom = max((y + height for _, y, _, height in areas), default=0)
    return left, top, right - left, bottom - top


def _level_of(boxes: list[Box], whole: Box, walled: bool) -> Level:
    width, height = (max(1, math.ceil(side)) for side in (whole.width, whole.height))
    if walled and whole.width < width:  # A level's own walls stand on whole tiles.
        boxes = [*boxes, Box(whole.width, 0, width - whole.width, _WALL_HEIGHT)]
    return Level((width, height), shapes=boxes, side_walls=walled)
