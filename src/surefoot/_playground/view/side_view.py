"""A side view's scenery."""

from functools import partial

from surefoot import Box
from surefoot._playground.areas import grown
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import backdrop, colours
from surefoot._playground.view.chunk_cache import ChunkCache
from surefoot._playground.view.draw_index import DrawIndex
from surefoot._playground.view.pen import AnchoredSprite, Pen, Point
from surefoot._playground.view.pixel_snap import drawn_corner
from surefoot._playground.view.side_shapes import paint_box, paint_shape
from surefoot._playground.view.side_tiles import paint_tiles
from surefoot._playground.view.tile_art import TileArt


class SideView:
    tiles_high = 16

    def __init__(self, game: Game, draw_index: DrawIndex, supersampling: int) -> None:
        self._game, self._draw_index = game, draw_index
        self._art = TileArt(game.level)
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
            is_in_art = self._art.shows_ground and not box.route
            if not (is_in_art or self._art.paint_platform(pen, box, corner)):
                paint_box(pen, box, corner, game.seconds)
        left, low, right, high = pen.area
        for wall in ((left, low, 0, high), (game.level.size[0], low, right, high)):
            if game.level.side_walls and wall[2] > wall[0]:
                pen.box(wall, colours.DUSK)

    def draw_sprite(self, pen: Pen, sprite: AnchoredSprite, at: Vector, height: float = 0) -> None:
        pen.surface.blit(sprite.image, sprite.rect_at(pen.pixel(at)))

    def draw_shadow(self, pen: Pen) -> None:
        """From the side, it is plain where the character will land."""

    def can_see(self, point: Vector) -> bool:
        return True

    def place_at(self, point: Point) -> Vector | None:
        return point[0], point[1], 0.0

    def _paint(self, pen: Pen) -> None:
        self._art.paint(pen)
        if not self._art.shows_ground:
            world = self._game.sim.world
            paint_tiles(pen, self._game.level, partial(self._draw_index.is_built_on, world=world))
            for shape in self._draw_index.scenery(grown(pen.area, 1), world):
                paint_shape(pen, shape)
