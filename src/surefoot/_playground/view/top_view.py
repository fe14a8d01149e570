"""A height map in the playground's own art, seen from above.

What is fixed is painted once. Whatever moves is drawn over it, less the parts that are hidden.
"""

import math
from collections.abc import Sequence

import pygame

from surefoot import Box
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import backdrop, colours, side_shapes, top_shapes
from surefoot._playground.view.chunk_cache import ChunkCache
from surefoot._playground.view.level_view import LevelView, Prop
from surefoot._playground.view.pen import AnchoredSprite, Pen, Point
from surefoot._playground.view.prism_map import PrismMap
from surefoot._playground.view.prisms import TOUCH, Prism
from surefoot._playground.view.projection import DEPTH, RISE, from_above, level_extent
from surefoot.engines._extents import grown

_MARGIN = 2.5  # Tiles of sky around the level.
_SILHOUETTE, _GLOW = (*colours.INK, 190), colours.WHITE
_SHADOW = (*colours.NIGHT, 105)


class TopView(LevelView):
    def __init__(self, game: Game, supersampling: int) -> None:
        super().__init__(game, from_above, grown(level_extent(game.level, from_above), _MARGIN))
        self._prism_map = PrismMap(game.level, self.draw_index.materials, game.sim.world)
        self._chunks = ChunkCache(
            lambda pen: top_shapes.paint_prism_map(pen, self._prism_map), game, supersampling
        )
        self._moving: list[Prism] = []

    def show(self, game: Game) -> None:
        if self._chunks.take_up_changes(game) or game is not self._game:
            self._prism_map.show(game.sim.world)
        super().show(game)

    def draw(self, pen: Pen, props: Sequence[Prop], hero: AnchoredSprite) -> None:
        self._draw_scenery(pen)
        self._draw_shadow(pen)
        sprites = [(sprite, at, 0.0) for sprite, at in props]
        sprites.append((hero, self.drawn_feet(pen.scale), self._game.player.size[1]))
        for each in sorted(sprites, key=lambda each: each[1][2]):
            self._draw_sprite(pen, *each)

    def place_at(self, point: Point) -> Vector | None:
        y = self._prism_map.highest + 50
        origin = point[0], y, (y * RISE - point[1]) / DEPTH
        hit = self._game.sim.world.raycast(origin, (0, -DEPTH, -RISE))
        return (hit.point[0], hit.point[1], hit.point[2]) if hit else None

    def _draw_scenery(self, pen: Pen) -> None:
        backdrop.draw_sky(pen, (150, 206, 242), (110, 176, 232))
        backdrop.draw_clouds_below(pen)
        self._chunks.draw(pen)
        animated = self.draw_index.animated(grown(pen.area, 1), self._game.sim.world)
        boxes = [
            (self._prism_of(key, box, pen.scale), box)
            for key, box in animated
            if isinstance(box, Box)
        ]
        self._moving = [prism for prism, _ in boxes]
        for prism, box in sorted(boxes, key=lambda each: each[0].y1):
            self._draw_box(pen, prism, box)

    def _draw_sprite(self, pen: Pen, sprite: AnchoredSprite, at: Vector, height: float) -> None:
        """With a `height` it is the character, which shows as a silhouette where it is hidden."""
        x, y, z = at
        rect = sprite.rect_at(pen.pixel(from_above(*at)))
        half = max(sprite.anchor[0], rect.width - sprite.anchor[0]) / pen.scale
        layer = pen.sheet(rect)
        layer.surface.blit(sprite.image, (0, 0))
        thing = Prism(x - half, y, z, x + half, z, (y + (height or 0.5),) * 4)
        if self._erase_hidden(layer, thing) and height:
            _draw_silhouette(pen.surface, rect, sprite.image, layer.surface)
        pen.surface.blit(layer.surface, rect)

    def _draw_shadow(self, pen: Pen) -> None:
        """On the surface that the character would land on, if it fell straight down."""
        (x, y, z), half = self.drawn_feet(pen.scale), self._game.player.size[0] / 2
        reach, world = half - TOUCH, self._game.sim.world
        corners = [(x + a * reach, y + 0.25, z + b * reach) for a in (-1, 1) for b in (-1, 1)]
        hits = [hit.point[1] for at in corners if (hit := world.raycast(at, (0, -1, 0), 100))]
        if not hits:
            return
        ground = y if self._game.player.grounded else min(y, max(hits))
        radius = half * 1.15 * max(0.6, 1 - (y - ground) / 8)
        thing = Prism(x - radius, ground, z - radius, x + radius, z, (ground,) * 4)
        rect = pen.rect(top_shapes.footprint(thing._replace(z1=z + radius), ground))
        layer = pen.sheet(rect)
        pygame.draw.ellipse(layer.surface, _SHADOW, layer.surface.get_rect())
        self._erase_hidden(layer, thing)
        pen.surface.blit(layer.surface, rect)

    def _prism_of(self, key: int, box: Box, scale: float) -> Prism:
        x, y, z = self.drawn_corner(key, scale)
        top, ground = y + box.height, self._ground_under(x + box.width / 2, z + box.depth / 2)
        base = y if ground is None else min(top, max(y, ground))
        material = self.draw_index.materials[key]
        return Prism(x, base, z, x + box.width, z + box.depth, (top,) * 4, material)

    def _ground_under(self, x: float, z: float) -> float | None:
        return self._prism_map.height(math.floor(x), math.floor(z))

    def _draw_box(self, pen: Pen, prism: Prism, box: Box) -> None:
        ground = self._ground_under((prism.x0 + prism.x1) / 2, (prism.z0 + prism.z1) / 2)
        if ground is not None and ground > prism.y1:
            return
        if ground is not None and ground < prism.y0:
            shadow = prism._replace(y0=ground, tops=(ground,) * 4)
            rect = pen.rect(top_shapes.footprint(shadow, ground))
            layer = pen.sheet(rect)
            layer.surface.fill((*colours.NIGHT, 60))
            self._erase_hidden(layer, shadow)
            pen.surface.blit(layer.surface, rect)
        rect = pen.rect(top_shapes.screen_area(prism, 0.3))
        layer = pen.sheet(rect)
        if prism.material == "hazard":
            side_shapes.saw(layer, top_shapes.screen_area(prism, -0.1), self._game.seconds)
        else:
            top_shapes.paint_prism(layer, prism)
        if prism.material == "belt":
            assert not isinstance(box.conveyor, int | float)
            top_shapes.paint_belt_arrows(layer, prism, box.conveyor, self._game.seconds)
        self._erase_hidden(layer, prism)
        pen.surface.blit(layer.surface, rect)

    def _erase_hidden(self, layer: Pen, thing: Prism) -> bool:
        """Clear what the camera cannot see of a thing. True if there may be any."""
        left, low, right, high = layer.area
        back, front = ((y * RISE - up) / DEPTH for y, up in ((thing.y0, high), (thing.y1, low)))
        in_view = thing._replace(  # So that a huge thing costs no more than the screen holds.
            x0=max(thing.x0, left),
            x1=min(thing.x1, right),
            z0=min(max(thing.z0, back), thing.z1),
            z1=max(min(thing.z1, front + 1), thing.z0),
        )
        hiding = [each for each in self._moving if each.is_opaque and each.hides(thing)]
        hiding += self._prism_map.hiding(in_view)
        hiding = [each for each in hiding if top_shapes.screen_area(each, 0)[3] > low]
        for prism in hiding:
            layer.polygon(prism.top_face, (0, 0, 0, 0))
            layer.polygon(prism.front_face, (0, 0, 0, 0))
        return bool(hiding)


def _draw_silhouette(
    surface: pygame.Surface, rect: pygame.Rect, whole: pygame.Surface, visible: pygame.Surface
) -> None:
    """Dark with a light edge, so that it shows on any ground."""
    hidden = pygame.mask.from_surface(whole)
    hidden.erase(pygame.mask.from_surface(visible), (0, 0))
    core = hidden
    for shift in ((2, 0), (-2, 0), (0, 2), (0, -2)):
        core = core.overlap_mask(hidden, shift)
    image = hidden.to_surface(setcolor=_GLOW, unsetcolor=(0, 0, 0, 0))
    surface.blit(core.to_surface(image, setcolor=_SILHOUETTE, unsetcolor=None), rect)
