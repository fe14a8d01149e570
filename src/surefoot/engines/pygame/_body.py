"""A character as a rect."""

import math
from typing import Any

import pygame

from surefoot import Character, Event, InvalidValueError
from surefoot._base import values
from surefoot._base.copying import attributes_of
from surefoot._base.values import MAX_SPEED, Point
from surefoot._base.yielding_property import yielding_property
from surefoot._motion.controls import take_controls
from surefoot.engines.pygame._pixels import Pixels, is_rect
from surefoot.engines.pygame._rect_sync import Placer, follow_rects


class Body:
    """A character in pixels, made by `Platformer.spawn`. `character` is the same one in tiles."""

    _game: Any = None  # Not saved with the body: a saved game sets it again.

    def __init__(self, character: Character, pixels: Pixels, owner: Any) -> None:
        self.character = character
        self._pixels = pixels
        self._hold(owner)
        self._show()

    @property
    def rect(self) -> Any:
        """Where to draw it, smooth at any frame rate. Moving this rect moves the body."""
        return self._rect if self._sprite is None else self._sprite.rect

    @property
    def position(self) -> pygame.Vector2:
        """The middle of its feet at the last tick, with fractions. Assign to teleport."""
        follow_rects([self])
        return pygame.Vector2(self._pixels.point(self.character.x, self.character.y))

    @position.setter
    def position(self, to: Point) -> None:
        self.character.teleport(self._pixels.tiles(*values.point("position", to, 1e9)[:2]))
        self._show()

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
        """Whether it is standing on something."""
        return self.character.grounded

    @yielding_property
    def floor_y(self) -> float | None:
        """The pixel row of what is under its whole box, as for a drop shadow. None over a pit."""
        top = self.character.floor_y
        return None if top is None else self._pixels.point(0, top)[1]

    @property
    def facing(self) -> Any:
        """1 for right, -1 for left. Setting it turns the body until it next steers.

        A game that sets anything else, such as "left", has made it an attribute of its own.
        """
        return vars(self).get("facing", self.character.facing)

    @facing.setter
    def facing(self, way: Any) -> None:
        if type(way) in (int, float) and abs(way) == 1 and "facing" not in vars(self):
            self.character.facing = way
        else:
            vars(self)["facing"] = way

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
        # Not through `Character.control`: in a crowd that call would cost more than the tick.
        take_controls(self.character._actor, x, 0, jump, dash, up, down, action)

    def respawn(self) -> None:
        """Start again, at rest, from `spawn_point`."""
        self.character.respawn()
        self._show()

    def refill(self) -> None:
        """Give back every air jump and dash, as a landing does."""
        self.character.refill()

    def drop_presses(self) -> None:
        """Forget the presses that have not acted yet. After a pause, call it after `control`."""
        self.character.drop_presses()

    def knock_back(self, velocity: Point, stun: float = 0.2) -> None:
        """Throw it, in pixels a second, y down. For `stun` seconds the controls do nothing."""
        self.character.knock_back(self._in_tiles_a_second(velocity), stun)

    def _in_tiles_a_second(self, velocity: Point) -> tuple[float, ...]:
        x, y = values.point("velocity", velocity, 1e9)[:2]
        tiles = x / self._pixels.tile_width, -y / self._pixels.tile_height
        return values.point("the velocity in tiles", tiles, MAX_SPEED)

    def _own_game(self) -> Any:
        if self._game is None:
            raise InvalidValueError(
                "this body was copied or saved without its game. Save the two together, "
                "as in pickle.dumps((game, camera))."
            )
        return self._game

    def _show(self) -> None:
        """Put the rect exactly at the character, after a teleport."""
        Placer(self._pixels, 1.0, {}).place(self, False)

    def _hold(self, owner: Any) -> None:
        """`owner` is the game's own rect or sprite. With None, the body has a rect of its size."""
        self._fits_rect = owner is None
        self._sprite = None if owner is None or is_rect(owner) else owner
        self._rect = pygame.Rect(0, 0, 0, 0) if owner is None else owner

    def __getstate__(self) -> dict[str, Any]:
        return attributes_of(self, leave_out=["_game"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_owner" in state:  # Saved by release 1.
            self._hold(state.pop("_owner"))
            own_rect = state.pop("_own_rect")
            self._rect = own_rect if self._fits_rect else self._rect
        vars(self).update(state)
