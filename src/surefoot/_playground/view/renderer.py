"""The picture of a game: its scenery, props, character and particles, through a camera."""

import math
from collections.abc import Sequence

import pygame

from surefoot import Event
from surefoot._playground.extents import around
from surefoot._playground.game import Game
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.camera import FollowCamera
from surefoot._playground.view.draw_index import DrawIndex
from surefoot._playground.view.goat_animation import GoatAnimation
from surefoot._playground.view.particles import Particles
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.pixel_snap import drawn_feet
from surefoot._playground.view.props import props_within
from surefoot._playground.view.side_view import SideView
from surefoot._playground.view.text import label, label_rect, words
from surefoot._playground.view.top_view import TopView
from surefoot.engines._extents import grown

_READING_DISTANCE = 3.5
_READING_SECONDS = 3.0
_SPILL = 1.5  # How far beside a shape its outline and its shadow reach.
_DIM = (185, 190, 210)


class Renderer:
    """Draws any game in one level. `supersampling` 2 smooths edges, and 1 does not."""

    def __init__(self, game: Game, supersampling: int = 2) -> None:
        kind = TopView if game.level.is_height_map else SideView
        self.game, self.draw_index = game, DrawIndex(game.level, kind.project)
        self.view: TopView | SideView = kind(game, self.draw_index, supersampling)
        self.camera = FollowCamera(game, kind.project, kind.margin)
        self.particles = Particles(game.level.is_height_map)
        self._goat = GoatAnimation()
        self._seconds, self._revision = game.seconds, game.sim.world.revision
        self._shapes = set(game.sim.world.shapes)
        self._pen: Pen | None = None
        self._sign: tuple[str, float] | None = None  # The text, and when it was last in range.

    def update(self, game: Game, events: Sequence[Event]) -> None:
        """Animation follows the game's clock, so it pauses and slows with it."""
        if game is not self.game or game.sim.world.revision != self._revision:
            self._take_up_changes(game)
        dt = min(abs(game.seconds - self._seconds), 0.1)
        self.game, self._seconds, self._revision = game, game.seconds, game.sim.world.revision
        self._goat.update(game.player, events, dt)
        self.particles.update(game.player, events, dt)
        self._read_signs()

    def draw(self, surface: pygame.Surface, dt: float, zoom: float = 1.0, dim: bool = False) -> Pen:
        """Returns this frame's pen, to draw an overlay with. `dim` darkens the level under it."""
        game, view, project = self.game, self.view, self.camera.project
        scale = max(4, round(surface.height / view.tiles_high * zoom))
        pen = self._pen = self.camera.follow(game, dt, surface, scale)
        view.draw_scenery(pen)
        if dim:
            pen.shade(pen.area, _DIM)
        view.draw_shadow(pen)

        top_down = game.level.is_height_map
        props = props_within(grown(pen.area, 3), game, self.draw_index, scale)
        sprites = [(sprite, at, 0.0) for sprite, at in props]
        hero = self._goat.sprite(game.player, scale, game.seconds, top_down)
        sprites.append((hero, drawn_feet(game, scale), game.player.size[1]))
        for each in sorted(sprites, key=lambda each: each[1][2]) if top_down else sprites:
            view.draw_sprite(pen, *each)
        for particle in self.particles.alive:
            x, y, z = particle.position
            if view.can_see((x, y, z)):
                pen.dot(project(x, y, z), particle.radius, particle.colour)
        return pen

    def place_at(self, pixel: tuple[int, int]) -> Vector | None:
        """The place in the level that showed at a pixel of the last frame."""
        if self._pen is None:
            return None
        (x, y), scale = self._pen.origin, self._pen.scale
        return self.view.place_at(((pixel[0] - x) / scale, (y - pixel[1]) / scale))

    def draw_sign(self, surface: pygame.Surface, px: UiScale, below: int) -> None:
        """The words of the last sign that was passed, at the bottom, if they fit `below` a row."""
        if self._sign and abs(self._seconds - self._sign[1]) < _READING_SECONDS:
            size = max(px(14), min(surface.height // 34, surface.width // 36))
            width = max(size, surface.width - 3 * size)
            text, bottom = (
                words(self._sign[0], size, colours.INK, width=width),
                surface.height - size,
            )
            if bottom - label_rect(text, px).height >= below:
                label(surface, text, px, colours.CREAM, midbottom=(surface.width // 2, bottom))

    def _take_up_changes(self, game: Game) -> None:
        """The rules change a world only by removing shapes, which rewinding brings back."""
        self.view.show(game)
        before, self._shapes = self._shapes, set(game.sim.world.shapes)
        for key in before ^ self._shapes:
            left, _, _, right, _, _ = game.level.shapes[key].bounds
            self.view.chunks.forget(left - _SPILL, right + _SPILL)

    def _read_signs(self) -> None:
        feet = self.game.feet
        near = self.draw_index.objects.within(
            around(*self.camera.project(*feet), _READING_DISTANCE)
        )
        signs = [
            (math.dist(feet, (thing.x, thing.y, thing.z)), str(thing.properties["text"]))
            for _, thing in near
            if thing.name == "sign" and "text" in thing.properties
        ]
        if signs and min(signs)[0] <= _READING_DISTANCE:
            self._sign = min(signs)[1], self._seconds
