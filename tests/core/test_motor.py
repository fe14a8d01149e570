"""What a user's move can sense, and how it moves the body."""

import math
from itertools import pairwise

import pytest
from core.rig import near, peak

from surefoot import Box, InvalidValueError, Ramp, Route


class Once:
    """Calls `act` with the motor whenever action is pressed."""

    act = staticmethod(lambda motor: None)

    def tick(self, motor):
        if motor.pressed("action"):
            self.answer = self.act(motor)


def ask(scene, act, **options):
    """The rig, and what `act(motor, rig)` returned on the first tick."""
    move = Once()
    rig = scene(moves=[move], **options)
    move.act = lambda motor: act(motor, rig)
    rig.run(action=True)
    return rig, move.answer


def go(motor, rig, x, y):
    return motor.move_by(**dict(zip("xyz", rig.vector(x, y), strict=True)))


def test_it_senses_the_nearest_wall_and_the_floor(scene):
    def sense(motor, rig):
        return motor.wall(0.1), motor.wall(0.125), motor.floor(), motor.floor(2), motor.size

    shapes = [Box(3, 1, 1, 5), Box(1, 1, 0.9, 5)]
    rig, (none, wall, no_floor, floor, size) = ask(scene, sense, shapes=shapes, at=(2.5, 3))
    assert (none, no_floor, size) == (None, None, (0.75, 1.5))
    assert (wall.distance, wall.normal, wall.shape) == (0.125, rig.vector(-1, 0), 0)
    assert (floor.distance, floor.normal) == (2, (0, 1, 0))


def test_a_slope_and_the_levels_edge_are_no_walls(scene):
    def sense(motor, rig):
        return motor.wall(3), motor.floor().distance

    assert ask(scene, sense, shapes=[Ramp(1, 1, 4, 2)], at=(0.4, 1))[1][1] == 0
    assert ask(scene, lambda motor, _: motor.wall(1), shapes=[Ramp(1, 1, 4, 2)])[1] is None


def test_it_knows_the_floor_on_a_slope(scene):
    rig, floor = ask(scene, lambda m, _: m.floor(), shapes=[Ramp(1, 1, 3, 1)], at=(2.1, 1.2))
    assert (floor.distance, floor.shape, rig.player.grounded) == (near(0, 1e-5), 0, True)


def test_its_casts_are_the_worlds(scene):
    def cast(caster, rig):
        x, y, z = rig.player.position
        box, way = Box(x - 0.375, y, 0.75, 1.5, z - 0.375, 0.75), rig.vector(9, 1)
        return caster.raycast((x, y + 1, z), way, 20), caster.cast_box(box, way)

    def both(motor, rig):
        over = motor.cast_body(rig.vector(9, 0), (0, 5, 0))
        return cast(motor, rig), motor.cast_body(rig.vector(9, 1)), over

    rig, (hits, own, over) = ask(scene, both, shapes=[Box(6, 1, 1, 5)])
    assert hits == cast(rig.sim.world, rig)
    assert (hits[0].shape, own, over) == (0, hits[1], None)


def test_it_senses_zones_and_platforms_where_they_are_now(scene):
    def sense(motor, rig):
        found = motor.overlaps() + motor.overlaps(rig.vector(5, 0))
        return [(each.role, each.top, each.shape.name) for each in found], motor.velocity_of(0)

    mist = Box(0, 1, 3, 2, role="zone", name="mist", route=Route([(0, 3)], speed=3))
    _, answer = ask(scene, sense, shapes=[mist, Box(5, 1, 1, 1, role="hazard")])
    assert answer == ([("zone", 3.05, "mist"), ("hazard", 2, "")], (0, 3, 0))


def test_moving_stops_at_the_thinnest_wall_and_slides(scene):
    rig, gone = ask(scene, lambda m, r: go(m, r, 5_000, 2), shapes=[Box(6, 1, 0.001, 9)])
    assert (gone, rig.x, rig.player.grounded) == (rig.vector(5.125, 2), 5.625, False)


def test_moving_follows_the_ground_and_lands(scene):
    rig, _ = ask(scene, lambda m, r: go(m, r, 6, 0), shapes=[Ramp(1, 1, 2, 1), Box(3, 1, 9, 1.2)])
    assert (rig.x, rig.y, rig.player.grounded) == (6.5, 2.2, True)
    rig, gone = ask(scene, lambda m, r: go(m, r, 0, -50), at=(2, 9))
    assert (gone[1], len(rig.of("landed"))) == (-8, 1)


@pytest.mark.parametrize("route", [None, Route([(0, 1)])], ids=["still", "moving"])
def test_there_and_back_meets_what_is_on_the_way(scene, route):
    shapes = [
        Box(4, 1, 0.5, 1, role="hazard", route=route),
        Box(6, 1, 0.01, 1, role="zone", name="line"),
    ]
    rig, _ = ask(scene, lambda m, r: (go(m, r, 9, 0), go(m, r, -9, 0)), shapes=shapes)
    assert (rig.x, [event.kind for event in rig.events]) == (0.5, ["hit_hazard", "entered_zone"])


def test_looking_ahead_moves_only_the_copy(scene):
    class Lurch:
        def tick(self, motor):
            x, z = motor.steering
            motor.move_by(x=x / 10, z=z / 10)

    options = {"moves": [Lurch()], "shapes": [Box(6, 1, 30, 1)], "auto_jump_ledges": True}
    rig = scene(**options)
    path = rig.run(80, x=1)
    assert max(b[0] - a[0] for a, b in pairwise(path)) == near(0.2)
    assert (rig.jumps, rig.y) == (["ledge"], 2)


def test_a_move_can_jump_unless_that_is_vetoed(scene):
    rig, jumped = ask(scene, lambda motor, _: motor.jump(), at=(2, 5))
    assert (jumped, rig.jumps, peak(rig.run(40))) == (True, ["ground"], near(7.45))
    rig.player.can_jump = False
    rig.run(action=True)
    assert rig.jumps == ["ground"]


def test_a_move_can_turn_the_body(side_scene):
    rig, facing = ask(side_scene, lambda motor, _: (motor.face(-3), motor.facing)[1])
    assert facing == rig.player.facing == -1


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda motor: motor.move_by(x=1, y=math.nan), "y must be a number"),
        (lambda motor: motor.move_by(x="far"), "x must be a number"),
        (lambda motor: motor.wall(-1), "reach must be a number from 0"),
        (lambda motor: motor.floor(None), "reach must be a number from 0"),
        (lambda motor: motor.cast_box("door", (1, 0)), "box must be a Box"),
        (lambda motor: motor.cast_body(3), "motion must be a list"),
        (lambda motor: motor.overlaps((1,)), "offset must be two or three"),
        (lambda motor: motor.raycast((0, 0), (1, 0), -1), "max_distance must be"),
        (lambda motor: motor.velocity_of("lift"), "shape must be a number"),
        (lambda motor: motor.jump(0.5), "shape must be a whole number"),
        (lambda motor: motor.face(0, 1), "face needs a direction"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(side_scene, act, message):
    def refused(motor, rig):
        with pytest.raises(InvalidValueError, match=message):
            act(motor)

    rig, _ = ask(side_scene, refused)
    assert (rig.x, rig.y, rig.events) == (0.5, 1, [])


def test_the_tiles_of_a_role_are_one_overlap(side_scene):
    _, found = ask(side_scene, lambda m, _: m.overlaps(), text="HH.\nHH.\n^HP\n###", at=(1, 1))
    assert [(each.role, each.bottom, each.top, each.shape) for each in found] == [
        ("ladder", 1, 2.5, None),
        ("hazard", 1, 2, None),
    ]
