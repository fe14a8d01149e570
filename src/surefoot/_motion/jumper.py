"""Only the jump, for games that have their own physics."""

import copy
import math
from typing import Any, Self

from surefoot._base import values
from surefoot._base.copying import give_attributes
from surefoot._motion import jump_timers
from surefoot._motion.feel import Feel, checked_feel
from surefoot._motion.jump_timers import JUMP_KINDS, SLACK, JumpKind, JumpTimers, window
from surefoot._motion.jumping import KEPT_AFTER_RELEASE

# After take-off, an engine's "grounded" is doubted for this long and for this many updates,
# or until it first says otherwise.
_STALE_SECONDS = 0.1
_STALE_UPDATES = 6


class Jumper:
    """Decides when a jump starts: buffer, coyote time, air jumps and auto-jump. Any dt will do.

    >>> jumper = Jumper(Feel(air_jumps=1))
    >>> jumper.update(1 / 60, held=True, grounded=True)
    'ground'
    >>> round(jumper.launch_speed), round(jumper.gravity)
    (14, 40)
    """

    def __init__(self, feel: Feel | None = None) -> None:
        self._feel = checked_feel(feel)
        self._held = False
        self.reset()

    def reset(self) -> None:
        """Forget every press and timer, as after a respawn."""
        self._timers = JumpTimers()
        self._pressed = False
        self._kind: JumpKind | None = None
        self._cut_due = False
        self._can_cut = False
        self._takeoff: tuple[float, int] | None = None
        self._pushed: float | None = None
        self._edge_y: float | None = None

    @property
    def feel(self) -> Feel:
        """Its settings, which can be changed at any time."""
        return self._feel

    @feel.setter
    def feel(self, feel: Feel) -> None:
        self._feel = checked_feel(feel)

    @property
    def gravity(self) -> float:
        """The gravity, in tiles/s², under which `launch_speed` gives the feel's jump."""
        return 2 * self._feel.jump_height / self._feel.time_to_apex**2

    @property
    def launch_speed(self) -> float:
        """The upward speed, in tiles/s, of the jump that `update` has just started."""
        return math.sqrt(2 * self.gravity * self._feel.jump_height * self._scale)

    @property
    def air_jumps_left(self) -> int:
        """How many more times it can jump before it lands."""
        return max(0, self._feel.air_jumps - self._timers.air_jumps_used)

    def press(self) -> None:
        """Report a key event. It counts even if the key is up again by the next `update`."""
        self._pressed = True

    def update(
        self,
        dt: float,
        held: object = False,
        grounded: object = False,
        can_jump: object = True,
        *,
        at_ledge: object = False,
        feet_y: float | None = None,
    ) -> JumpKind | None:
        """Call once a frame. Returns the kind of jump that starts now, or None.

        For `auto_jump_ledges` pass the result of `ledge_ahead` as `at_ledge`. For
        `auto_jump_edges` pass `feet_y`, the height of the feet in tiles, or None while the
        character is on stairs, a lift or anything else that is not an edge.
        """
        dt = values.number("dt", dt, 0)
        held, allowed = values.flag("held", held), values.flag("can_jump", can_jump)
        grounded, pushing = values.flag("grounded", grounded), bool(at_ledge)
        feet_y = None if feet_y is None else values.number("feet_y", feet_y)

        standing = self._believe(grounded, dt)
        self._refresh_timers(dt, held, standing)
        ledge = self._ledge_jump(dt, pushing and standing)
        edge = self._edge_jump(feet_y, standing, allowed)
        kind = (self._timers.due(standing, self._feel.air_jumps) or ledge or edge) if allowed else 0
        self._cut_due = False
        if kind:
            self._timers.spend(kind)
            self._kind, self._takeoff = JUMP_KINDS[kind], (0.0, 0)
            self._can_cut = kind not in (jump_timers.LEDGE, jump_timers.EDGE)
            self._pushed = self._edge_y = None
        elif standing:
            self._kind, self._can_cut = None, False
        elif self._can_cut and not held:
            self._cut_due, self._can_cut = True, False
        return JUMP_KINDS[kind]

    def shorten(self, vy: float) -> float:
        """Variable height: `vy = jumper.shorten(vy)` after each `update`, in tiles/s, y up.

        It changes `vy` only on the frame when the button is let go during the rise.
        """
        vy = values.number("vy", vy)
        launch = self.launch_speed
        if not self._cut_due or not 0 < vy <= launch:  # Any faster is a spring's, not the jump's.
            return vy
        risen = launch * launch - vy * vy
        owed = 2 * self.gravity * self._feel.min_jump_height * self._scale - risen
        return min(vy, math.sqrt(max(owed, vy * vy * KEPT_AFTER_RELEASE)))

    @property
    def _scale(self) -> float:
        return self._feel.air_jump_scale if self._kind == "air" else 1.0

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __setstate__(self, state: Any) -> None:
        for part in state if isinstance(state, tuple) else (state,):  # A subclass may have slots.
            give_attributes(self, part or {})
        if "_grace" in vars(self):  # Release 1's name.
            self._timers = vars(self).pop("_grace")

    def _believe(self, grounded: bool, dt: float) -> bool:
        if self._takeoff is not None:
            seconds, updates = self._takeoff[0] + dt, self._takeoff[1] + 1
            stale = seconds < _STALE_SECONDS - SLACK or updates < _STALE_UPDATES
            self._takeoff = (seconds, updates) if grounded and stale else None
        return grounded and self._takeoff is None

    def _refresh_timers(self, dt: float, held: bool, standing: bool) -> None:
        feel, timers = self._feel, self._timers
        timers.age(dt)
        if (self._pressed or (held and not self._held)) and feel.manual_jump:
            timers.buffer = window(feel.jump_buffer)
        elif feel.release_cancels_buffer and not held:
            timers.buffer = 0.0
        self._held, self._pressed = held, False
        if standing:
            timers.stand(window(feel.coyote_time))

    def _ledge_jump(self, dt: float, pushing: bool) -> int:
        if not (pushing and self._feel.auto_jump_ledges):
            self._pushed = None
            return jump_timers.NO_JUMP
        self._pushed = 0.0 if self._pushed is None else self._pushed + dt
        return (
            jump_timers.LEDGE
            if self._pushed > self._feel.auto_jump_delay - SLACK
            else jump_timers.NO_JUMP
        )

    def _edge_jump(self, feet_y: float | None, standing: bool, allowed: bool) -> int:
        if standing or feet_y is None or not allowed:
            self._edge_y = feet_y if standing else None
        elif self._edge_y is not None and self._feel.auto_jump_edges:
            if feet_y > self._edge_y + self._feel.auto_jump_drop:  # Thrown up, not walked off.
                self._edge_y = None
            elif feet_y < self._edge_y - self._feel.auto_jump_drop:
                return jump_timers.EDGE
        return jump_timers.NO_JUMP
