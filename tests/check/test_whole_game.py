"""The checker follows rules: keys, doors, power-ups, timers, teleports and checkpoints."""

import pytest
from check.drawn_games import FATAL, game, play

from surefoot import COMPILED, Box, Feel, Level, LevelObject, Route, Rule
from surefoot.check import check_level

KEY = Rule("key", gives="key", removes="self")
DOOR = Rule("door", spends="key", removes="self")
BOOTS = Rule("boots", feel={"air_jumps": 1}, removes="self")
FLAG = Rule("flag", checkpoint=True)
THINGS = {
    "k": "key",
    "b": "boots",
    "f": "flag",
    "s": "switch",
    "c": "coin",
    "o": "portal",
    "D": ("door", "solid"),
    "X": ("gate", "solid"),
    "=": ("plank", "solid"),
}
slow = pytest.mark.skipif(not COMPILED, reason="slow uncompiled")


def check(text, *rules, feel=None, **options):
    report = check_level(game(text, rules, **THINGS), feel, **options)
    assert report.exhausted or report.quick
    assert not [note for note in report.notes if "played" in note]
    if report.passable:
        kinds = play(report, report.inputs)[1]
        assert "reached_goal" in kinds
        assert bool(kinds & FATAL) == ("death" in report.order)
    return report


KEY_AND_DOOR = """
    ################
    ..........D.....
    k.........D.....
    ##...P....D....G
    ################
"""


@slow
@pytest.mark.parametrize(("goal", "needed"), [(11, ("boots",)), (8, ())])
def test_what_is_picked_up_on_the_last_flight_is_needed_only_if_it_helps(goal, needed):
    shapes = [
        Box(0, 0, 4, 1),
        Box(6, 4.5, 1, 1, role="zone", name="boots"),
        Box(goal, 2 + len(needed), 1, 1, role="goal"),
    ]
    level = Level((14, 8), shapes=shapes, start=(1, 1))
    assert check_level(level).passable == (not needed)
    report = check_level(level.replace(rules=[BOOTS]))
    assert (report.passable, report.needed) == (True, needed)


def test_it_fetches_the_key_and_says_so():
    report = check(KEY_AND_DOOR, KEY, DOOR)
    assert (report.ok, report.order, report.needed) == (True, ("key", "door", "goal"), ("key",))
    assert "Order: key, door, goal." in str(report)
    assert not [each for each in report.unreached if each.position[1] < 4]


def test_a_quick_check_follows_rules_too():
    assert check(KEY_AND_DOOR, KEY, DOOR, quick=True).order == ("key", "door", "goal")


@slow
def test_a_key_behind_its_own_door_gives_no_route_and_no_trap():
    report = check(KEY_AND_DOOR.replace("k", ".").replace("..G", "k.G"), KEY, DOOR)
    assert (report.verdict, report.traps, report.unreached[0].kind) == ("no_route", (), "goal")


@slow
def test_it_chains_a_power_up_a_key_and_a_door_and_leaves_out_what_is_not_needed():
    report = check(
        """
        ######################
        ................D.....
        k...............D.....
        ###.............D.....
        ................D.....
        ................D.....
        .c...P...b...s..D....G
        ######################
        """,
        *(KEY, DOOR, BOOTS, Rule("coin", gives="coin", removes="self")),
        Rule("switch", feel={"run_speed": 7}, when="bump"),
    )
    assert (report.ok, report.order) == (True, ("boots", "key", "door", "goal"))
    assert set(report.needed) == {"boots", "key"}


def test_a_key_spent_on_the_wrong_door_is_a_trap_with_a_replay():
    report = check(
        """
        ################
        ..D.........D...
        ..D..k.P....D..G
        ################
        """,
        *(KEY, DOOR),
    )
    [trap] = report.traps
    assert (report.passable, report.ok, trap.order) == (True, False, ("key", "door"))
    player, _ = play(report, report.replay(trap).inputs)
    assert (player.items, player.x < 4) == ({}, True)


@slow
def test_enough_keys_for_every_door_are_no_trap():
    text = """
        ################
        ..D.........D...
        ..D.k.k.P...D..G
        ################
        """
    assert check(text, KEY, DOOR).ok


@pytest.mark.parametrize(("item", "rules", "wall"), [("b", [BOOTS], "#"), ("k", [KEY, DOOR], "D")])
@slow
def test_a_drop_without_what_is_needed_below_is_a_trap(item, rules, wall):
    top = "." if item == "b" else "D"
    report = check(
        f"""
        ################
        ........########
        {item}...P...########
        ######..########
        ######..########
        ######......{top}...
        ######......{top}...
        ######......{wall}...
        ######......{wall}...
        ######......{wall}..G
        ################
        """,
        *rules,
    )
    [trap] = report.traps
    assert (report.passable, trap.order) == (True, ())
    assert play(report, trap.inputs)[0].y == 1


@slow
def test_a_power_up_that_cannot_be_missed_makes_no_trap():
    text = """
        ################
        ...b....########
        P..b....########
        ######..########
        ######..........
        ######..........
        ######......#...
        ######......#...
        ######......#..G
        ################
        """
    assert check(text, BOOTS).ok


PIT = """
    ..............
    ..............
    P............G
    #####...######
    #####...######
    #####...######
    #####..^######
    ##############
"""


@slow
def test_death_is_a_way_out_unless_the_checkpoint_is_in_the_pit():
    assert check(PIT.replace("P..", "P.f"), FLAG).ok
    [trap] = check(PIT.replace("#..^", "#f.^"), FLAG).traps
    assert trap.order == ("flag",)


def pit_with_flag(*shapes):
    flag = Box(5, 4, 1, 1, role="zone", name="flag")
    floors = [Box(0, 3, 3, 1), Box(8, 3, 4, 1), Box(11, 4, 1, 1, role="goal")]
    return Level((12, 12), shapes=[*floors, flag, *shapes], start=(1, 4), rules=[FLAG])


@slow
@pytest.mark.parametrize("under", [(), [Box(5, 3, 1, 1.2, role="hazard")]], ids=["pit", "spikes"])
def test_a_checkpoint_that_kills_again_and_again_is_a_trap(under):
    report = check_level(pit_with_flag(*under))
    [trap] = report.traps
    assert report.passable
    assert (trap.order, trap.position) == (("flag", "death"), (5.5, 4, 0))
    assert play(report, trap.inputs)[0].position == trap.position


@slow
def test_a_checkpoint_over_a_pit_is_no_trap_if_steering_or_a_platform_saves_the_player():
    ledge = Box(6.5, 1.5, 1.5, 0.5)
    ferry = Box(-6, 2, 3, 0.5, route=Route([(11, 0)], speed=3))
    for rescue in (ledge, ferry):
        report = check_level(pit_with_flag(rescue))
        assert (report.ok, report.notes) == (True, ())


@slow
def test_dying_behind_a_gate_that_has_shut_is_a_trap():
    report = check(
        """
        ################
        ...X..s.........
        ...X..s.........
        ...X..s.........
        ...X..s.........
        P..X..s...^....G
        ################
        """,
        Rule("switch", adds="gate"),
    )
    assert [trap.order for trap in report.traps] == [("switch", "death")]


@slow
def test_a_route_may_die_to_get_back_and_says_so():
    text = PIT.replace("#..^", "#k.^").replace("..............", "...........D..")
    report = check("\n    " + "#" * 14 + text.replace("...G", ".D.G"), KEY, DOOR)
    assert report.order == ("key", "death", "door", "goal")
    assert any("death" in note for note in report.notes)


@pytest.mark.parametrize(("seconds", "passable"), [(3, True), (1.5, False)])
@slow
def test_a_timed_gate_has_to_be_reached_in_time(seconds, passable):
    report = check(
        """
        ######################
        ...............X......
        ...............X......
        s.P.....#......X.....G
        ######################
        """,
        Rule("switch", removes="gate", lasts=seconds),
    )
    assert (report.passable, report.traps) == (passable, ())


@slow
def test_the_time_to_spare_at_a_gate_is_a_window():
    text = "################\n.............X..\nsP...........X.G\n################"
    windows = [
        check(text, Rule("switch", removes="gate", lasts=seconds), min_window=0.2)
        for seconds in (2.05, 2.3)
    ]
    assert [each.tightest.tightest.input for each in windows] == ["beat the clock"] * 2
    assert windows[1].tightest.window_ticks - windows[0].tightest.window_ticks == 15
    assert [each.ok for each in windows] == [False, True]


@slow
def test_it_waits_for_crumbled_planks_to_come_back():
    report = check(
        """
        ########################
        ..D.....................
        ..D.....................
        ..D.....................
        G.D.P..................k
        ######...=...=...=...###
        """,
        *(KEY, DOOR, Rule("plank", when="stand", removes="self", after=0.4, lasts=4)),
    )
    assert (report.ok, report.order) == (True, ("key", "door", "goal"))


@slow
def test_a_plank_that_crumbles_for_good_can_strand_a_player():
    report = check(
        """
        ..............
        ..............
        P............G
        ####....=...##
        """.replace("####....=...##", "###....=....##"),
        Rule("plank", when="stand", removes="self", after=0.4),
    )
    assert report.passable
    assert {trap.order[0] for trap in report.traps} == {"plank"}


@slow
def test_it_takes_a_teleport_and_jumps_over_one_that_leads_back():
    report = check(
        """
        ####################
        .....#..............
        .....#..............
        .....#..............
        .....#..............
        f.P.o#o......s.....G
        ####################
        """,
        *(Rule("portal", teleport="portal"), Rule("switch", teleport="flag")),
    )
    assert (report.ok, report.order) == (True, ("portal", "goal"))


@slow
def test_it_avoids_a_curse_and_reports_taking_it_as_a_trap():
    report = check(
        """
        ...............
        ...............
        ...........#...
        P...s......#..G
        ###############
        """,
        Rule("switch", feel={"jump_height": 1}, removes="self"),
    )
    assert (report.passable, report.order) == (True, ())
    assert [trap.order for trap in report.traps] == [("switch",)]


@pytest.mark.parametrize(("price", "passable"), [(10, True), (13, False)])
@slow
def test_coins_are_counted_and_not_told_apart(price, passable):
    report = check(
        """
        ##########################
        ......................X...
        ...c.c.c.......c.c.c..X...
        ......................X...
        ......................X...
        c.c.c.....P.....c.c.c.X..G
        ##########################
        """,
        Rule("coin", gives="coin", removes="self"),
        Rule("gate", needs={"coin": price}, removes="self"),
    )
    assert (report.passable, report.traps) == (passable, ())
    assert report.ticks_searched < 400_000


@slow
def test_a_power_up_may_change_where_the_body_fits():
    report = check(
        """
        ####################
        ......##########....
        b..P...............G
        ####################
        """,
        Rule("boots", feel={"crouch_height": 0.8}, removes="self"),
    )
    assert (report.ok, report.needed) == (True, ("boots",))


@slow
def test_a_toggle_is_thrown_as_often_as_it_takes():
    report = check(
        """
        ##################
        ......X.......D...
        ......X.......D...
        s..P..X.k.....D..G
        ##################
        """,
        *(Rule("switch", toggles=["gate", "door"]), Rule("nothing", adds="door")),
        Rule("key", toggles="door"),
    )
    assert (report.order[:2], report.ok) == (("switch", "key"), True)


@slow
def test_a_row_of_bricks_does_not_multiply_the_states():
    bricks = "=." * 14
    text = f"{'.' * 32}\n{'.' * 32}\n..{bricks}..\n{'.' * 32}\nP{'.' * 30}G\n{'#' * 32}"
    report = check(text, Rule("plank", when="bump", removes="self"), feel=Feel(jump_height=3.4))
    assert report.ok


@slow
def test_colours_come_into_the_order_on_a_height_map():
    def thing(kind, x, z, **more):
        return LevelObject("", x, 0, z, kind=kind, properties={"colour": "red"}, **more)

    door = Box(6, 0, 1, 4, z=0, depth=4)
    level = Level.from_heights(
        [[0] * 10] * 4, shapes=[door, Box(9, 0, 1, 1, z=1, role="goal")], start=(3, 0, 1)
    ).replace(
        objects=[thing("key", 1, 3), thing("door", 6.5, 2, shapes=[door])],
        rules=[
            Rule("key", gives="@colour", removes="self"),
            Rule("door", spends="@colour", removes="self"),
        ],
    )
    report = check_level(level, Feel.preset("height_map"))
    assert (report.ok, report.order, report.needed) == (
        True,
        ("red key", "red door", "goal"),
        ("red",),
    )


def test_the_way_into_a_plain_trap_replays_too():
    report = check(PIT.replace("^", "."))
    assert play(report, report.traps[0].inputs)[0].y == 1


@slow
def test_boots_over_a_pit_are_used_in_the_jump_that_takes_them():
    report = check(
        """
        ................
        ................
        .......b........
        ................
        P..............G
        ####........####
        """,
        BOOTS,
    )
    assert report.order == ("boots", "goal")


def test_floors_behind_the_goal_are_reached_as_in_a_level_with_no_rules():
    rows = ["....D.G" + "." * 20] * 4 + ["P.k.D.G" + "." * 20, "#" * 7 + "...##" * 4]
    assert check("\n".join(rows), KEY, DOOR).unreached == ()
