"""A level in its own art, which the pygame adapter's scenery draws."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic, TypeVar

from surefoot import Level
from surefoot._formats.art import scene_of
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import backdrop, colours
from surefoot._playground.view.level_view import LevelView, Prop
from surefoot._playground.view.materials import MARKERS, is_water, material_of, moves
from surefoot._playground.view.pen import AnchoredSprite, Pen, Point
from surefoot._playground.view.projection import Projection, from_the_side, three_quarter
from surefoot._playground.view.side_shapes import paint_shape
from surefoot._playground.view.surround import draw_frame, draw_surround, side_limits
from surefoot._world.things import NamedThing
from surefoot.engines._extents import Extent, grown
from surefoot.engines.pygame._figures import Figure, character_figure, drop_shadow, upright
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._rect_sync import Placer, nearest_pixel
from surefoot.engines.pygame._side_scenery import SideScenery
from surefoot.engines.pygame._tile_art import TileArt
from surefoot.engines.pygame._top_scenery import TopScenery

S = TypeVar("S", SideScenery, TopScenery)

_SILHOUETTE = (*colours.WHITE, 130)
_MARGIN = 1.0


class _ArtView(LevelView, Generic[S]):
    _kind: type[S]

    def __init__(self, game: Game, art: TileArt, project: Projection, limits: Extent) -> None:
        super().__init__(game, project, limits)
        self._water = _unpainted_water(game.level, art, project)
        self._tile_pixels = max(1, round(scene_of(game.level).tile_size[1]))
        self._scale = 1.0
        self._scenery: S | None = None
        self._has_art: dict[int, bool] = {}

    def show(self, game: Game) -> None:
        if game is not self._game:  # Scenery follows the edits of one simulation by itself.
            self._scenery = None
        super().show(game)

    def has_art_for(self, thing: NamedThing) -> bool:
        if thing.key not in self._has_art:
            scenery = self._scenery_at(self._scale)
            self._has_art[thing.key] = scenery.shows(thing.object, thing.shapes)
        return self._has_art[thing.key]

    def scale(self, height: int, zoom: float) -> int:
        """Pixel art is enlarged a whole number of times, where that is near enough."""
        scale = super().scale(height, zoom)
        whole = round(scale / self._tile_pixels) * self._tile_pixels
        return whole if abs(whole - scale) < scale / 6 else scale

    def _scenery_at(self, scale: float) -> S:
        if self._scenery is None or scale != self._scale:
            self._scale, self._scenery = scale, self._kind(self._game.sim, _pixels(scale))
        return self._scenery


class SideArtView(_ArtView[SideScenery]):
    _kind = SideScenery

    def __init__(self, game: Game, art: TileArt) -> None:
        super().__init__(game, art, from_the_side, side_limits(game.level))

    def draw(self, pen: Pen, props: Sequence[Prop], hero: AnchoredSprite) -> None:
        world = self._game.sim.world
        self._draw_sky(pen)
        placer = Placer(_pixels(pen.scale), world._blend, {})
        self._scenery_at(pen.scale).draw(pen.surface, pen.corner, placer, {})
        for shape, material in self.draw_index.scenery(pen.area, world) if self._water else ():
            if shape.name in self._water:
                paint_shape(pen, shape, material)
        for each in self.draw_index.ruled.within(pen.area):
            for owner in each.thing.shapes if not self.has_art_for(each.thing) else ():
                material, shape = self.draw_index.materials[owner], self._game.level.shapes[owner]
                if (
                    owner in world.shapes
                    and not moves(shape)
                    and material not in (*MARKERS, "water")
                ):
                    paint_shape(pen, shape, material)
        draw_surround(pen, self._game.level, self.limits[1])
        for sprite, at in (*props, (hero, self.drawn_feet(pen.scale))):
            pen.place(sprite, at)

    def _draw_sky(self, pen: Pen) -> None:
        """In a world of rooms, the sky is drawn only behind the rooms."""
        rooms = self._game.level.rooms
        if not (rooms and scene_of(self._game.level).rooms):
            backdrop.draw_sky(pen)
            return
        pen.surface.fill(colours.OUTSIDE)
        whole = pen.surface.get_clip()
        for x0, y0, _, x1, y1, _ in (room.bounds for room in rooms):
            if part := pen.rect((x0, y0, x1, y1)).clip(whole):
                pen.surface.set_clip(part)
                backdrop.draw_sky(pen)
        pen.surface.set_clip(whole)

    def drawn_corner(self, shape: int, scale: float) -> Vector:
        """The adapter puts a platform's top left on a whole pixel."""
        world = self._game.sim.world
        (x, y, z), bounds = world.draw_position_of(shape), world.shapes[shape].bounds
        height = bounds[4] - bounds[1]
        left, top = nearest_pixel(x * scale), nearest_pixel(-(y + height) * scale)
        return float(left) / scale, -float(top) / scale - height, z


class TopArtView(_ArtView[TopScenery]):
    _kind = TopScenery

    def __init__(self, game: Game, art: TileArt) -> None:
        in_tiles = _pixels(1)
        self._picture = in_tiles.extent(TopScenery(game.sim, in_tiles).rect)
        super().__init__(game, art, three_quarter, grown(self._picture, _MARGIN))

    def draw(self, pen: Pen, props: Sequence[Prop], hero: AnchoredSprite) -> None:
        draw_frame(pen, self._game.level, self._picture)
        figures = list(self._hero_and_shadow(pen, hero))
        for sprite, at in props:
            rect = sprite.rect_at(pen.pixel(self.project(*at))).move(pen.corner)
            figures.append(upright(sprite.image, rect, at, (0, rect.height / pen.scale)))
        water = dict.fromkeys(self._water, colours.WATER)
        self._scenery_at(pen.scale).draw(pen.surface, pen.corner, figures, _SILHOUETTE, water)

    def place_at(self, point: Point) -> Vector | None:
        sight = self._scenery_at(self._scale).sight(*_pixels(self._scale).point(*point))
        return sight.point if sight and sight.is_top else None

    def _hero_and_shadow(self, pen: Pen, hero: AnchoredSprite) -> Iterator[Figure]:
        x, y = pen.pixel(self.project(*self.drawn_feet(pen.scale)))
        feet = x + pen.corner[0], y + pen.corner[1]
        yield character_figure(self._game.player, hero.image, hero.rect_at(feet))
        yield from drop_shadow(self._game.player, feet, _pixels(pen.scale))


def _pixels(scale: float) -> Pixels:
    return Pixels(scale, scale, 0, 0)


def _unpainted_water(level: Level, art: TileArt, project: Projection) -> set[str]:
    """The names of the zones of water that no layer or tile of water shows."""
    samples = {shape.name: shape for shape in level.shapes if material_of(shape) == "water"}
    names = set()
    for name, shape in samples.items():
        x0, y0, z0, x1, y1, z1 = shape.bounds
        middle = project((x0 + x1) / 2, y0 if level.is_height_map else (y0 + y1) / 2, (z0 + z1) / 2)
        things = ((each.layer, each.tile, each.item) for each in art.pieces_in(middle * 2))
        labels = (thing.label for thing in chain(*things) if thing)
        if not any(is_water(f"{label.name} {label.kind}") for label in labels):
            names.add(name)
    return names
