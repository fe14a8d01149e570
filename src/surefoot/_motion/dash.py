# compiled by mypyc
"""The dash, written as any user's move would be."""

from typing import Final

from surefoot._motion.motor import Motor

_DIAGONAL: Final = 0.7071067811865476


class Dash:
    """A burst in a straight line. It ignores gravity and steering, and vetoes jumping."""

    def __init__(self) -> None:
        # Ticks left to dash and to wait, charges used, and the direction.
        self.memory = {"left": 0.0, "wait": 0.0, "used": 0.0, "x": 0.0, "y": 0.0, "z": 0.0}

    def charges_left(self, motor: Motor) -> int:
        return motor.feel.dash_charges - int(motor.memory["used"])

    def refill(self, motor: Motor) -> None:
        motor.memory["used"] = 0.0

    def tick(self, motor: Motor) -> None:
        memory = motor.memory
        if memory["left"]:
            memory["left"] -= 1.0
            interrupted = motor.stunned or motor.happened("bounced")
            if interrupted or not memory["left"]:
                _finish(motor, interrupted)
        elif memory["wait"]:
            memory["wait"] -= 1.0

        if not memory["left"]:
            if memory["used"] and motor.has_footing:
                self.refill(motor)
            if not motor.pressed("dash") or memory["wait"] or motor.stunned:
                return
            if self.charges_left(motor) <= 0:
                return
            _start(motor)
        _fly(motor, motor.feel.dash_speed)
        motor.suspend(steering=True, gravity=True, jumping=True)
        motor.show_pose("dash")


def _start(motor: Motor) -> None:
    memory = motor.memory
    memory["x"], memory["y"], memory["z"] = _aim(motor)
    memory["left"] = float(max(1, motor.ticks(motor.feel.dash_time)))
    memory["used"] += 1.0
    motor.emit("dashed")


def _aim(motor: Motor) -> tuple[float, float, float]:
    x, z = motor.heading
    directions = motor.feel.dash_directions
    y = float(motor.held("up")) - float(motor.held("down") and not motor.grounded)
    if not y or directions == 2:
        return x, 0.0, z
    if directions == 4 or motor.steering == (0.0, 0.0):
        return 0.0, y, 0.0
    return x * _DIAGONAL, y * _DIAGONAL, z * _DIAGONAL


def _fly(motor: Motor, speed: float) -> None:
    memory = motor.memory
    motor.set_velocity(x=memory["x"] * speed, y=memory["y"] * speed, z=memory["z"] * speed)


def _finish(motor: Motor, interrupted: bool) -> None:
    feel, memory = motor.feel, motor.memory
    if not motor.stunned:
        speed = min(feel.dash_speed, feel.run_speed)
        motor.set_velocity(x=memory["x"] * speed, z=memory["z"] * speed)
        if not interrupted and motor.velocity[1]:
            motor.set_velocity(y=memory["y"] * speed)
    memory["left"] = memory["x"] = memory["y"] = memory["z"] = 0.0
    memory["wait"] = float(motor.ticks(feel.dash_cooldown))
