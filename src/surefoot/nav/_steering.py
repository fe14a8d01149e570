# compiled by mypyc
"""Play one move on a copy, steering by sight, so that it works from more than one exact state."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP
from surefoot._simulation.trial import BOUNCED, HIT_HAZARD, Actor, Trial, is_swimming
from surefoot._world.units import to_tiles
from surefoot.nav._records import AT_ONCE, FLOOR, LADDER, WATER, Frame, Place, Spot, Style

if TYPE_CHECKING:
    from mypy_extensions import i64

_LONGEST_SECONDS: Final = 4.0
_HOP: Final = 0.35  # The share of the rise to the apex for which a hop holds the button.
_BRAKING_USED: Final = 0.8  # The rest is kept for making corrections.
_LEAD_SECONDS: Final = 0.1  # How far ahead of a moving platform a jump aims.
_AFLOAT: Final = 0.4  # In tiles: how near a swimmer has to be to its aim.


class PlayedMove:
    """How a move went. It `is_safe` if it ended alive and with a footing."""

    def __init__(self) -> None:
        self.is_safe = False
        self.frames: list[Frame] = []
        self.cruise: i64 = 0  # How many frames came before it began to brake.
        self.takeoff: Place | None = None
        self.entry_speed = 0.0
        self.has_flown = self.has_teleported = self.was_hit = False
        self.feat = ""  # The last thing that it did in the air: air_jump, dash or wall_jump.


class Pilot:
    """Chooses the controls of each tick, from where the aim now lies. Lengths are in tiles."""

    def __init__(self, trial: Trial, aim: Spot, style: Style, late: i64) -> None:
        self._trial, self._body = trial, trial.body
        self._move = PlayedMove()
        self._aim_x: i64 = aim.x
        self._aim_y: i64 = aim.y
        self._aim_z: i64 = aim.z
        self._support: i64 = aim.support
        self._offset_x, self._offset_z = self._aim_x, self._aim_z  # If it is on a platform.
        self._style, self._jumps, self._takeoff = style, style.jumps, style.takeoff
        self._late = late  # Ticks by which the jump is put off.
        self._since_jump: i64 = -1
        self._still_for: i64 = 0
        self._dx = self._dy = self._dz = self._gap = 0.0
        self._steer_x = self._steer_z = self._away = 0.0

    def play(self) -> PlayedMove:
        """Head for the aim, until a landing or a stop."""
        trial, body, move = self._trial, self._body, self._move
        tuning = body.tuning
        patience: i64 = 3 + (tuning.auto_jump_delay if tuning.auto_jump_ledges else 0)
        for age in range(round(_LONGEST_SECONDS * tuning.rate)):
            x, y, z = body.x, body.y, body.z
            self._look()
            if not self._steer():
                move.cruise = age
            buttons = self._buttons()
            move.frames.append((x, y, z, self._steer_x, self._steer_z, buttons))
            if trial.step(self._steer_x, self._steer_z, buttons):
                self._aim_x, self._aim_y, self._aim_z = body.x, body.y, body.z
                self._support, self._style, self._jumps = FLOOR, Style(), False
                move.has_flown = move.has_teleported = True
            if trial.is_lost:
                move.was_hit = bool(body.happened & HIT_HAZARD)
                break
            is_still = x == body.x and z == body.z and (body.grounded or y == body.y)
            is_still = is_still and body.pose != "hang"
            self._still_for = self._still_for + 1 if is_still else 0
            if self._is_over() or self._still_for > patience:
                move.is_safe = _has_footing(body) or bool(body.happened & BOUNCED)
                break
        return move

    def _look(self) -> None:
        body, state = self._body, self._trial.state
        if self._support >= 0:
            now = state.tick
            if body.ground != self._support:
                state.tick += round(_LEAD_SECONDS * body.tuning.rate)
            top = state.surface_of(self._support)
            state.tick = now
            if top is not None:
                self._aim_x, self._aim_y = (top.x0 + top.x1) // 2 + self._offset_x, top.y1
                self._aim_z = (top.z0 + top.z1) // 2 + self._offset_z if body.has_depth else 0
        self._dx = dx = to_tiles(self._aim_x - body.x)
        self._dz = dz = to_tiles(self._aim_z - body.z)
        self._dy, self._gap = to_tiles(self._aim_y - body.y), math.sqrt(dx * dx + dz * dz)

    def _steer(self) -> bool:
        """So as to stop on the aim. True if that means braking."""
        body, gap, tuning = self._body, self._gap, self._body.tuning
        top_speed = tuning.run_speed
        gain, loss = tuning.air_acceleration, tuning.air_braking
        if is_swimming(body):
            top_speed = tuning.feel.swim_speed
            gain = loss = 0.5 * top_speed * tuning.dt / (tuning.dt + tuning.feel.swim_inertia)
        elif body.grounded:
            floor = body.level_state.surface_of(body.ground) if body.ground >= 0 else None
            grip = 1.0 if floor is None else floor.grip
            gain, loss = tuning.acceleration * grip, tuning.braking * grip
        braking = _BRAKING_USED * max(gain, loss) * tuning.rate
        wanted = min(math.sqrt(2.0 * braking * gap), 0.5 * gap * tuning.rate)
        way_x, way_z = (self._dx / gap, self._dz / gap) if gap else (0.0, 0.0)
        carried_x, carried_z = _carried(body)
        speed = (body.vx + carried_x) * way_x + (body.vz + carried_z) * way_z
        if gain > loss and speed > wanted + gain:
            # Steering back slows it faster than letting go does.
            self._steer_x, self._steer_z = -way_x, -way_z
            return True
        wanted = min(wanted, top_speed + abs(carried_x) + abs(carried_z))
        x, z = wanted * way_x - carried_x, wanted * way_z - carried_z
        self._steer_x, self._steer_z = _tilt(x, z, top_speed)
        return wanted < top_speed

    def _buttons(self) -> i64:
        """Some moves change the steering too."""
        body, style, dy, gap = self._body, self._style, self._dy, self._gap
        if body.has_moves and body.pose == "hang":
            return UP if dy > 0.0 else DOWN
        if is_swimming(body):
            return self._swim()
        if style.crouches:
            return DOWN
        if style.acts:
            return ACTION & ~body.held
        if style.steps_off and not self._move.has_flown:
            self._steer_x = float(style.steps_off)
        if style.drops_through:
            if self._move.has_flown or gap > 0.3:
                return 0
            return DOWN | JUMP if body.tuning.drop_needs_jump else DOWN

        buttons = self._jump()
        if self._move.has_flown and not body.pose:
            buttons = self._in_the_air(buttons)
        if self._support == LADDER and gap < 0.5 and not buttons & ~body.held & JUMP:
            return buttons | (DOWN if dy < 0.0 and (body.climbing or body.grounded) else UP)
        if body.climbing and not self._jumps and dy > 0.0:
            self._steer_x = self._steer_z = 0.0
            return UP
        return DOWN if body.climbing and not self._jumps and gap < 0.5 else buttons

    def _jump(self) -> i64:
        body, style, tuning = self._body, self._style, self._body.tuning
        if self._since_jump >= 0:
            self._since_jump += 1
            if style.rises_first and self._dy > 0.0 and body.vy > 0.0:
                self._steer_x = self._steer_z = 0.0
            seconds = float(self._since_jump) * tuning.dt
            is_cut = style.hops and seconds > _HOP * tuning.feel.time_to_apex
            return body.held & JUMP if body.vy > -tuning.apex_speed and not is_cut else 0
        if not self._jumps or body.held & JUMP:
            return body.held & JUMP if body.vy > 0.0 else 0  # It may have begun in a jump.
        speed = math.sqrt(body.vx * body.vx + body.vz * body.vz)
        is_due = self._gap - speed * tuning.dt <= self._takeoff
        if not (is_due or self._move.has_flown or self._still_for):
            return 0
        self._takeoff = AT_ONCE
        self._late -= 1
        if self._late >= 0:
            return 0
        self._since_jump = 0
        self._move.takeoff, self._move.entry_speed = (body.x, body.y, body.z), speed
        if style.rises_first:
            self._steer_x = self._steer_z = 0.0
        return JUMP

    def _in_the_air(self, buttons: i64) -> i64:
        body, style, tuning, dy = self._body, self._style, self._body.tuning, self._dy
        press: i64 = JUMP & ~body.held  # A button that is held has to be let go first.
        is_by_wall = style.wall_jumps and body.wall != 0 and dy > 0.0
        if style.crosses and body.steering_lock:
            self._away = math.copysign(1.0, body.vx)
        if self._away and dy > 0.0:
            self._steer_x = self._away
        if is_by_wall and body.vy < 0.3 * tuning.launch_speed:
            self._move.feat = "wall_jump"
            if style.crosses and press:
                self._away = self._steer_x = -float(body.wall)
            return press
        if body.vy > 0.0 or (dy <= -1.0 and not style.stays_high):
            return buttons
        if dy <= 0.0 and self._gap <= 1.0:
            return buttons
        if style.air_jumps and body.timers.air_jumps_used < tuning.air_jumps:
            self._move.feat = "air_jump"
            return press
        if style.dashes and body.dashes_left() and not body.held & DASH:
            self._move.feat = "dash"
            goes_up = dy > 0.0 and tuning.feel.dash_directions > 2
            self._steer_x, self._steer_z = _tilt(self._dx, self._dz, 0.001)
            if goes_up and self._gap < 1.5:
                self._steer_x = self._steer_z = 0.0
            return DASH | UP if goes_up else DASH
        return buttons

    def _swim(self) -> i64:
        body = self._body
        if self._jumps and self._support != WATER:
            # Holding up slows it as it nears the surface, and there a press leaps out.
            self._since_jump = 0
            return UP | (JUMP & ~body.held if body.vy < 1.0 else 0)
        ahead = self._dy - body.vy * body.tuning.feel.swim_inertia
        return UP if ahead > 0.2 else DOWN if ahead < -0.2 else 0

    def _is_over(self) -> bool:
        body, move, gap, dy = self._body, self._move, self._gap, abs(self._dy)
        if is_swimming(body):
            return move.has_flown or (self._support == WATER and gap < _AFLOAT and dy < _AFLOAT)
        if body.climbing:
            return self._support == LADDER and gap < 0.5 and dy <= abs(body.vy) * body.tuning.dt
        if not body.grounded:
            move.has_flown = True
            return bool(body.happened & BOUNCED)
        if move.has_flown:
            return body.pose != "pull_up"
        return gap < 0.05 and dy < 0.5 and not self._jumps and is_at_rest(body)


def play(trial: Trial, aim: Spot, style: Style, late: i64 = 0) -> PlayedMove:
    """The jump is `late` by that many ticks."""
    return Pilot(trial, aim, style, late).play()


def stand(trial: Trial, ticks: i64) -> PlayedMove:
    """Stay for a time, leaning into any wind or belt, and treading water."""
    body, move = trial.body, PlayedMove()
    for _ in range(ticks):
        x, z = _carried(body) if _has_footing(body) else (0.0, 0.0)
        x, z = _tilt(-x, -z, body.tuning.run_speed)
        buttons: i64 = 0
        if is_swimming(body) and abs(body.vy) > 0.5:
            buttons = DOWN if body.vy > 0.0 else UP
        move.frames.append((body.x, body.y, body.z, x, z, buttons))
        trial.step(x, z, buttons)
        if trial.is_lost:
            return move
    move.is_safe = _has_footing(body)
    return move


def is_at_rest(body: Actor) -> bool:
    x, z = _carried(body)
    return abs(body.vx + x) + abs(body.vz + z) < 1.0


def _has_footing(body: Actor) -> bool:
    return body.grounded or body.climbing or is_swimming(body)


def _carried(body: Actor) -> tuple[float, float]:
    """The speed that wind, a belt and the platform that it left add to its own."""
    if body.climbing:
        return 0.0, 0.0
    x, z = body.drift_x + body.wind_x, body.drift_z + body.wind_z
    floor = body.level_state.surface_of(body.ground) if body.ground >= 0 else None
    if floor is None:
        return x, z
    rate = body.tuning.rate
    return x + to_tiles(floor.belt_x) * rate, z + to_tiles(floor.belt_z) * rate


def _tilt(x: float, z: float, top_speed: float) -> tuple[float, float]:
    """The stick that asks for a velocity. A replay could not hold a smaller tilt than 1e-9."""
    most = max(top_speed, math.sqrt(x * x + z * z), 1e-9)
    x, z = x / most, z / most
    return x if abs(x) > 1e-6 else 0.0, z if abs(z) > 1e-6 else 0.0
