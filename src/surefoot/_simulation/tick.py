# compiled by mypyc
"""One tick of one character, in the order that things happen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.box_cast import PASS_NONE, PASS_SINKING
from surefoot._collision.collider import Collider
from surefoot._collision.room_map import NO_ROOM
from surefoot._motion.body import ACTION, DOWN, GRAVITY, JUMP, JUMPING, STEERING, UP
from surefoot._motion.crouch_and_drop import crouch, drop_through
from surefoot._motion.event_log import ENTERED_ROOM, FELL_OUT, STUCK
from surefoot._motion.gravity import apply_gravity
from surefoot._motion.jump_timers import NO_JUMP
from surefoot._motion.jumping import cut_released_jump, jump_if_due, refresh_timers
from surefoot._motion.ladders import climb
from surefoot._motion.running import steer
from surefoot._motion.walls import sense_walls
from surefoot._motion.zone_sensing import sense_zones
from surefoot._simulation.actor import Actor
from surefoot._simulation.collision_response import sweep
from surefoot._simulation.platforms import carry, get_pushed, inherit_momentum
from surefoot._simulation.sensors import act_on_zones
from surefoot._simulation.zone_effects import is_lifted_by_wind, take_zone_effects
from surefoot._world.tiles import TRIGGER, ZONE
from surefoot._world.units import to_units

if TYPE_CHECKING:
    from mypy_extensions import i64


def tick(body: Actor) -> None:
    """The level is already at the new tick."""
    tuning = body.tuning
    _begin(body)
    if body.stuck:
        _stay_stuck(body)
        return

    floor = body.level_state.surface_of(body.ground) if body.ground >= 0 else None
    if floor is not None or body.crushed or (body.level_state.has_movers and _may_be_pushed(body)):
        _ride(body, floor)

    refresh_timers(body)
    if (body.input_x or body.input_z) and not body.suspended & STEERING:
        body.face(body.input_x, body.input_z)
    if body.has_moves:
        body.pose = ""
        for index, move in enumerate(body.moves):
            move.tick(body.motors[index])
    buttons = body.held | body.pressed
    if buttons & (UP | DOWN) or body.climbing or body.crouching:
        _change_stance(body, buttons)
    if tuning.uses_walls:
        sense_walls(body)
    if not body.suspended & STEERING:
        steer(body, 1.0 if floor is None else floor.grip)

    if body.can_cut and not body.held & JUMP:
        cut_released_jump(body)
    if body.timers.buffer or body.auto_jump or body.suspended:
        jump_if_due(body)

    _move(body)
    if floor is not None and not body.grounded and not body.climbing:
        inherit_momentum(body, floor)

    if body.met or body.touching:
        if body.level_state.has_zone_effects:
            take_zone_effects(body)
        act_on_zones(body)
    if body.fallen or body.y + body.height < body.level_state.level_bottom:
        _notice_fall(body)
    if body.level_state.rooms is not None:
        _notice_room(body)
    body.acted = bool(body.pressed & ACTION)
    body.pressed = 0
    body.auto_jump = NO_JUMP


def _begin(body: Actor) -> None:
    """Clear what lasts one tick, and count down what lasts several."""
    body.last_x, body.last_y, body.last_z = body.x, body.y, body.z
    body.happened_before, body.happened = body.happened, 0
    body.suspended = 0
    if body.steering_lock:
        body.steering_lock -= 1
        body.suspended = STEERING
    if body.stun:
        body.stun -= 1
        if body.stun:
            body.suspended = STEERING | JUMPING
    if body.passing or body.dropping:
        body.dropping = max(0, body.dropping - 1)
        body.passing = PASS_SINKING if body.dropping else PASS_NONE


def _stay_stuck(body: Actor) -> None:
    if not body.stuck_reported:
        body.stuck_reported = True
        body.log_event(STUCK, None, 0.0)
    body.pressed = 0
    body.touching &= ~TRIGGER


def _may_be_pushed(body: Actor) -> bool:
    """A quick test: free space holds no movers, so nothing can push a body that is in it."""
    return not body.free_space.holds(body, 0, 0, 0)


def _ride(body: Actor, floor: Collider | None) -> None:
    if floor is not None and (floor.dx or floor.dy or floor.dz or floor.belt_x or floor.belt_z):
        carry(body, floor)
    if body.level_state.has_movers or body.crushed:
        get_pushed(body)
    if body.x != body.last_x or body.y != body.last_y or body.z != body.last_z:
        sense_zones(body, body.last_x, body.last_y, body.last_z)


def _change_stance(body: Actor, buttons: i64) -> None:
    climb(body, buttons)
    if buttons & DOWN and body.grounded:
        drop_through(body)
    if body.tuning.can_crouch:
        crouch(body, bool(buttons & DOWN) and not body.climbing)


def _move(body: Actor) -> None:
    dt = body.tuning.dt
    vx, vz = body.vx + body.drift_x, body.vz + body.drift_z
    dy = _vertical_step(body)
    if body.touching & ZONE and not body.climbing:
        vx, vz = vx + body.wind_x, vz + body.wind_z
        dy += 0 if body.grounded else to_units(body.wind_y * dt)
    sweep(body, to_units(vx * dt), dy, to_units(vz * dt) if body.has_depth else 0)


def _notice_fall(body: Actor) -> None:
    state, head = body.level_state, body.y + body.height
    is_in = (
        head >= state.level_bottom or body.grounded or state.is_deepened_to(body.x, head, body.z)
    )
    if not (is_in or body.fallen):
        body.log_event(FELL_OUT, None, abs(body.vy))
    body.fallen = not is_in


def _notice_room(body: Actor) -> None:
    room = body.room_now()
    if room != body.room:
        body.room = room
        logged = body.log_event(ENTERED_ROOM, None, 0.0) if room != NO_ROOM else None
        if logged is not None:
            logged.name = body.level_state.level.rooms[room].name


def _vertical_step(body: Actor) -> i64:
    if body.grounded:
        if body.vy <= 0.0 and not (body.wind_y > 0.0 and is_lifted_by_wind(body)):
            body.vy = 0.0
            return 0
        body.leave_ground()
    if body.suspended & GRAVITY:
        return to_units(body.vy * body.tuning.dt)
    return apply_gravity(body)
