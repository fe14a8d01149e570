"""What `Platformer` and `TopDown` share: a simulation, its bodies, and its scenery."""

import warnings
from abc import abstractmethod
from bisect import bisect_left
from typing import Any, Generic, TypeVar

import pygame

from surefoot import Feel, InvalidValueError, Level, LevelObject, Simulation
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot._base.values import Point
from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._camera import Camera
from surefoot.engines.pygame._pixels import Pixels, area_of, is_rect, tile_sides
from surefoot.engines.pygame._scenery import Scenery

B = TypeVar("B", bound=Body)
S = TypeVar("S", bound=Scenery)

DEFAULT_TILE = 32


class PixelGame(Generic[B, S]):
    _scenery_kind: type[S]
    # Made when first needed, and never saved: it holds surfaces.
    _made_scenery: S | None = None
    _hidden: frozenset[LevelObject] = frozenset()

    def __init__(self, level: Level, tile_size: float | Point | None, tick_rate: int) -> None:
        self.simulation = Simulation(level, tick_rate)
        if tile_size is None:
            tile_size = level.tile_size or DEFAULT_TILE
        width, height = tile_sides(tile_size)
        bottom = 0 if level.is_height_map else level.size[1] * height
        self._pixels = Pixels(width, height, 0, bottom)
        self._bodies: list[B] = []

    @property
    @abstractmethod
    def rect(self) -> pygame.Rect: ...

    def advance(self, dt: float) -> int:
        """Run the ticks that `dt` seconds hold, and move the rects. Returns how many ran."""
        self._read_game(values.number("dt", dt, 0))
        ticks = self.simulation.advance(dt)
        self._place_bodies()
        return ticks

    def step(self) -> None:
        """Run exactly one tick, and move the rects."""
        self._read_game(0)
        self.simulation.step()
        self._place_bodies()

    def hide(self, thing: LevelObject, hidden: bool = True) -> None:
        """Stop drawing the picture of one of `level.objects`, such as a coin that was taken."""
        values.instance("thing", thing, LevelObject, "Give one of level.objects.")
        hidden = values.flag("hidden", hidden)
        self._hidden = self._hidden | {thing} if hidden else self._hidden - {thing}
        if self._made_scenery:
            self._made_scenery.hide(thing, hidden)

    def adopt(self, body: B, at: Any = None) -> None:
        """Take a body over from another game, with all its state: for one game to a room.

        It is put at the level's start, or `at` a place as for `spawn`.
        """
        values.instance("body", body, Body, "Give what spawn returned.")
        source = body._game
        if source is None or source is self:
            raise InvalidValueError(f"{brief(body.character)} is not from another game")
        index = source._index_of(body)
        self.simulation.adopt(body.character, None if at is None else self._place_of("at", at))
        del source._bodies[index]
        body._pixels = self._pixels
        self._join(body)._show()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_made_scenery"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for body in self._bodies:
            body._game = self

    def _join(self, body: B) -> B:
        body._game = self
        self._bodies.append(body)
        return body

    def _remove_body(self, body: Body) -> None:
        index = self._index_of(body)
        self.simulation.remove(body.character)
        del self._bodies[index]

    def _index_of(self, body: Body) -> int:
        # Characters are numbered as they spawn, so the bodies are in order of number.
        bodies = self._bodies
        index = bisect_left(bodies, body.character._number, key=lambda each: each.character._number)
        if index == len(bodies) or bodies[index] is not body:
            raise InvalidValueError(f"{brief(body.character)} is not in this simulation")
        return index

    def _scenery(self) -> S:
        if self._made_scenery is None:
            self._made_scenery = self._scenery_kind(self.simulation, self._pixels)
            if note := self._made_scenery.art.note:
                warnings.warn(note, stacklevel=3)
            for thing in self._hidden:
                self._made_scenery.hide(thing, True)
        return self._made_scenery

    @abstractmethod
    def _place_of(self, name: str, at: Any) -> Point:
        """The place in tiles that `at` stands for. Errors call it `name`."""

    @abstractmethod
    def _room_rect(self, body: Body) -> pygame.Rect | None:
        """The pixels of the room that a body is seen in."""

    @abstractmethod
    def _read_game(self, seconds: float) -> None:
        """Pass on to the simulation what the game has done to its rects."""

    @abstractmethod
    def _place_bodies(self) -> None: ...

    @abstractmethod
    def _shape_pixel(self, number: int) -> tuple[float, float]:
        """A pixel that moves exactly as a shape is drawn to."""


def checked_feel(feel: Feel | None, default: Feel) -> Feel:
    feel = default if feel is None else feel
    values.instance("feel", feel, Feel, "To give a place or a sprite, write spawn(at=...).")
    return feel


def view_corner(camera: Camera | Point, surface: pygame.Surface) -> tuple[int, int]:
    """The pixel of the level that is at the surface's top left."""
    values.instance("surface", surface, pygame.Surface, "Write draw(screen, camera).")
    if isinstance(camera, Camera):
        return camera.update(surface.get_size()).topleft
    try:
        left, top = (area_of(camera) if is_rect(camera) else values.point("", camera, 1e9))[:2]
    except InvalidValueError:
        raise InvalidValueError(
            f"camera must be a Camera, a rect or the top left pixel, not {brief(camera)}"
        ) from None
    return round(left), round(top)
