"""A side view's scenery."""

from functools import partial

from surefoot import Box
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import backdrop
from surefoot._playground.view.camera import extent_of
from surefoot._playground.view.chunk_cache import ChunkCache
from surefoot._playground.view.draw_index import DrawIndex
from surefoot._playground.view.materials import moves
from surefoot._playground.view.pen import AnchoredSprite, Pen, Point
from surefoot._playground.view.pixel_snap import drawn_corner
from surefoot._playground.view.projection import from_the_side
from surefoot._playground.view.side_shapes import paint_box, paint_shape
from surefoot._playground.view.side_tiles import paint_tiles
from surefoot._playground.view.surround import draw_surround
from surefoot.engines._extents import grown
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._tile_art import TileArt


class SideView:
    tiles_high, margin, project = 16, 0.5, from_the_side

    def __init__(self, game: Game, draw_index: DrawIndex, supersampling: int) -> None:
        self._game, self._draw_index = game, draw_index
        self._art = TileArt(game.level)
        cut = self._art.of_shapes
        self._riders = {key: piece for key, piece in cut.items() if moves(game.level.shapes[key])}
        self._floor = extent_of(game.level, from_the_side)[1]
        self.chunks = ChunkCache(self._paint, 1 if self._art else supersampling)

    def show(self, game: Game) -> None:
        """Draw another game in the same level, or this one after its world has changed."""
        self._game = game

    def draw_scenery(self, pen: Pen) -> None:
        game = self._game
        backdrop.draw_sky(pen)
        if not self._art.shows_ground:
            backdrop.draw_mountains(pen)
        self.chunks.draw(pen)
        for key, box in self._draw_index.animated(grown(pen.area, 1), game.sim.world):
            assert isinstance(box, Box)
            corner = drawn_corner(game, key, pen.scale)
            if key in self._riders:
                if placed := self._art.image_of(self._riders[key], _pixels(pen)):
                    shift = pen.pixel((corner[0] - box.x, corner[1] - box.y))
                    pen.surface.blit(placed[0], placed[1].move(shift))
            elif box.route or not self._art.shows_ground:
                paint_box(pen, box, corner, game.seconds)
        draw_surround(pen, game.level, self._floor)

    def draw_sprite(self, pen: Pen, sprite: AnchoredSprite, at: Vector, height: float = 0) -> None:
        pen.surface.blit(sprite.image, sprite.rect_at(pen.pixel(at)))

    def draw_shadow(self, pen: Pen) -> None:
        """From the side, it is plain where the character will land."""

    def can_see(self, point: Vector) -> bool:
        return True

    def place_at(self, point: Point) -> Vector | None:
        return point[0], point[1], 0.0

    def _paint(self, pen: Pen) -> None:
        riding = {piece.key for piece in self._riders.values()}
        self._art.draw(
            pen.surface, _pixels(pen), (-pen.origin[0], -pen.origin[1]), leave_out=riding
        )
        if not self._art.shows_ground:
            world = self._game.sim.world
            paint_tiles(pen, self._game.level, partial(self._draw_index.is_built_on, world=world))
            for shape in self._draw_index.scenery(grown(pen.area, 1), world):
                paint_shape(pen, shape)


def _pixels(pen: Pen) -> Pixels:
    return Pixels(pen.scale, pen.scale, 0, 0)
