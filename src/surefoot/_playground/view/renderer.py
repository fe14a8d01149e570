"""The picture of a game: its scenery, props, character and particles, through a camera."""

import math
from collections.abc import Iterator, Sequence

import pygame

from surefoot import Character, Event
from surefoot._playground.game import Game
from surefoot._playground.hints import hint_for
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.art_views import SideArtView, TopArtView
from surefoot._playground.view.camera import FollowCamera
from surefoot._playground.view.goat_animation import GoatAnimation
from surefoot._playground.view.graph_overlay import GraphOverlay
from surefoot._playground.view.level_view import LevelView, Prop
from surefoot._playground.view.particles import Particles
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.props import props_within
from surefoot._playground.view.side_view import SideView
from surefoot._playground.view.text import label, label_rect, words
from surefoot._playground.view.top_view import TopView
from surefoot._playground.view.wind import draw_wind
from surefoot._world.things import object_key
from surefoot.engines._extents import around, grown
from surefoot.engines.pygame._tile_art import TileArt
from surefoot.nav import NavGraph

_READING_DISTANCE = 3.5
_READING_SECONDS = 3.0
_HINT_SECONDS = 1.5  # Before a sign may take a hint's place.
_DIM = (185, 190, 210)
_COMPANION_TINT, _CHASER_TINT = (245, 205, 150), (195, 150, 250)


class Renderer:
    """Draws any game in one level. `supersampling` 2 smooths edges, and 1 does not."""

    def __init__(self, game: Game, supersampling: int = 2) -> None:
        art = TileArt(game.level)
        self.game, self.view, self.art_note = game, _view_of(game, art, supersampling), art.note
        self.camera = FollowCamera(game, self.view.project, self.view.limits)
        self.particles = Particles(game.level.is_height_map)
        self._graph_overlay = GraphOverlay(self.view.project)
        self._goat = GoatAnimation()
        self._followers: dict[Character, GoatAnimation] = {}
        self._seconds, self._revision = game.seconds, game.sim.world.revision
        self._pen: Pen | None = None
        self._sign: tuple[str, float] | None = None  # The text, and when it was last in range.
        self._hinted_at = -math.inf

    def update(self, game: Game, events: Sequence[Event]) -> None:
        """Animation follows the game's clock, so it pauses and slows with it."""
        if game is not self.game or game.sim.world.revision != self._revision:
            self.view.show(game)
        dt = min(abs(game.seconds - self._seconds), 0.1)
        self.game, self._seconds, self._revision = game, game.seconds, game.sim.world.revision
        self._goat.update(game.player, events, dt)
        followers = game.pack.followers if game.pack else ()
        self._followers = {each: self._followers.get(each) or GoatAnimation() for each in followers}
        for follower, animation in self._followers.items():
            animation.update(follower, follower.events if dt else (), dt)
        self.particles.update(game.player, events, dt)
        if hint := hint_for(events, game):
            self._sign, self._hinted_at = (hint, self._seconds), self._seconds
        elif not 0 <= self._seconds - self._hinted_at < _HINT_SECONDS:
            self._read_signs()

    def draw(
        self,
        surface: pygame.Surface,
        dt: float,
        zoom: float = 1.0,
        dim: bool = False,
        graph: NavGraph | None = None,
    ) -> Pen:
        """Returns this frame's pen, to draw an overlay with. `dim` darkens the level under it."""
        game, view, project = self.game, self.view, self.camera.project
        scale = view.scale(surface.height, zoom)
        pen = self._pen = self.camera.follow(game, dt, surface, scale)
        props = [*props_within(grown(pen.area, 3), game, view, scale), *self._goats_on(pen)]
        hero = self._goat.sprite(game.player, scale, game.seconds, game.level.is_height_map)
        view.draw(pen, props, hero)
        draw_wind(pen, game, view)
        if dim or graph:
            pen.shade(pen.area, _DIM)
        if graph:
            self._graph_overlay.draw(pen, graph)
        if game.is_guided:
            pen.dot(project(*game.destination), 0.15, colours.GOLD, 0.04)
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
        """The words of the last sign or hint, at the bottom, if they fit `below` a row."""
        if self._sign and abs(self._seconds - self._sign[1]) < _READING_SECONDS:
            size = max(px(14), min(surface.height // 34, surface.width // 36))
            width = max(size, surface.width - 3 * size)
            text = words(self._sign[0], size, colours.INK, width=width)
            bottom = surface.height - size
            if bottom - label_rect(text, px).height >= below:
                label(surface, text, px, colours.CREAM, midbottom=(surface.width // 2, bottom))

    def _goats_on(self, pen: Pen) -> Iterator[Prop]:
        game, (left, low, right, high) = self.game, grown(pen.area, 3)
        for follower, animation in self._followers.items():
            x, y = self.camera.project(*follower.draw_position)
            if left < x < right and low < y < high:
                goat = animation.sprite(follower, pen.scale, game.seconds, game.level.is_height_map)
                is_companion = game.pack and follower is game.pack.companion
                tint = _COMPANION_TINT if is_companion else _CHASER_TINT
                goat.image.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
                yield goat, follower.draw_position

    def _read_signs(self) -> None:
        feet = self.game.feet
        near = self.view.draw_index.objects.within(
            around(*self.camera.project(*feet), _READING_DISTANCE)
        )
        signs = [
            (math.dist(feet, (thing.x, thing.y, thing.z)), str(thing.properties["text"]))
            for index, thing in near
            if thing.name == "sign" and "text" in thing.properties
            if self.game.sim._level_state.is_present(object_key(index))
        ]
        if signs and min(signs)[0] <= _READING_DISTANCE:
            self._sign = min(signs)[1], self._seconds


def _view_of(game: Game, art: TileArt, supersampling: int) -> LevelView:
    from_above = game.level.is_height_map
    if art:
        return TopArtView(game, art) if from_above else SideArtView(game, art)
    return TopView(game, supersampling) if from_above else SideView(game, supersampling)
