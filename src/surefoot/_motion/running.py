# compiled by mypyc
"""Horizontal velocity: acceleration, braking and air control."""

import math

from surefoot._motion.body import KinematicBody


def steer(body: KinematicBody, grip: float) -> None:
    """Bring the velocity towards the held direction. `grip` is the floor's."""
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
