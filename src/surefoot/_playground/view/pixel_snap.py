"""Draw a moving platform and its rider on the same pixel grid, so that the rider never jitters."""

from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view.projection import DEPTH, RISE


def drawn_corner(game: Game, shape: int, scale: float) -> Vector:
    """A shape's lowest corner, a whole number of pixels from where the shape was made."""
    per_tile = (scale, scale * RISE, scale * DEPTH) if game.level.is_height_map else (scale,) * 3
    home = game.sim.world.shapes[shape].bounds[:3]
    x, y, z = (
        made + round((now - made) * pixels) / pixels
        for now, made, pixels in zip(game.corner_of(shape), home, per_tile, strict=True)
    )
    return x, y, z


def drawn_feet(game: Game, scale: float) -> Vector:
    """The character's feet, shifted by as much as `drawn_corner` shifts its floor."""
    floor, path = game.player.standing_on, game.recent(2)
    if floor is None or floor not in game.sim.world.shapes:
        return game.feet
    exact, drawn = game.corner_of(floor), drawn_corner(game, floor, scale)
    x, y, z = (
        # Along an axis on which a wall holds it still, it is not riding.
        feet
        if game.player.touching_wall and path[0].position[axis] == path[-1].position[axis]
        else feet + drawn[axis] - exact[axis]
        for axis, feet in enumerate(game.feet)
    )
    return x, y, z
