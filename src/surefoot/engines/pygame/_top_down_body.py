"""A character on a height map, as a rect."""

from typing import Any

import pygame

from surefoot import InvalidValueError
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot._base.values import MAX_SPEED, Point
from surefoot._base.yielding_property import yielding_property
from surefoot._motion.controls import take_controls
from surefoot._world.tiles import LADDER
from surefoot.engines.pygame._blocks import Vector, offset_of, pixel_offset
from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._controls import Steering
from surefoot.engines.pygame._rect_sync import nearest_pixel

_MOVED = 0.01  # In pixels. An FRect holds only 32-bit floats.


class TopDownBody(Body):
    """A `Body` that `TopDown.spawn` made. Its pixels are where it is seen, so a jump moves it up.

    Set `image` to a surface, and `draw` shows that with its bottom edge at the feet.
    """

    image: pygame.Surface | None = None

    @property
    def position(self) -> pygame.Vector2:
        """Its feet at the last tick. Assign a pixel to teleport onto the top that is seen there."""
        self._follow_rect()
        return pygame.Vector2(self._pixel_of(self.character.position))

    @position.setter
    def position(self, to: Point) -> None:
        self.character.teleport(self._own_game()._place_of("position", to))
        self._show()

    @property
    def velocity(self) -> pygame.Vector2:
        """Over the ground, in pixels a second. This is a copy: assign a whole vector."""
        pixels, character = self._pixels, self.character
        return pygame.Vector2(character.vx * pixels.tile_width, character.vz * pixels.tile_height)

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self.character.vx, _, self.character.vz = self._in_tiles_a_second(velocity)

    @property
    def spawn_point(self) -> pygame.Vector2:
        """The pixel of its feet after `respawn`. Set it at a checkpoint, as `position` is set."""
        return pygame.Vector2(self._pixel_of(self.character.spawn_point))

    @spawn_point.setter
    def spawn_point(self, at: Point) -> None:
        self.character.spawn_point = self._own_game()._place_of("spawn_point", at)

    @yielding_property
    def floor_y(self) -> float | None:
        """The pixel row of what is under its whole box, as for a drop shadow. None over a pit."""
        top = self.character.floor_y
        return None if top is None else self._pixel_of((0, top, self.character.z))[1]

    def control(  # type: ignore[override]
        self,
        x: float = 0,
        z: float | None = None,
        jump: object = False,
        dash: object = False,
        up: object = False,
        down: object = False,
        action: object = False,
        *,
        crouch: object = False,
    ) -> None:
        """Hold these controls until the next call: `hero.control(**controls.read(events))`.

        From `Controls`, up and down steer north and south, and climb where there is a ladder.
        Given `z` or a plain `x`, they are as on a `Character`. `crouch` holds down in any case.
        """
        if z is None and isinstance(x, Steering):
            x, z = x.ground
            up, down = up and self._has_ladder(0), down and self._has_ladder(-1)
            if (up or down) and self.character._actor.climbing:
                z = 0
        down = values.flag("crouch", crouch) or down
        take_controls(self.character._actor, x, 0 if z is None else z, jump, dash, up, down, action)

    def _has_ladder(self, reach: int) -> bool:
        """Whether a ladder is at the feet, or with a `reach` of -1 just under them."""
        actor = self.character._actor
        x, y, z, half = actor.x, actor.y + reach, actor.z, actor.half
        soles = x - half, y, z - half, x + half, y + 1, z + half
        zones = actor.level_state.candidates_in(*soles).zones
        return any(zone.role == LADDER and zone.overlaps(*soles) for zone in zones)

    def _in_tiles_a_second(self, velocity: Point) -> tuple[float, ...]:
        x, z = values.point("velocity", velocity, 1e9)[:2]
        tiles = x / self._pixels.tile_width, 0, z / self._pixels.tile_height
        return values.point("the velocity in tiles", tiles, MAX_SPEED)

    def _pixel_of(self, point: Vector) -> tuple[float, float]:
        return self._pixels.point(point[0], point[1] - point[2])

    def _show(self) -> None:
        character, rect, pixels = self.character, self.rect, self._pixels
        if self._fits_rect:
            width, height = character.size
            rect.size = round(width * pixels.tile_width), round(height * pixels.tile_height)
        x, y, z = character.draw_position
        ride = 0, 0
        floor = character.standing_on
        if floor is not None and floor in character._simulation.world.shapes:
            # Rounded apart, a rider and its platform would step to new pixels on different frames.
            dx, dy, dz = offset_of(character._simulation, floor)
            actor = character._actor  # Along an axis on which a wall holds it, it is not riding.
            dx = 0 if actor.blocked and actor.x == actor.last_x else dx
            dz = 0 if actor.blocked and actor.z == actor.last_z else dz
            x, y, z, ride = x - dx, y - dy, z - dz, pixel_offset((dx, dy, dz), pixels)
        column, row = (round(each, 3) for each in self._pixel_of((x, y, z)))
        rect.left = nearest_pixel(column - rect.width / 2) + ride[0]
        rect.bottom = nearest_pixel(row) + ride[1]
        self._shown = rect.midbottom

    def _follow_rect(self) -> None:
        """Move it over the ground by as much as the game has moved its rect."""
        across, down = (
            now - was for now, was in zip(self.rect.midbottom, self._shown, strict=True)
        )
        if max(abs(across), abs(down)) > _MOVED:
            x, y, z = self.character.position
            pixels, self._shown = self._pixels, self.rect.midbottom
            self.character.teleport(
                (x + across / pixels.tile_width, y, z + down / pixels.tile_height)
            )

    def _image(self) -> Any:
        image = self.image if self.image is not None else getattr(self._sprite, "image", None)
        if image is not None and not isinstance(image, pygame.Surface):
            raise InvalidValueError(f"a body's image must be a Surface, not {brief(image)}")
        return image
