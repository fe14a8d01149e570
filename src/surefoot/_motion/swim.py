# compiled by mypyc
"""Swimming, written as any user's move would be."""

import math
from typing import Final

from surefoot._motion.motor import Motor
from surefoot._world.shapes import Shape

SWIMMING_POSES: Final = ("swim", "float")

# How deep the feet are, as shares of the body's height: where it begins to swim, where it floats,
# and the deepest from which a jump leaps out.
_SWIMS: Final = 0.5
_FLOATS: Final = 0.65
_LEAPS: Final = 0.9
_SETTLE_SECONDS: Final = 0.25  # It nears the surface no faster than would take this long.
_SETTLED: Final = 0.01  # In tiles/s. A smaller difference is closed at once, so that it can rest.


class Swim:
    """Water takes over from gravity and steering once it is up to the body's middle."""

    def __init__(self) -> None:
        self.memory = {"swimming": 0.0, "leaping": 0.0}

    def tick(self, motor: Motor) -> None:
        memory, feel = motor.memory, motor.feel
        depth = _depth(motor)
        if depth < feel.height * _SWIMS:
            memory["swimming"] = memory["leaping"] = 0.0
            return
        if memory["leaping"] and motor.velocity[1] > 0.0:
            return
        memory["leaping"] = 0.0
        if not memory["swimming"]:
            memory["swimming"] = 1.0
            motor.emit("started_swimming")
        if motor.busy or motor.climbing or _reaches_for_ladder(motor):
            return

        motor.refill()
        is_at_surface = depth <= feel.height * _LEAPS
        if is_at_surface and motor.jump_waiting and motor.jump():
            memory["leaping"] = 1.0
            return
        if motor.jump_waiting:
            motor.spend_jump()
            motor.set_velocity(y=max(motor.velocity[1], feel.swim_stroke))
            motor.emit("stroked")
        _swim(motor, depth - feel.height * _FLOATS)
        motor.suspend(steering=True, gravity=True, jumping=True)
        motor.show_pose("float" if is_at_surface and motor.steering == (0.0, 0.0) else "swim")


def _depth(motor: Motor) -> float:
    """How far under the surface its feet are, or 0 if its middle is not in water."""
    if not motor.overlaps():
        return 0.0
    feel, feet = motor.feel, motor.position[1]
    middle = surface = feet + motor.size[1] * _SWIMS
    # Water may be several zones, one on another. Past this depth the surface changes nothing.
    deep = feel.height + _fastest(motor) * max(_SETTLE_SECONDS, motor.dt)
    while surface - feet < deep:
        tops = [
            zone.top
            for zone in motor.overlaps((0.0, surface - feet, 0.0))
            if zone.bottom <= surface < zone.top and is_water(zone.shape)
        ]
        if not tops:
            break
        surface = max(tops)
    return surface - feet if surface > middle else 0.0


def _fastest(motor: Motor) -> float:
    """The highest speed at which it can rise by swimming or floating."""
    return max(motor.feel.swim_speed, motor.feel.swim_buoyancy, motor.feel.swim_stroke)


def is_water(shape: Shape | None) -> bool:
    if shape is None or shape.role != "zone":
        return False
    return shape.name.lower() == "water" or "swim_speed" in shape.feel


def _reaches_for_ladder(motor: Motor) -> bool:
    wants_to = motor.held("up") and motor.feel.climb_speed > 0.0 and not motor.stunned
    return wants_to and any(each.role == "ladder" for each in motor.overlaps())


def _swim(motor: Motor, below_floating: float) -> None:
    feel, dt = motor.feel, motor.dt
    x, y, z = _aim(motor)
    rise = y * feel.swim_speed if y else feel.swim_buoyancy
    rise = min(rise, max(below_floating / max(_SETTLE_SECONDS, dt), -feel.swim_speed))
    # Drag in this form takes a dive equally deep at any tick rate.
    share = dt / (dt + feel.swim_inertia)
    vx, vy, vz = motor.velocity
    vy = _towards(vy, rise, share)
    # A body that rises faster than this was thrown, and may leave the water.
    if vy <= _fastest(motor):
        vy = min(vy, max(0.0, below_floating) / dt)
    motor.set_velocity(
        x=_towards(vx, x * feel.swim_speed, share),
        y=vy,
        z=_towards(vz, z * feel.swim_speed, share),
    )


def _aim(motor: Motor) -> tuple[float, float, float]:
    """The held direction, at most 1 long. Holding jump swims up too."""
    if motor.stunned:
        return 0.0, 0.0, 0.0
    x, z = motor.steering
    y = float(motor.held("up") or motor.held("jump")) - float(motor.held("down"))
    length = max(1.0, math.sqrt(x * x + y * y + z * z))
    return x / length, y / length, z / length


def _towards(speed: float, wanted: float, share: float) -> float:
    return wanted if abs(wanted - speed) < _SETTLED else speed + (wanted - speed) * share
