# compiled by mypyc
"""The ledge grab, written as any user's move would be."""

from typing import Final

from surefoot._motion.motor import Motor
from surefoot._world.shapes import Box

# Shares of the body: the height of the ledge above hanging feet, and how far in a climb goes.
_HANDS: Final = 0.8
_STEP_IN: Final = 0.6
_RISING: Final = 0.7  # The share of a climb's time that goes up. The rest goes forward.
# In tiles: how far off a wall may be, how much of its top the hands need, and a hair's breadth.
_REACH: Final = 0.15
_GRIP: Final = 0.05
_HAIR: Final = 0.001
_PULLED_OFF: Final = 0.5  # Moved further than this by something else, as by a teleport, it lets go.
_PUSH: Final = 0.3  # The least tilt of a stick that counts.
_LEVEL: Final = 0.6  # The least upward part of a ledge's normal, and the most of a wall's.
_REGRAB_SECONDS: Final = 0.3


class LedgeGrab:
    """Catch a ledge on the way down, hang from it, and climb up, jump or let go."""

    def __init__(self) -> None:
        self.memory = {
            # The direction of the wall, or zeros when it holds nothing, and the ledge's shape.
            "wall_x": 0.0, "wall_z": 0.0, "shape": 0.0,
            # Where the last tick left it.
            "x": 0.0, "y": 0.0, "z": 0.0,
            # Ticks for which it has pushed at the wall, and those left to rise and to step in.
            "pushed": 0.0, "rising": 0.0, "stepping": 0.0,
            # How far it has still to rise, and how far in each tick of stepping takes it.
            "height_left": 0.0, "step": 0.0,
            # After letting go: ticks until it can grab again, and those in which it can still jump.
            "wait": 0.0, "coyote": 0.0,
        }  # fmt: skip

    def tick(self, motor: Motor) -> None:
        memory = motor.memory
        if memory["wait"]:
            _after_letting_go(motor)
        elif _holds_ledge(motor):
            _hold_on(motor)
        else:
            _grab(motor)

        if _holds_ledge(motor):
            memory["x"], memory["y"], memory["z"] = motor.position
            motor.suspend(steering=True, gravity=True, jumping=True)
            motor.face(memory["wall_x"], memory["wall_z"])
            motor.show_pose("pull_up" if memory["stepping"] else "hang")


def _holds_ledge(motor: Motor) -> bool:
    return bool(motor.memory["wall_x"] or motor.memory["wall_z"])


def _hold_on(motor: Motor) -> None:
    memory = motor.memory
    if _was_pulled_off(motor):
        _let_go(motor)
    elif motor.jump_waiting and not memory["stepping"]:
        motor.jump(memory["shape"])
        _reset(motor)
    elif not _go_with_ledge(motor):
        _let_go(motor)
    elif memory["stepping"]:
        _climb(motor)
    else:
        _hang(motor)


def _grab(motor: Motor) -> None:
    if motor.grounded or motor.climbing or motor.stunned or motor.busy or motor.held("down"):
        return
    x, z = motor.steering
    for way_x, way_z in [(x, 0.0), (0.0, z)] if abs(x) >= abs(z) else [(0.0, z), (x, 0.0)]:
        push = abs(way_x + way_z)
        if push >= _PUSH and _grab_towards(motor, way_x / push, way_z / push):
            return


def _grab_towards(motor: Motor, x: float, z: float) -> bool:
    wall = motor.cast_body((x * _REACH, 0.0, z * _REACH))
    if wall is None or abs(wall.normal[1]) > _LEVEL:
        return False
    feel, dt, height = motor.feel, motor.dt, motor.size[1]
    sinking = motor.velocity_of(wall.shape)[1] - motor.velocity[1]
    if sinking < 0.0:
        return False
    # From the top of its head to where its hands are when this tick ends, so that no speed or
    # tick rate skips a ledge.
    gravity = 2.0 * feel.jump_height / (feel.time_to_apex * feel.time_to_apex) * feel.fall_gravity
    span = height * (1.0 - _HANDS) + (sinking + gravity * dt) * dt
    found = _ledge(motor, x * (wall.distance + _GRIP), z * (wall.distance + _GRIP), span)
    if found is None:
        return False
    top, shape = found
    lift = top - height * _HANDS
    if not _has_room(motor, x, z, wall.distance, lift, top):
        return False

    lift = motor.move_by(y=lift)[1]
    motor.move_by(x=x * wall.distance, z=z * wall.distance)
    motor.set_velocity(x=0.0, y=0.0, z=0.0)
    motor.memory.update({"wall_x": x, "wall_z": z, "shape": shape, "height_left": top - lift})
    motor.refill()
    motor.emit("grabbed_ledge")
    return True


def _ledge(motor: Motor, dx: float, dz: float, span: float) -> tuple[float, float] | None:
    """Lower a hand from head height, this far ahead: the top's height above the feet, and shape."""
    x, y, z = motor.position
    width, height = motor.size
    hand = Box(x + dx - width / 2, y + height, width, _HAIR, z + dz - width / 2, width)
    top = motor.cast_box(hand, (0.0, -span - _HAIR, 0.0))
    if top is None or top.normal[1] < _LEVEL:
        return None
    # A hand that starts inside a wall hits at once too, but can then go no higher.
    if not top.distance and motor.cast_box(hand, (0.0, _HAIR, 0.0)) is not None:
        return None
    return height - top.distance, -1.0 if top.shape is None else float(top.shape)


def _has_room(motor: Motor, x: float, z: float, gap: float, lift: float, top: float) -> bool:
    """Whether it can hang `lift` higher and then climb onto `top`, and meet no solid or hazard."""
    inward = gap + motor.size[0] * _STEP_IN
    hanging, risen = (x * gap, lift, z * gap), (x * gap, top + _HAIR, z * gap)
    if lift < 0.0 and motor.cast_body((0.0, lift, 0.0)) is not None:
        return False
    if motor.cast_body((0.0, top - lift - _HAIR, 0.0), hanging) is not None:
        return False
    if motor.cast_body((x * _GRIP, 0.0, z * _GRIP), risen) is not None:
        return False
    for place in [hanging, risen, (x * inward, top, z * inward)]:
        if any(each.role == "hazard" for each in motor.overlaps(place)):
            return False
    return True


def _was_pulled_off(motor: Motor) -> bool:
    """By a knock, another move, or a teleport."""
    if motor.stunned or motor.busy or motor.velocity != (0.0, 0.0, 0.0):
        return True
    dx, dy, dz = _way_to_hold(motor)
    vx, vy, vz = motor.velocity_of(motor.memory["shape"])
    return abs(dx) + abs(dy) + abs(dz) > _PULLED_OFF + (abs(vx) + abs(vy) + abs(vz)) * motor.dt


def _way_to_hold(motor: Motor) -> tuple[float, float, float]:
    """From where it is, to where the ledge has taken its hold in this tick."""
    memory, dt = motor.memory, motor.dt
    x, y, z = motor.position
    vx, vy, vz = motor.velocity_of(memory["shape"])
    return memory["x"] - x + vx * dt, memory["y"] - y + vy * dt, memory["z"] - z + vz * dt


def _go_with_ledge(motor: Motor) -> bool:
    """Follow a moving ledge. Returns False if an obstacle stops the body."""
    dx, dy, dz = _way_to_hold(motor)
    # The ledge has already moved, so the body rises before it goes across, and sinks after.
    missed = abs(dy - motor.move_by(y=dy)[1]) if dy > 0.0 else 0.0
    across = motor.move_by(x=dx, z=dz)
    missed += abs(dy - motor.move_by(y=dy)[1]) if dy < 0.0 else 0.0
    return missed + abs(dx - across[0]) + abs(dz - across[2]) < _HAIR


def _hang(motor: Motor) -> None:
    memory, feel = motor.memory, motor.feel
    x, z = memory["wall_x"], memory["wall_z"]
    push = motor.steering[0] * x + motor.steering[1] * z
    span = motor.size[1] * (1.0 - _HANDS) + _GRIP
    if motor.grounded or _ledge(motor, x * _GRIP, z * _GRIP, span) is None:
        _let_go(motor)
        return
    if motor.held("down") or motor.pressed("down") or push <= -_PUSH:
        _let_go(motor)
        memory["coyote"] = float(motor.ticks(feel.coyote_time))
        return

    memory["pushed"] = memory["pushed"] + 1.0 if push >= _PUSH else 0.0
    has_pushed = memory["pushed"] > motor.ticks(feel.ledge_hang_time)
    if has_pushed or motor.held("up") or motor.pressed("up"):
        memory["pushed"] = 0.0
        if _has_room(motor, x, z, 0.0, 0.0, memory["height_left"]):
            rising = max(1, motor.ticks(feel.ledge_climb_time * _RISING))
            memory["rising"] = float(rising)
            memory["stepping"] = float(max(1, motor.ticks(feel.ledge_climb_time) - rising))
            memory["step"] = motor.size[0] * _STEP_IN / memory["stepping"]
            _climb(motor)


def _climb(motor: Motor) -> None:
    memory = motor.memory
    if memory["rising"]:
        step = memory["height_left"] / memory["rising"]
        risen = motor.move_by(y=step)[1]
        memory["height_left"] -= risen
        memory["rising"] -= 1.0
        if risen < step - _HAIR:
            _let_go(motor)
        return
    step = memory["step"]
    motor.move_by(x=memory["wall_x"] * step, z=memory["wall_z"] * step)
    memory["stepping"] -= 1.0
    if not memory["stepping"]:
        _reset(motor)
        motor.suspend(steering=True)  # It has gone far enough for this tick.
        motor.emit("climbed_ledge")


def _after_letting_go(motor: Motor) -> None:
    memory = motor.memory
    memory["wait"] -= 1.0
    memory["coyote"] = max(0.0, memory["coyote"] - 1.0)
    if motor.has_footing or (memory["coyote"] and motor.jump_waiting and motor.jump()):
        _reset(motor)


def _let_go(motor: Motor) -> None:
    _reset(motor)
    seconds = max(_REGRAB_SECONDS, motor.feel.coyote_time)
    motor.memory["wait"] = float(motor.ticks(seconds))


def _reset(motor: Motor) -> None:
    motor.memory.update(dict.fromkeys(motor.memory, 0.0))
