"""The physics engine: one frame of platforms, gravity and the player's move."""

import math
from itertools import chain, product
from typing import Any

import arcade

from surefoot._base import values
from surefoot.engines.arcade._jump_buffer import EarlyPress, HeldJump, PressDetector, frames_within
from surefoot.engines.arcade._mover import Contacts, Mover
from surefoot.engines.arcade._sprites import (
    Bounds,
    Outline,
    Outlines,
    check_lists,
    move_platform,
    outline_of,
    overlapping,
    sprites_near,
)

_HAIR = 0.001  # In pixels: more than any rounding, and less than anyone can see.
# Offsets that may clear a rounding overlap, shortest first. A slope by a wall leaves few that do.
_NUDGES = sorted(
    product([_HAIR * hairs for hairs in (0, 1, -1, 2, -2, 4, -4, 16, -16)], repeat=2),
    key=lambda nudge: math.hypot(*nudge),
)


class PhysicsEnginePlatformer(arcade.PhysicsEnginePlatformer):
    """Arcade's engine, in its pixels a frame, with swept collision and a forgiving jump.

    `jump_buffer` and `coyote_time` are in seconds at 60 updates a second, and 0 turns one off.
    """

    def __init__(
        self,
        player_sprite: arcade.Sprite,
        platforms: Any = None,
        gravity_constant: float = 0.5,
        ladders: Any = None,
        walls: Any = None,
        *,
        jump_buffer: float = 0.1,
        coyote_time: float = 0.1,
    ) -> None:
        platforms, ladders, walls = map(_as_lists, (platforms, ladders, walls))
        super().__init__(player_sprite, platforms, gravity_constant, ladders, walls)
        self.jump_buffer = values.number("jump_buffer", jump_buffer, 0, 10)
        self.coyote_time = values.number("coyote_time", coyote_time, 0, 10)
        self._check_lists()
        self._mover = Mover(self._solids_in)
        # These two keep the names that saved games have.
        self._questions = PressDetector()
        self._promise: EarlyPress | None = None
        self._held: HeldJump | None = None
        self._coyote_frames = 0
        # How the last update left things, to tell what the game has changed since.
        self._left_box: Bounds | None = None
        self._left_change_y = 0.0
        self._floor: arcade.BasicSprite | None = None
        self._floor_position = (0.0, 0.0)

    def can_jump(self, y_distance: float = 5) -> bool:
        """True where arcade says so, just after walking off an edge, and just before landing.

        In that last case the jump that the game now starts is held back until the landing.
        """
        player = self.player_sprite
        is_press = self._questions.ask()
        self._notice_moves()
        rising = player.change_y * self.gravity_constant > 0
        if self._has_floor_within(y_distance):
            if not rising:
                self.jumps_since_ground = 0
            return True
        if self.allow_multi_jump and self.jumps_since_ground < self.allowed_jumps:
            return True
        if rising or y_distance <= 0 or self.gravity_constant <= 0:
            return False
        if self._coyote_frames:
            return True
        if self._promise is None and is_press and self._lands_soon():
            self._promise = EarlyPress(player.change_y, self.jumps_since_ground)
        return self._promise is not None

    def is_on_ladder(self) -> bool:
        """Whether the player touches any of `ladders`."""
        if not self.ladders:
            return False
        outline = self._outline()
        near = sprites_near(Bounds.around(outline), self.ladders, self.player_sprite)
        return bool(overlapping(outline, near))

    def update(self) -> list[arcade.BasicSprite]:
        """Move the platforms and the player by one frame. Returns the sprites that stopped it."""
        player = self.player_sprite
        self._check_lists()
        for name in ("center_x", "center_y", "change_x", "change_y"):
            values.number(f"the player's {name}", getattr(player, name))
        self._questions.next_frame()
        player.angle += player.change_angle
        self._notice_moves()
        self._buffer_jump()
        if not self.is_on_ladder():
            player.change_y -= self.gravity_constant

        self._mover.step_height = _step_height(self._outline(), player.change_x)
        travelled = self._move_platforms()
        is_riding = self._ride(travelled)
        dx, dy = player.velocity
        self._mover.look(dx, dy)
        contacts = self._mover.move(dx, dy, clings=self.gravity_constant > 0)
        if dy < 0 and not dx and not is_riding:
            self._convey([floor for floor in contacts.floors if floor not in travelled])
        self._place_sprite()
        self._react(contacts)
        return list(dict.fromkeys(chain(contacts.floors if dy < 0 else (), *contacts[1:])))

    def _check_lists(self) -> None:
        for name in ("walls", "platforms", "ladders"):
            check_lists(name, getattr(self, name))

    def _solids_in(self, area: Bounds) -> Outlines:
        return sprites_near(area, chain(self.walls, self.platforms), self.player_sprite)

    def _outline(self) -> Outline:
        outline = outline_of(self.player_sprite)
        return outline or [self.player_sprite.position]

    def _notice_moves(self) -> None:
        """Follow the sprite if the game has moved it, or has changed its hit box."""
        box, before = Bounds.around(self._outline()), self._left_box
        if box == before:
            return
        if before is None or not box.overlaps(before):
            self._floor = self._held = self._promise = None
            self._coyote_frames = 0
        self._mover.box = self._left_box = box

    def _has_floor_within(self, distance: float) -> bool:
        box = self._mover.box
        # Standing, test the whole box: it may rest on a corner that the hit box does not have.
        outline = box.grown(-_HAIR, -_HAIR).outline if self._floor else self._outline()
        lowered = [(x, y - distance) for x, y in outline]
        return bool(overlapping(lowered, self._solids_in(Bounds.around(lowered))))

    def _lands_soon(self) -> bool:
        frames, mover = frames_within(self.jump_buffer), self._mover
        if not frames or self.is_on_ladder():
            return False
        dx, dy = self.player_sprite.velocity
        drops = [dy - self.gravity_constant * (frame + 1) for frame in range(frames)]
        box = mover.box
        mover.look(dx * frames, sum(drops))
        lands = any(mover.move(dx, drop, clings=True).floors for drop in drops)
        mover.box = box
        return lands

    def _buffer_jump(self) -> None:
        """Hold back the jump of an early press, and release it on landing."""
        player, promise, held = self.player_sprite, self._promise, self._held
        self._promise = None
        if promise and player.change_y > 0:
            # Twice the buffer, as steering or a lift can make the landing later than foreseen.
            patience = 2 * frames_within(self.jump_buffer)
            self._held = HeldJump(
                player.change_y, self.jumps_since_ground - promise.jumps, patience
            )
            player.change_y, self.jumps_since_ground = promise.change_y, promise.jumps
        elif held and (player.change_y != self._left_change_y or not held.frames_left):
            self._held = None
        elif held and self._floor:
            player.change_y, self.jumps_since_ground = held.speed, held.jumps
            self._held = None
        elif held:
            held.frames_left -= 1

    def _move_platforms(self) -> dict[arcade.BasicSprite, float]:
        """Returns how far sideways each moving platform went."""
        travelled: dict[arcade.BasicSprite, float] = {}
        for platform in [each for sprites in self.platforms for each in sprites if _moves(each)]:
            x = platform.center_x
            move_platform(platform)
            travelled[platform] = platform.center_x - x
        return travelled

    def _ride(self, travelled: dict[arcade.BasicSprite, float]) -> bool:
        """Carry the player with a floor that the engine or the game has moved, if one has."""
        floor = self._floor
        if floor is None or not floor.sprite_lists or floor.position == self._floor_position:
            return False
        lift = floor.center_y - self._floor_position[1]
        if abs(lift) <= self._mover.box.height + abs(getattr(floor, "change_y", 0)):
            self._mover.carry(travelled.get(floor, getattr(floor, "change_x", 0)), lift)
        return True

    def _convey(self, floors: list[arcade.BasicSprite]) -> None:
        """As in arcade, each still floor under an idle player moves it by its `change_x`."""
        if speed := sum(getattr(floor, "change_x", 0) for floor in floors):
            self._mover.look(speed, 0)
            self._mover.move(speed, 0, clings=True)

    def _place_sprite(self) -> None:
        """Move the sprite to the box, nudged so that arcade's own checks find no overlap."""
        player, box, before = self.player_sprite, self._mover.box, self._left_box
        assert before is not None
        x = round(player.center_x + box.left - before.left, 6)
        y = round(player.center_y + box.bottom - before.bottom, 6)
        for dx, dy in _NUDGES:
            player.position = x + dx, y + dy
            if not overlapping(self._outline(), self._mover.near):
                break
        else:
            player.position = x, y
        self._left_box = Bounds.around(self._outline())

    def _react(self, contacts: Contacts) -> None:
        player = self.player_sprite
        if player.change_y > 0:
            self._coyote_frames = 0
        elif contacts.floors:
            self._coyote_frames = 0
            self.jumps_since_ground = 0
        elif self._floor:
            self._coyote_frames = frames_within(self.coyote_time)
        else:
            self._coyote_frames = max(0, self._coyote_frames - 1)
        for surface in (contacts.floors or contacts.ceilings)[:1]:
            player.change_y = min(0.0, getattr(surface, "change_y", 0.0))
        self._floor = contacts.floors[0] if contacts.floors else None
        if self._floor:
            self._floor_position = self._floor.position
        self._left_change_y = player.change_y


def _as_lists(given: Any) -> list[Any]:
    """Arcade would drop a sprite list that is still empty, and ignore what is put in it later."""
    if given is None:
        return []
    return list(given) if hasattr(given, "__iter__") and not _is_sprite_list(given) else [given]


def _is_sprite_list(given: Any) -> bool:
    return hasattr(given, "spatial_hash")


def _moves(platform: arcade.Sprite) -> bool:
    return any(getattr(platform, "velocity", ()))


def _step_height(outline: Outline, speed: float) -> float:
    """What arcade would climb: a frame's run, and as much as the hit box's corners are cut off."""
    box = Bounds.around(outline)
    cut = max(
        min(abs(x - side) + y - box.bottom for x, y in outline) for side in (box.left, box.right)
    )
    return min(cut + math.ceil(abs(speed)), box.height / 3)
