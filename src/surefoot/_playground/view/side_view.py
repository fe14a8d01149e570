"""A side view in the playground's own art."""

from collections.abc import Sequence
from functools import partial

from surefoot import Box
from surefoot._playground.game import Game
from surefoot._playground.view import backdrop
from surefoot._playground.view.chunk_cache import ChunkCache
from surefoot._playground.view.level_view import LevelView, Prop
from surefoot._playground.view.pen import AnchoredSprite, Pen
from surefoot._playground.view.projection import from_the_side
from surefoot._playground.view.side_shapes import paint_box, paint_shape
from surefoot._playground.view.side_tiles import paint_tiles
from surefoot._playground.view.surround import draw_surround, side_limits
from surefoot.engines._extents import grown


class SideView(LevelView):
    def __init__(self, game: Game, supersampling: int) -> None:
        super().__init__(game, from_the_side, side_limits(game.level))
        self._chunks = ChunkCache(self._paint, game, supersampling)

    def show(self, game: Game) -> None:
        super().show(game)
        self._chunks.take_up_changes(game)

    def draw(self, pen: Pen, props: Sequence[Prop], hero: AnchoredSprite) -> None:
        game = self._game
        backdrop.draw_sky(pen)
        backdrop.draw_mountains(pen)
        self._chunks.draw(pen)
        for key, box in self.draw_index.animated(grown(pen.area, 1), game.sim.world):
            assert isinstance(box, Box)
            material = self.draw_index.materials[key]
            paint_box(pen, box, material, self.drawn_corner(key, pen.scale), game.seconds)
        draw_surround(pen, game.level, self.limits[1])
        for sprite, at in (*props, (hero, self.drawn_feet(pen.scale))):
            pen.place(sprite, at)

    def _paint(self, pen: Pen) -> None:
        world = self._game.sim.world
        paint_tiles(pen, self._game.level, partial(self.draw_index.is_built_on, world=world))
        for shape, material in self.draw_index.scenery(grown(pen.area, 1), world):
            paint_shape(pen, shape, material)
