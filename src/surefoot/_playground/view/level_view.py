"""What every way of drawing a level has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view.draw_index import DrawIndex
from surefoot._playground.view.pen import AnchoredSprite, Pen, Point
from surefoot._playground.view.projection import Projection
from surefoot._world.things import NamedThing
from surefoot.engines._extents import Extent

Prop = tuple[AnchoredSprite, Vector]
"""A picture, and the place that it stands on."""

_TILES_HIGH_FROM_THE_SIDE, _TILES_HIGH_FROM_ABOVE = 16, 13
_SMALLEST_SCALE = 4
_FURTHEST_OCCLUDER = 30


class LevelView(ABC):
    """`limits` are how far the camera may look, as tiles of the screen."""

    def __init__(self, game: Game, project: Projection, limits: Extent) -> None:
        self._game, self.project, self.limits = game, project, limits
        self.draw_index = DrawIndex(game.level, game.looks, project)

    @abstractmethod
    def draw(self, pen: Pen, props: Sequence[Prop], hero: AnchoredSprite) -> None: ...

    def show(self, game: Game) -> None:
        """Draw another game in the same level, or this one after its world has changed."""
        self._game = game

    def has_art_for(self, thing: NamedThing) -> bool:
        """Whether the level's own art shows it, so that it needs none of the playground's."""
        return False

    def scale(self, height: int, zoom: float) -> int:
        """Pixels to a tile, on a surface of this height."""
        from_above = self._game.level.is_height_map
        tiles = _TILES_HIGH_FROM_ABOVE if from_above else _TILES_HIGH_FROM_THE_SIDE
        return max(_SMALLEST_SCALE, round(height / tiles * zoom))

    def can_see(self, point: Vector) -> bool:
        if not self._game.level.is_height_map:
            return True
        (x, y, z), to_camera = point, (0, self.project.depth, self.project.rise)
        return self._game.sim.world.raycast((x, y + 0.1, z), to_camera, _FURTHEST_OCCLUDER) is None

    def place_at(self, point: Point) -> Vector | None:
        """The place in the level that shows at a point of the screen."""
        return point[0], point[1], 0.0

    def drawn_corner(self, shape: int, scale: float) -> Vector:
        """A shape's lowest corner, a whole number of pixels from where the shape was made."""
        world = self._game.sim.world
        per_tile = scale, scale * self.project.rise, scale * (self.project.depth or 1)
        places = world.draw_position_of(shape), world.shapes[shape].bounds[:3]
        x, y, z = (
            made + round((now - made) * pixels) / pixels
            for now, made, pixels in zip(*places, per_tile, strict=True)
        )
        return x, y, z

    def drawn_feet(self, scale: float) -> Vector:
        """The character's feet, shifted as its floor is drawn, so that a rider never jitters."""
        game = self._game
        floor, path = game.player.standing_on, game.recent(2)
        if floor is None or floor not in game.sim.world.shapes:
            return game.feet
        exact, drawn = game.sim.world.draw_position_of(floor), self.drawn_corner(floor, scale)
        x, y, z = (
            # Along an axis on which a wall holds it still, it is not riding.
            feet
            if game.player.touching_wall and path[0].position[axis] == path[-1].position[axis]
            else feet + drawn[axis] - exact[axis]
            for axis, feet in enumerate(game.feet)
        )
        return x, y, z
