"""Rules in the tick: in both worlds, mirrored, and for several characters."""

import copy
import json

import pytest
from core.random_rules import play_with_rules
from core.rig import near

from surefoot import (
    Box,
    Character,
    Feel,
    InvalidValueError,
    Level,
    LevelObject,
    Ramp,
    Route,
    Rule,
    Simulation,
)

FLAT = "P" + "." * 19 + "\n" + "#" * 20
KEY = Rule("key", gives="key", removes="self")
DOOR = Rule("door", spends="key", removes="self")


def zone(name, x, y=1, width=1, height=1):
    return Box(x, y, width, height, role="zone", name=name)


def names(rig):
    return sorted(shape.name for shape in rig.sim.world.shapes.values() if shape.name)


def flat(rules, shapes=(), objects=(), **spawn):
    sim = Simulation(Level.from_text(FLAT, shapes=shapes).replace(rules=rules, objects=objects))
    return sim, sim.spawn(**spawn)


def run(sim, player, ticks, **controls):
    player.control(**controls)
    events = []
    for _ in range(ticks):
        sim.step()
        events += player.events
    return events


class Glide:
    def tick(self, motor):
        motor.memory["ticks"] = motor.memory.get("ticks", 0) + 1
        motor.show_pose("glide")


def test_a_key_opens_one_door_and_is_spent(scene):
    doors = [Box(x, 1, 1, 4, name="door") for x in (5, 8)]
    rig = scene(shapes=[zone("Key", 2), *doors], rules=[KEY, DOOR])
    rig.until(lambda: rig.player.items, x=1)
    assert rig.player.items == {"key": 1}
    rig.run(200, x=1)
    assert (rig.player.items, names(rig), rig.x) == ({}, ["door"], 8 - 0.375)
    told = [(e.kind, e.name) for e in rig.events if e.rule or e.kind == "removed"]
    assert told == [
        *[("triggered", "Key"), ("removed", "Key"), ("got_item", "key")],
        *[("triggered", "door"), ("spent_item", "key"), ("removed", "door")],
        ("refused", "door"),
    ]


def test_a_door_opens_when_the_key_arrives_during_the_push(scene):
    rig = scene(shapes=[Box(3, 1, 1, 4, name="door")], rules=[DOOR])
    rig.run(60, x=1)
    rig.player.items["key"] += 1
    rig.run(30, x=1)
    assert rig.x > 4


def test_what_is_needed_is_counted_and_kept(scene):
    rules = [
        Rule("coin", gives="coin", removes="self"),
        Rule("gate", needs={"coin": 3}, removes="self"),
    ]
    for coins, passes in ((2, False), (3, True)):
        shapes = [*(zone("coin", 2 + x) for x in range(coins)), Box(8, 1, 1, 4, name="gate")]
        rig = scene(shapes=shapes, rules=rules)
        rig.run(120, x=1)
        assert (rig.x > 9, rig.player.items) == (passes, {"coin": coins})


def test_no_speed_skips_a_pickup(scene):
    rig = scene(shapes=[zone("key", 9, width=0.01)], rules=[KEY], run_speed=900)
    rig.run(2, x=1)
    assert rig.player.items == {"key": 1}


@pytest.mark.parametrize(
    ("shape", "when"),
    [
        (Ramp(9, 1, 0.5, 2, role="zone", name="it"), "touch"),
        (Ramp(9, 1, 0.5, 0.2, name="it"), "touch"),
        (Box(9, 0, 0.5, 1, name="it"), "stand"),
    ],
)
def test_no_speed_skips_a_ramp_or_a_pressure_plate(scene, shape, when):
    rig = scene(FLAT, [shape], rules=[Rule("it", when=when, gives="point")], run_speed=400)
    rig.run(3, x=1)
    assert rig.player.items == {"point": 1}


def test_a_ladders_top_is_stood_on_until_it_crumbles(scene):
    vine = Box(0, 1, 1, 3, role="ladder", name="vine")
    rig = scene(FLAT, [vine], at=(0.5, 4), rules=[Rule("vine", when="stand", removes="self")])
    assert rig.player.standing_on is not None
    rig.run()
    assert (len(rig.of("removed")), rig.player.standing_on) == (1, None)


def test_a_rule_fires_once_for_each_contact(scene):
    rig = scene(shapes=[zone("well", 3)], rules=[Rule("well", gives="water")])
    rig.run(60, x=1)
    rig.run(60, x=-1)
    assert rig.player.items == {"water": 2}


def test_a_timed_gate_needs_a_press_and_another_renews_it(scene):
    rule = Rule("switch", when="action", removes="gate", lasts=1)
    rig = scene(shapes=[zone("switch", 0), Box(5, 1, 1, 4, name="gate")], rules=[rule])
    rig.run(10)
    assert "gate" in names(rig)
    rig.run(30, action=True)
    rig.run(1)
    rig.run(1, action=True)
    assert rig.until(lambda: "gate" in names(rig)) == 60


def test_a_plank_crumbles_and_comes_back(scene):
    rule = Rule("plank", when="stand", removes="self", after=0.5, lasts=2)
    rig = scene(shapes=[Box(2, 4, 2, 0.5, name="plank")], rules=[rule], at=(3, 4.5))
    assert rig.until(lambda: not names(rig)) == 31
    assert rig.until(lambda: names(rig)) == 120
    assert rig.y == 1


def test_both_planks_under_the_feet_crumble_and_one_beside_them_does_not(scene):
    planks = [Box(x, 4, 1, 0.5, name="plank") for x in (2, 3, 4)]
    rig = scene(shapes=planks, rules=[Rule("plank", when="stand", removes="self")], at=(3, 4.5))
    rig.run(1)
    assert names(rig) == ["plank"]


def test_only_a_bump_from_below_breaks_a_block(scene):
    rules = [Rule("block", when="bump", removes="self")]
    for at, jump, left in (((2.5, 5), False, ["block"]), ((2.5, 1), True, [])):
        rig = scene(shapes=[Box(2, 3.5, 1, 1, name="block")], rules=rules, at=at)
        rig.run(40, jump=jump)
        assert names(rig) == left


def test_a_ramp_is_touched_on_its_face_and_not_in_the_air_above_it(scene):
    ramp = Ramp(2, 1, 6, 6, name="hill")
    rig = scene(shapes=[ramp], rules=[Rule("hill", gives="mud")], at=(3, 6))
    rig.run(5)
    assert rig.player.items == {}
    rig.until(lambda: rig.player.grounded)
    assert rig.player.items == {"mud": 1}


@pytest.mark.parametrize("role", ["solid", "hazard"])
def test_what_comes_back_inside_a_body_waits_until_it_is_clear(scene, role):
    rule = Rule("switch", removes="gate", lasts=0.5)
    rig = scene(shapes=[zone("switch", 0), Box(2, 1, 2, 4, name="gate", role=role)], rules=[rule])
    rig.until(lambda: rig.x >= 3, x=1)
    rig.run(90)
    assert "gate" not in names(rig)
    rig.until(lambda: "gate" in names(rig), x=1)
    assert rig.x == near(4.375 + 0.05, 0.06)
    assert not rig.of("stuck") + rig.of("hit_hazard")


def test_what_a_rule_adds_starts_absent_and_toggles_flip(scene):
    rules = [Rule("lever", adds="bridge"), Rule("button", toggles=["bridge", "wall"])]
    shapes = [
        zone("lever", 2),
        zone("button", 5),
        Box(9, 5, 1, 1, name="bridge"),
        Box(12, 5, 1, 1, name="wall"),
    ]
    rig = scene(shapes=shapes, rules=rules)
    seen = []
    for x, way in ((0, 1), (3.5, 1), (7, 1), (4, -1)):
        rig.until(lambda x=x, way=way: (rig.x - x) * way >= 0, x=way)
        seen.append([name for name in names(rig) if name in ("bridge", "wall")])
    assert seen == [["wall"], ["bridge", "wall"], [], ["bridge", "wall"]]


def test_a_change_for_good_cancels_a_timed_one(scene):
    rules = [Rule("a", removes="gate", lasts=1), Rule("b", removes="gate")]
    rig = scene(shapes=[zone("a", 1), zone("b", 2), Box(30, 1, 1, 4, name="gate")], rules=rules)
    rig.run(150, x=1)
    assert "gate" not in names(rig)


def test_boots_change_the_feel_for_good_and_a_star_for_a_time(scene):
    rules = [Rule("boots", feel={"air_jumps": 1}), Rule("star", feel={"run_speed": 12}, lasts=1)]
    rig = scene(shapes=[zone("star", 0), zone("boots", 4)], rules=rules)
    rig.run(50, x=1)
    assert (rig.player.feel.air_jumps, rig.vx) == (1, 12)
    rig.player.feel = rig.player.feel.replace(jump_height=3)
    rig.run(20, x=1)
    feel = rig.player.feel
    assert (feel.air_jumps, feel.jump_height, rig.vx) == (1, 3, 6)


def test_a_crystal_refills_in_the_air(scene):
    rule = Rule("crystal", refill=True, removes="self", lasts=2.5)
    rig = scene(shapes=[zone("crystal", 4, 9, 1, 4)], rules=[rule], at=(0.5, 12), air_jumps=1)
    rig.run(2, x=1, jump=True)
    assert rig.player.air_jumps_left == 0
    rig.until(lambda: not names(rig), x=1, jump=True)
    assert rig.player.air_jumps_left == 1


def test_a_checkpoint_moves_the_spawn_point_and_death_keeps_items(scene):
    rig = scene(
        shapes=[zone("key", 2), zone("flag", 4)], rules=[KEY, Rule("flag", checkpoint=True)]
    )
    rig.run(90, x=1)
    rig.player.respawn()
    rig.run(5)
    assert (rig.x, rig.player.items, len(rig.of("checkpoint"))) == (4.5, {"key": 1}, 1)


def test_portals_lead_both_ways_and_never_bounce_back(scene):
    rig = scene(
        shapes=[zone("portal", 3), zone("portal", 20)], rules=[Rule("portal", teleport="portal")]
    )
    rig.until(lambda: rig.of("teleported"), x=1)
    rig.run(30)
    assert rig.x == 20.5
    rig.run(30, x=1)
    rig.until(lambda: len(rig.of("teleported")) == 2, x=-1)
    assert rig.x == 3.5


def test_a_rule_rides_on_its_platform(scene):
    lift = Box(8, 1, 1, 1, name="key", role="zone", route=Route([(-8, 0)], speed=8))
    rig = scene(shapes=[lift], rules=[KEY])
    assert rig.until(lambda: rig.player.items) == near(54, 1)


def test_looking_ahead_commits_nothing(scene):
    text = "P.........\n###..#####"
    rig = scene(
        text, [zone("key", 3.5, 1.5, 1, 4)], rules=[KEY], auto_jump_edges=True, stop_at_edges=True
    )
    rig.until(lambda: rig.x > 3, x=1)
    assert rig.player.items == {}
    rig.run(60, x=1)
    assert rig.player.items == {"key": 1}


def test_one_rule_serves_every_colour_and_references_are_followed():
    def thing(kind, x, **more):
        return LevelObject("", x, 1, width=1, height=4, kind=kind, **more)

    doors = [Box(x - 0.5, 1, 1, 4) for x in (4, 6, 12)]
    objects = [
        thing("Key", 2, properties={"Colour": "red"}),
        thing("Door", 4, properties={"colour": "red"}, shapes=doors[:1], references={"to": 7}),
        thing("Door", 6, properties={"colour": "blue"}, shapes=doors[1:2], id=7),
        thing("Door", 12, properties={"colour": "blue"}, shapes=doors[2:]),
    ]
    rules = [
        Rule("key", gives="@colour", removes="self"),
        Rule("door", spends="@colour", removes=["self", "@to"]),
    ]
    sim, player = flat(rules, doors, objects)
    events = run(sim, player, 200, x=1)
    assert (player.x, sim.world.objects) == (11.125, objects[3:])
    assert [e.object for e in events if e.kind == "removed"] == objects[:3]


def test_only_one_of_two_characters_gets_the_key():
    sim, first = flat([KEY], [zone("key", 0)])
    second = sim.spawn()
    sim.step()
    assert (first.items, second.items) == ({"key": 1}, {})


def test_a_gate_closes_even_if_who_opened_it_is_gone():
    sim, player = flat(
        [Rule("a", removes="gate", lasts=0.1)], [zone("a", 0), Box(5, 1, 1, 1, name="gate")]
    )
    sim.step()
    sim.remove(player)
    sim.advance(0.2)
    assert sim.world.solid_at(5.5, 1.5)


def test_a_shape_that_the_game_adds_has_the_rules_of_its_name():
    sim, player = flat([Rule("coin", gives="coin", removes="self", lasts=1)])
    coin = sim.world.add(zone("coin", 2))
    run(sim, player, 40, x=1)
    assert (player.items, coin in sim.world.shapes) == ({"coin": 1}, False)
    run(sim, player, 60)
    assert (player.items, coin in sim.world.shapes) == ({"coin": 1}, True)


def test_an_item_is_lent_if_the_rule_has_nothing_else_to_undo():
    sim, player = flat([Rule("star", gives="star", lasts=0.5)], [zone("star", 0)])
    run(sim, player, 30)
    assert player.items == {"star": 1}
    run(sim, player, 1)
    assert player.items == {}


def test_a_lent_item_that_was_spent_is_lent_again_but_never_twice():
    sim, player = flat([Rule("star", when="action", gives="star", lasts=5)], [zone("star", 0)])
    for held in (0, 1, 0):
        player.items["star"] = held
        run(sim, player, 1)
        run(sim, player, 1, action=True)
        assert player.items == {"star": 1}


def test_a_rule_removes_a_shape_that_the_game_adds_in_any_letter_case():
    sim, player = flat([Rule("switch", removes="gate")], [zone("switch", 0)])
    gate = sim.world.add(Box(9, 1, 1, 3, name="Gate"))
    run(sim, player, 1)
    assert gate not in sim.world.shapes


@pytest.mark.parametrize(
    ("rules", "comes_back"),
    [
        ([Rule("coin", removes=["self", "coin"], lasts=0.2)], True),
        ([Rule("coin", removes="self", lasts=0.1), Rule("coin", removes="self", lasts=0.2)], True),
        ([Rule("coin", removes="self", lasts=9), Rule("coin", toggles="self", after=0.2)], True),
        ([Rule("coin", removes="self"), Rule("coin", toggles="self", after=0.2)], False),
    ],
)
def test_a_shape_that_the_game_adds_can_be_changed_again_while_it_is_away(rules, comes_back):
    sim = Simulation(Level.from_text(FLAT).replace(rules=rules))
    player, coin = sim.spawn(), sim.world.add(zone("coin", 0))
    sim.step()
    assert coin not in sim.world.shapes
    player.teleport((9, 1))
    sim.advance(0.25)
    assert (coin in sim.world.shapes) == comes_back


def test_a_move_is_locked_until_its_rule_fires():
    glide = Glide()
    sim, player = flat([Rule("cape", unlocks="Glide")], [zone("cape", 3)], moves=[glide])
    before = sim.snapshot()
    run(sim, player, 5, x=1)
    assert (player.moves, player.pose) == ([], "run")
    run(sim, player, 30, x=1)
    assert (player.moves, player.pose) == ([glide], "glide")
    sim.restore(before)
    assert player.moves == []


def test_moves_can_be_changed_and_a_snapshot_brings_them_back():
    sim, player = flat([])
    player.moves.append(glide := Glide())
    run(sim, player, 1)
    saved, checksum = sim.snapshot(), sim.checksum()
    player.moves = []
    run(sim, player, 1)
    assert (player.moves, player.pose) == ([], "idle")
    sim.restore(saved)
    assert (player.moves, sim.checksum()) == ([glide], checksum)
    with pytest.raises(InvalidValueError, match="tick"):
        player.moves.append(3)


def test_items_are_a_plain_dict_that_checks_what_it_is_given():
    _, player = flat([KEY])
    player.items = {"key": 2, "gem": 0}
    player.items["key"] -= 1
    assert json.dumps(player.items) == '{"key": 1}'
    assert type(copy.deepcopy(player.items)) is dict
    with pytest.raises(InvalidValueError, match="count of 'key'"):
        player.items["key"] = -1


def test_a_game_that_has_its_own_items_moves_and_room_keeps_them():
    class Hero(Character):
        def __init__(self):
            self.items = []

    _, hero = flat([], cls=Hero)
    hero.items.append("sword")
    hero.moves, hero.room = 0, "hall"
    hero = copy.deepcopy(hero)
    assert (hero.items, hero.moves, hero.room) == (["sword"], 0, "hall")


def test_a_snapshot_does_not_fit_a_level_with_other_rules():
    with pytest.raises(InvalidValueError, match="another level"):
        flat([KEY])[0].restore(flat([DOOR])[0].snapshot())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"remove": "self"}, "Did you mean 'removes'"),
        ({"when": "tuch"}, "Did you mean 'touch'"),
        ({"feel": {"air_jump": 1}}, "Did you mean 'air_jumps'"),
        ({"feel": Feel()}, "settings that change"),
        ({"needs": {"coin": 0}}, "count of 'coin' in needs"),
        ({"gives": 3}, "gives must be a list of names"),
        ({"teleport": (1, 2)}, "teleport must be a name"),
        ({"lasts": -1}, "lasts must be a number"),
    ],
)
def test_a_bad_rule_is_refused_when_it_is_made(keys, message):
    with pytest.raises(InvalidValueError, match=message):
        Rule("thing", **keys)


def test_random_rules_restore_replay_and_mirror_and_bury_nobody(tmp_path):
    assert sum(play_with_rules(seed, 200, tmp_path) for seed in range(30)) > 30
