# compiled by mypyc
"""Horizontal velocity: acceleration, braking and air control."""

import math
from typing import Final

from surefoot._motion.body import KinematicBody
from surefoot._world.units import to_tiles

_ARRIVED: Final = 1e-4  # In tiles: more than rounding can take it past its aim.


def steer(body: KinematicBody, grip: float) -> None:
    """Bring the velocity towards the held direction. `grip` is the floor's."""
    if body.aim_speed and _fly_to_aim(body):
        return
    tuning = body.tuning
    input_x, input_z = body.input_x, body.input_z
    speed = tuning.crouch_speed if body.crouching and body.grounded else tuning.run_speed
    speed *= body.pace
    gap_x, gap_z = input_x * speed - body.vx, input_z * speed - body.vz
    if not gap_x and not gap_z:
        return

    if body.grounded:
        gain, loss = tuning.acceleration * grip, tuning.braking * grip
    else:
        gain, loss = tuning.air_acceleration, tuning.air_braking
    along = body.vx * input_x + body.vz * input_z
    if along < 0.0:
        change = max(gain, loss)
    elif gap_x * input_x + gap_z * input_z > 0.0:
        change = gain
    else:
        change = loss

    gap = math.sqrt(gap_x * gap_x + gap_z * gap_z)
    if gap <= change:
        body.vx, body.vz = input_x * speed, input_z * speed
    else:
        body.vx += gap_x / gap * change
        body.vz += gap_z / gap * change


def _fly_to_aim(body: KinematicBody) -> bool:
    """Go to the place over the aim, and wait there. False: the player has steered against it."""
    x, z = to_tiles(body.aim_x - body.x), to_tiles(body.aim_z - body.z)
    distance = math.sqrt(x * x + z * z)
    if x * body.input_x + z * body.input_z < -_ARRIVED:
        body.drop_aim()
        return False
    scale = min(body.tuning.rate, body.aim_speed / distance) if distance else 0.0
    body.vx, body.vz = x * scale, z * scale
    body.drift_x = body.drift_z = 0.0
    return True


def hold_back(body: KinematicBody) -> None:
    """Slow down at once to the pace that auto-jump has chosen."""
    speed = math.sqrt(body.vx * body.vx + body.vz * body.vz)
    limit = body.tuning.run_speed * body.pace
    if speed > limit:
        body.vx, body.vz = body.vx / speed * limit, body.vz / speed * limit


def steer_takeoff(body: KinematicBody) -> None:
    """Turn the velocity towards the held direction, never slowing a runner who holds it."""
    share, speed = body.tuning.takeoff_steering, body.tuning.run_speed
    gap_x, gap_z = body.input_x * speed - body.vx, body.input_z * speed - body.vz
    if gap_x * body.input_x + gap_z * body.input_z > 0.0:
        body.vx += gap_x * share
        body.vz += gap_z * share
