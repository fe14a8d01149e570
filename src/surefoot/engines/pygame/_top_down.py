"""A height map in pixels, seen from above."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pygame

from surefoot import Feel, InvalidValueError, Level, LevelObject, Move
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot._base.values import Point
from surefoot._collision.room_map import NO_ROOM
from surefoot._world.units import to_units
from surefoot.engines.pygame._blocks import Vector, offset_of, pixel_offset
from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._camera import Camera
from surefoot.engines.pygame._figures import (
    Figure,
    character_figure,
    drop_shadow,
    stand_in,
    upright,
)
from surefoot.engines.pygame._flat_drawing import checked_colour, checked_colours
from surefoot.engines.pygame._game import PixelGame, checked_feel, view_corner
from surefoot.engines.pygame._pixels import has_rect, is_rect
from surefoot.engines.pygame._top_down_body import TopDownBody
from surefoot.engines.pygame._top_scenery import TopScenery

_SILHOUETTE = (255, 255, 255, 110)


class TopDown(PixelGame[TopDownBody, TopScenery]):
    """Moves and draws bodies on a height map. `simulation` is the same one in tiles.

    The place (x, y, z) is drawn at column x and row z - y. `tile_size` defaults to the level's
    own, or else 32.
    """

    _scenery_kind = TopScenery

    def __init__(
        self, level: Level, tile_size: float | Point | None = None, *, tick_rate: int = 60
    ) -> None:
        super().__init__(level, tile_size, tick_rate)
        if not level.is_height_map:
            raise InvalidValueError(
                "a TopDown needs a height map, and this is a side view. "
                'Load it with heights=True or heights="layers", or use a Platformer.'
            )

    @property
    def rect(self) -> pygame.Rect:
        """The whole picture. Its top is above pixel 0 where a plain level is high in the north."""
        return self._scenery().rect.copy()

    def spawn(
        self, feel: Feel | None = None, at: Any = None, *, moves: Iterable[Move] = ()
    ) -> TopDownBody:
        """Add a character at the level's start, `at` an (x, y, z) or an object, or at a pixel.

        `at` may also be a rect or a sprite, which stands at its `midbottom` and is moved with the
        body. The body's size is always the feel's, which by default is the preset `top_down`.
        """
        feel = checked_feel(feel, Feel.preset("top_down"))
        owner = at if has_rect(at) else None
        place = None if at is None else self._place_of("at", at)
        character = self.simulation.spawn(feel, place, moves=moves)
        return self._join(TopDownBody(character, self._pixels, owner))

    def remove(self, body: Body) -> None:
        """Take a body out of the game."""
        values.instance("body", body, Body, "To remove a shape, use simulation.world.remove.")
        self._remove_body(body)

    def to_pixels(self, point: Point | LevelObject) -> pygame.Vector2:
        """Where an object or an (x, y, z), such as `event.position`, is drawn."""
        x, y, z = _in_space("point", point)
        return pygame.Vector2(self._pixels.point(x, y - z))

    def to_tiles(self, point: Point) -> Vector | None:
        """The (x, y, z) on the top that is seen at a pixel. None at a hole or a wall's face."""
        sight = self._scenery().sight(*values.point("point", point, 1e9)[:2])
        return sight.point if sight and sight.is_top else None

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera | Point | None = None,
        sprites: Iterable[Any] = (),
        *,
        shadows: bool = True,
        silhouette: Any = None,
        colors: Mapping[str, Any] | None = None,
    ) -> None:
        """Draw the level, every body and `sprites`, each behind what is in front of it.

        `camera` is a `Camera`, a rect, or the top left pixel. Each of `sprites` is an image with
        its (x, y, z), or a sprite, which stands on what is seen at its rect's `midbottom`. What is
        hidden of a body shows in the colour `silhouette`. The shapes whose role or name is in
        `colors` are drawn as plain blocks.
        """
        scenery = self._scenery()
        corner = view_corner(scenery.rect.topleft if camera is None else camera, surface)
        view, shadows = surface.get_rect(topleft=corner), values.flag("shadows", shadows)
        figures = [each for body in self._bodies for each in self._figures(body, view, shadows)]
        if not isinstance(sprites, Iterable):
            raise InvalidValueError(f"sprites must be a list or a group, not {brief(sprites)}")
        moved = {id(body._sprite) for body in self._bodies}
        figures += [self._figure(each) for each in sprites if id(each) not in moved]
        if isinstance(silhouette, bool):
            silhouette = _SILHOUETTE if silhouette else None
        silhouette = checked_colour("silhouette", silhouette)
        scenery.draw(surface, corner, figures, silhouette, checked_colours(colors))

    def _figures(self, body: TopDownBody, view: pygame.Rect, shadows: bool) -> Iterator[Figure]:
        character, rect, image = body.character, pygame.Rect(body.rect), body._image()
        image = stand_in(rect.size) if image is None else image
        place = image.get_rect(midbottom=rect.midbottom)
        if place.right <= view.left or place.left >= view.right:
            return
        yield character_figure(character, image, place)
        if shadows:
            yield from drop_shadow(character, rect.midbottom, self._pixels)

    def _figure(self, sprite: Any) -> Figure:
        if has_rect(sprite) and isinstance(getattr(sprite, "image", None), pygame.Surface):
            image, rect = sprite.image, sprite.image.get_rect(topleft=sprite.rect.topleft)
            x, up = self._pixels.tiles(*rect.midbottom)
            sight = self._scenery().sight(rect.centerx, rect.bottom - 0.001)
            feet = sight.point if sight else (x, 0.0, -up)
        elif (
            isinstance(sprite, tuple | list)
            and len(sprite) == 2
            and isinstance(sprite[0], pygame.Surface)
        ):
            image, feet = sprite[0], _in_space("a sprite's place", sprite[1])
            rect = image.get_rect(midbottom=[round(each) for each in self.to_pixels(feet)])
        else:
            raise InvalidValueError(
                "each of sprites must be (image, (x, y, z)), or have an image and a rect, "
                f"not {brief(sprite)}"
            )
        return upright(image, rect, feet, (0, rect.height / self._pixels.tile_height))

    def _place_of(self, name: str, at: Any) -> Vector:
        """A pixel, or a rect's `midbottom`, stands for the top that is seen there."""
        if has_rect(at):
            at = (at if is_rect(at) else at.rect).midbottom
        if isinstance(at, LevelObject) or len(at := values.point(name, at, 1e9)) == 3:
            return _in_space(name, at)
        # Feet that are exactly on a top's south edge still stand on it.
        if place := self.to_tiles(at) or self.to_tiles((at[0], at[1] - 1e-6)):
            return place
        raise InvalidValueError(
            f"{name} is the pixel ({at[0]:g}, {at[1]:g}), where no top is seen: it shows a hole or "
            "a wall. Choose another, or give (x, y, z) in tiles."
        )

    def _room_rect(self, body: Body) -> pygame.Rect | None:
        """High ground is painted north of its z, so with art the painted row picks the room."""
        character, rooms = body.character, self.simulation._level_state.rooms
        if rooms is None or (floor := character.floor_y) is None:
            return None
        has_art = self._scenery().art.shows_ground
        row = character.z - floor * has_art
        if (number := rooms.room_at(to_units(character.x), to_units(row), NO_ROOM)) == NO_ROOM:
            return None
        x0, y0, z0, x1, y1, z1 = self.simulation.level.rooms[number].bounds
        return self._pixels.rect(*((x0, -z1, x1, -z0) if has_art else (x0, y0 - z1, x1, y1 - z0)))

    def _read_game(self, seconds: float) -> None:
        for body in self._bodies:
            body._follow_rect()

    def _place_bodies(self) -> None:
        for body in self._bodies:
            body._show()

    def _shape_pixel(self, number: int) -> tuple[float, float]:
        return pixel_offset(offset_of(self.simulation, number), self._pixels)


def _in_space(name: str, point: Any) -> Vector:
    if isinstance(point, LevelObject):
        return point.x, point.y, point.z
    place = values.point(name, point)
    if len(place) != 3:
        raise InvalidValueError(f"on a height map {name} needs three numbers: (x, y, z), y up")
    return place[0], place[1], place[2]
