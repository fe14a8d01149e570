"""The search finds what zones, settings, the action button and a game's own moves make possible."""

import re

import pytest
from check.drawn_games import FATAL, play

from surefoot import COMPILED, Box, Feel, InvalidValueError, Level, Rule
from surefoot.check import check_level

slow = pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")
SWIMMER = Feel(swim_speed=4)


class Glide:
    def __init__(self, button="jump"):
        self.button = button

    def tick(self, motor):
        if motor.held(self.button) and motor.velocity[1] < -2:
            motor.set_velocity(y=-2)
            motor.show_pose("glide")


class Rocket:
    memory = {"used": 0}  # noqa: RUF012

    def __init__(self, charges=1):
        self.charges = charges

    def tick(self, motor):
        if motor.has_footing:
            motor.memory["used"] = 0
        elif motor.pressed("action") and motor.memory["used"] < self.charges:
            motor.memory["used"] += 1
            motor.set_velocity(y=20)


class Blink:
    memory = {"ready": True}  # noqa: RUF012

    def tick(self, motor):
        motor.memory["ready"] |= motor.has_footing
        if motor.pressed("dash") and motor.memory["ready"]:
            motor.memory["ready"] = False
            motor.move_by(x=5 * motor.facing)


class WallRun:
    def tick(self, motor):
        if motor.held("action") and motor.wall() is not None:
            motor.set_velocity(y=5)
            motor.show_pose("wall_run")


class PoundAndBounce:
    memory = {"diving": False}  # noqa: RUF012

    def tick(self, motor):
        if motor.memory["diving"] and motor.grounded:
            motor.memory["diving"] = False
            motor.set_velocity(y=22)
        elif motor.pressed("down") and not motor.has_footing:
            motor.memory["diving"] = True
        if motor.memory["diving"]:
            motor.set_velocity(x=0, y=-30)
            motor.suspend(steering=True, gravity=True, jumping=True)


class HighJump:
    memory = {"charge": 0}  # noqa: RUF012

    def __init__(self, seconds=0.4):
        self.seconds = seconds

    def tick(self, motor):
        if motor.memory["charge"] >= motor.ticks(self.seconds) and motor.jump_waiting:
            motor.spend_jump()
            motor.set_velocity(y=22)
        is_crouched = motor.grounded and motor.held("down")
        motor.memory["charge"] = motor.memory["charge"] + 1 if is_crouched else 0


class Grapple:
    """Up and action pull it to the ceiling, where it hangs until action is let go."""

    def tick(self, motor):
        if motor.held("action") and motor.held("up") and motor.cast_body((0, 12, 0)):
            motor.set_velocity(x=0, y=12)
            motor.suspend(steering=True, gravity=True)
            motor.show_pose("pull")


def gap(width, *shapes, rules=()):
    banks = [Box(0, 0, 4, 1), Box(4 + width, 0, 4, 1), Box(7 + width, 1, 1, 2, role="goal")]
    return Level((width + 8, 12), shapes=[*banks, *shapes], start=(1, 1), rules=rules)


def cliff(height, *shapes, rules=()):
    ground = [Box(0, 0, 12, 1), Box(8, 1, 4, height), Box(11, height + 1, 1, 1, role="goal")]
    return Level((12, height + 5), shapes=[*ground, *shapes], start=(1, 1), rules=rules)


def zone(*box, **more):
    return Box(*box, role="zone", **more)


def pool(*shapes, goal=(19, 6, 1, 2), rules=(), **effects):
    """12 tiles wide and 4.5 deep, with banks half a tile above the water."""
    basin = [Box(0, 0, 20, 1), Box(0, 1, 4, 5), Box(16, 1, 4, 5), Box(*goal, role="goal")]
    water = zone(4, 1, 12, 4.5, name="water", **effects)
    return Level((20, 11), shapes=[*basin, water, *shapes], start=(1, 6), rules=rules)


def check(level, feel=None, moves=(), **options):
    report = check_level(level, feel, moves=moves, **options)
    assert report.exhausted or report.quick
    if report.passable:
        kinds = play(report, report.inputs, moves)[1]
        assert "reached_goal" in kinds
        assert not kinds & FATAL
    return report


CEILING = Box(0, 9, 7, 1)
OWN_MOVES = {
    "glide on jump": (gap(9), Glide()),
    "glide on action": (gap(9), Glide("action")),
    "rocket": (cliff(5), Rocket()),
    "three rockets": (cliff(12), Rocket(3)),
    "blink": (gap(9), Blink()),
    "wall run": (cliff(9), WallRun()),
    "ground pound": (cliff(4), PoundAndBounce()),
    "high jump": (cliff(4), HighJump()),
    "grapple": (cliff(5, CEILING), Grapple()),
}


@slow
@pytest.mark.parametrize("name", OWN_MOVES)
def test_a_move_with_no_hints_is_found(name):
    level, move = OWN_MOVES[name]
    assert not check(level).passable
    assert check(level, moves=[move]).ok


def test_a_quick_check_glides():
    assert check(gap(9), moves=[Glide()], quick=True).passable


@slow
def test_what_a_move_cannot_do_is_no_route_and_is_doubted():
    report = check(gap(30), moves=[Glide()])
    assert report.verdict == "no_route"
    assert "Glide got only simple presses" in str(report)


@slow
def test_a_pit_that_a_move_gets_out_of_is_no_trap():
    level = Level.from_text("P......G\n" + "###..###\n" * 6 + "########")
    assert check(level).traps
    assert check(level, moves=[WallRun()]).ok


@slow
def test_hinted_inputs_are_tried():
    move = HighJump(seconds=3)
    assert not check(cliff(4), moves=[move]).passable
    move.check_inputs = [[(3.5, "down"), (0.1, "jump ahead")]]
    assert check(cliff(4), moves=[move]).passable


@slow
def test_a_reach_that_is_too_small_loses_no_route():
    move = Glide("action")
    move.check_reach = (0, 0)
    assert check(gap(9), moves=[move]).passable


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("check_reach", 5, "Glide.check_reach must be (across, up)"),
        ("check_inputs", [(0.5, "down")], "Glide.check_inputs must hold lists of steps"),
        ("check_inputs", [[(0.5, "dwon")]], "unknown input 'dwon'"),
        ("check_inputs", [[(1e9, "up")]], "the seconds of a step"),
    ],
)
def test_a_bad_hint_is_refused(name, value, words):
    move = Glide()
    setattr(move, name, value)
    with pytest.raises(InvalidValueError, match=re.escape(words)):
        check_level(gap(2), moves=[move])


@slow
@pytest.mark.parametrize("at", [(0, 1), (7, 1)], ids=["on the ground", "in mid-jump"])
def test_a_rule_unlocks_a_move(at):
    rule = Rule("cape", unlocks="Glide", removes="self", lasts=3)
    level = gap(8, zone(*at, 0.5, 2, name="cape"), rules=[rule])
    assert check(level, moves=[Glide("action")]).order == ("cape", "goal")


GATE = Box(6, 1, 1, 20, name="gate")
LEVER = Rule("lever", when="action", removes="gate")
ACTIONS = {
    "lever": ([zone(3, 1, 0.5, 1, name="lever")], LEVER),
    "on a ladder": ([Box(2, 1, 1, 9, role="ladder"), zone(2.4, 8, 0.2, 0.5, name="lever")], LEVER),
    "in mid-jump": ([zone(3, 3.8, 0.5, 0.5, name="lever")], LEVER),
    "door": ([], Rule("gate", when="action", removes="self")),
    "teleport": (
        [zone(3, 1, 1, 2, name="lift"), zone(8, 1, 1, 2, name="lift")],
        Rule("lift", when="action", teleport="lift"),
    ),
    "bump": ([Box(3, 4, 1, 1, name="block")], Rule("block", when="bump", removes="gate")),
}


@slow
@pytest.mark.parametrize("name", ACTIONS)
def test_it_presses_action_and_bumps(name):
    shapes, rule = ACTIONS[name]
    report = check(gap(4, Box(4, 0, 4, 1), GATE, *shapes, rules=[rule]), min_window=0.1)
    assert (report.ok, report.order) == (True, (rule.on, "goal"))


UPDRAUGHT = {"wind": (0, 8), "feel": {"max_fall_speed": 2}}
MOON = {"jump_height": 7, "time_to_apex": 0.9}
ZONES = {
    "updraught": cliff(10, zone(5, 1, 2, 12, **UPDRAUGHT)),
    "updraughts over a pit": gap(11, *(zone(x, 0, 2, 7, **UPDRAUGHT) for x in (7, 11))),
    "tailwind": gap(10, zone(4, 0, 10, 12, wind=(10, 0))),
    "low gravity": cliff(6, zone(0, 1, 12, 10, feel=MOON)),
    "low gravity over a pit": gap(9, zone(4, 0, 9, 12, feel=MOON)),
    "air jumps": cliff(5, zone(0, 1, 12, 9, feel={"air_jumps": 2})),
    "wall jumps": cliff(9, Box(4, 3, 1, 8), zone(5, 1, 3, 10, feel={"wall_jump": True})),
}


@slow
@pytest.mark.parametrize("name", ZONES)
def test_a_zone_makes_a_way(name):
    assert check(ZONES[name]).ok


@slow
def test_a_headwind_closes_a_gap():
    assert not check(gap(4, zone(4, 0, 4, 12, wind=(-6, 0)))).passable


@slow
def test_a_floor_in_a_gale_is_one_way():
    shapes = [Box(0, 0, 24, 1), Box(0, 1, 1, 2, role="goal"), zone(8, 1, 8, 9, wind=(12, 0))]
    (trap,) = check(Level((24, 6), shapes=shapes, start=(4, 1))).traps
    assert trap.position[0] > 8


@slow
def test_a_ledge_is_grabbed():
    feel = Feel(ledge_grab=True, height=2)
    assert check(cliff(4), feel).ok
    assert not check(cliff(5), feel).passable


WALL = Box(9, 3, 2, 8)
POOLS = {
    "across": pool(),
    "under a wall": pool(WALL),
    "under spikes": pool(Box(7, 4, 6, 7), Box(7, 3.5, 6, 0.5, role="hazard")),
    "a goal under water": pool(goal=(12, 1, 1, 1)),
    "with a current": pool(WALL, wind=(2, 0)),
    "a lever under water": pool(
        WALL, Box(9, 1, 1, 2, name="gate"), zone(5, 1, 1, 1, name="lever"), rules=[LEVER]
    ),
}


@slow
@pytest.mark.parametrize("name", POOLS)
def test_it_swims(name):
    assert check(POOLS[name], SWIMMER).ok


def test_a_quick_check_swims():
    assert check(pool(), SWIMMER, quick=True).passable


@slow
def test_flippers_are_needed_to_swim():
    flippers = Rule("flippers", feel={"swim_speed": 4}, removes="self")
    report = check(pool(WALL, zone(0, 6, 0.3, 1, name="flippers"), rules=[flippers]))
    assert report.needed == ("flippers",)
    assert [trap.order for trap in report.traps] == [()]


@slow
def test_a_wall_parts_one_zone_of_water_into_a_way_and_a_trap():
    basin = [Box(0, 0, 14, 1), Box(0, 1, 2, 8), Box(5, 1, 2, 8), Box(10, 1, 4, 8)]
    steps = [Box(2, 1, 1, 5), Box(2, 6, 0.5, 1), zone(2, 1, 8, 4, name="water")]
    shapes = [*basin, *steps, Box(13, 9, 1, 1, role="goal")]
    report = check(Level((14, 14), shapes=shapes, start=(1, 9)), SWIMMER)
    assert report.passable
    assert [7 < trap.position[0] < 10 for trap in report.traps] == [True]


@slow
def test_it_swims_across_a_height_map():
    lake = Box(3, 0, 10, 2.5, 0, 4, role="zone", name="water")
    goal = Box(15, 3, 1, 1, 1, 1, role="goal")
    level = Level.from_heights(
        [[3] * 3 + [0] * 10 + [3] * 3] * 4, shapes=[lake, goal], start=(1, 3, 2)
    )
    assert check(level, Feel.preset("height_map").replace(swim_speed=4)).ok


@slow
@pytest.mark.parametrize("setting", ["air_jumps", "dash_charges"])
def test_a_chain_of_crystals_crosses_a_pit(setting):
    feel = Feel(**{setting: 1}, dash_directions=8)
    crystals = [zone(x, 2, 1, 1, name="crystal") for x in (9, 14, 19)]
    rule = Rule("crystal", refill=True, removes="self", lasts=2.5)
    assert not check(gap(21), feel).passable
    assert check(gap(21, *crystals, rules=[rule]), feel).ok


@slow
def test_boots_are_picked_up_in_the_air():
    rule = Rule("boots", feel={"air_jumps": 2}, removes="self", lasts=1.5)
    report = check(gap(12, zone(8, 1, 1, 1, name="boots"), rules=[rule]))
    assert report.needed == ("boots",)
