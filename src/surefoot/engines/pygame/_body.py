"""A character as a rect."""

import math
from typing import Any

import pygame

from surefoot import Character, Event
from surefoot._base import values
from surefoot._base.values import MAX_SPEED, Point
from surefoot.engines.pygame._pixels import Pixels, is_rect


class Body:
    """A character in pixels, made by `Platformer.spawn`. `character` is the same one in tiles."""

    def __init__(self, character: Character, pixels: Pixels, owner: Any) -> None:
        self.character = character
        self._pixels = pixels
        # The game's own rect or sprite. With None, the rect is ours, and shrinks in a crouch.
        self._owner = owner
        self._own_rect = pygame.Rect(0, 0, 0, 0)
        self._show(*character.position[:2])

    @property
    def rect(self) -> Any:
        """Where to draw it, smooth at any frame rate. Moving this rect moves the body."""
        if self._owner is None:
            return self._own_rect
        return self._owner if is_rect(self._owner) else self._owner.rect

    @property
    def position(self) -> pygame.Vector2:
        """The middle of its feet at the last tick, with fractions. Assign to teleport."""
        self._follow_rect()
        return pygame.Vector2(self._pixels.point(self.character.x, self.character.y))

    @position.setter
    def position(self, to: Point) -> None:
        self.character.teleport(self._pixels.tiles(*values.point("position", to, 1e9)[:2]))
        self._show(self.character.x, self.character.y)

    @property
    def velocity(self) -> pygame.Vector2:
        """In pixels a second, y down. This is a copy: assign a whole vector to change it."""
        pixels, character = self._pixels, self.character
        return pygame.Vector2(character.vx * pixels.tile_width, -character.vy * pixels.tile_height)

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        vx, vy = self._in_tiles_a_second(velocity)
        self.character.vx = vx
        if not math.isclose(vy, self.character.vy):  # Setting it would end a jump.
            self.character.vy = vy

    @property
    def spawn_point(self) -> pygame.Vector2:
        """The pixel under the middle of its feet after `respawn`. Set it at a checkpoint."""
        return pygame.Vector2(self._pixels.point(*self.character.spawn_point[:2]))

    @spawn_point.setter
    def spawn_point(self, at: Point) -> None:
        self.character.spawn_point = self._pixels.tiles(*values.point("spawn_point", at, 1e9)[:2])

    @property
    def grounded(self) -> bool:
        return self.character.grounded

    @property
    def events(self) -> list[Event]:
        """What happened in the last `advance` or `step`. Their positions are in tiles."""
        return self.character.events

    def control(
        self,
        x: float = 0,
        jump: object = False,
        dash: object = False,
        up: object = False,
        down: object = False,
        action: object = False,
    ) -> None:
        """Hold these controls until the next call: `body.control(**controls.read())`."""
        self.character.control(x, 0, jump, dash, up, down, action)

    def respawn(self) -> None:
        """Start again, at rest, from `spawn_point`."""
        self.character.respawn()
        self._show(self.character.x, self.character.y)

    def knock_back(self, velocity: Point, stun: float = 0.2) -> None:
        """Throw it, in pixels a second, y down. For `stun` seconds the controls do nothing."""
        self.character.knock_back(self._in_tiles_a_second(velocity), stun)

    def _in_tiles_a_second(self, velocity: Point) -> tuple[float, ...]:
        x, y = values.point("velocity", velocity, 1e9)[:2]
        tiles = x / self._pixels.tile_width, -y / self._pixels.tile_height
        return values.point("the velocity in tiles", tiles, MAX_SPEED)

    def _show(self, x: float, y: float) -> None:
        rect, pixels = self.rect, self._pixels
        if self._owner is None:
            width, height = self.character.size
            rect.size = round(width * pixels.tile_width), round(height * pixels.tile_height)
        middle, bottom = pixels.point(x, y)
        corner = middle - rect.width / 2, bottom - rect.height
        # A Rect would cut fractions off, which draws left faster than right.
        rect.topleft = tuple(map(round, corner)) if isinstance(rect.x, int) else corner
        self._shown = tuple(rect.midbottom)

    def _follow_rect(self) -> None:
        """Teleport, along each axis on which the game has moved the rect."""
        rect, character = self.rect, self.character
        moved_x, moved_y = (
            abs(now - then) > 0.01 for now, then in zip(rect.midbottom, self._shown, strict=True)
        )
        if moved_x or moved_y:
            x, y = self._pixels.tiles(rect.left + rect.width / 2, rect.bottom)
            character.teleport((x if moved_x else character.x, y if moved_y else character.y))
            self._shown = tuple(rect.midbottom)
