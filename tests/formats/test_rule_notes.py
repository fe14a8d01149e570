"""A rule that cannot do what it says gets a note, in `info` and with any verdict."""

import json

import pytest
from formats.builders import FIXTURES, notes, object_layer, sized, tile_layer, tiled, write
from typer.testing import CliRunner

from surefoot import Box, Level, LevelObject, Rule, save_level
from surefoot._cli.main import app
from surefoot.check import check_level

LEVEL = Level.from_text("P.......G\n#########", shapes=[Box(1, 5, 1, 1, name="gate")]).replace(
    objects=[
        LevelObject("key", 1.5, 1, properties={"colour": "red"}),
        LevelObject("door", 3.5, 1, properties={"opens": "gaet"}, references={"twin": "far"}),
        LevelObject("portal", 2, 9),
        LevelObject("portal", 6, 9),
    ]
)
KEY = Rule("key", gives="key")


@pytest.mark.parametrize(
    ("rule", "note"),
    [
        (
            Rule("gate", spends="Key"),
            "needs 'Key', which nothing here gives (the nearest name is 'key')",
        ),
        (Rule("key", needs="@colour", refill=True), "needs 'red', which nothing here gives"),
        (Rule("key", gives="@color"), "property 'color' is not set (the nearest name is 'colour')"),
        (Rule("kye", gives="a"), "on 'kye' matches nothing (the nearest name is 'key')"),
        (Rule("key", removes="gates"), "removes 'gates', which matches nothing (the nearest"),
        (Rule("key", teleport="moon"), "teleports to 'moon', which matches nothing"),
        (Rule("portal", adds="@target"), "adds nothing from portal (2), where the property"),
        (Rule("door", toggles="@opens"), "nothing is called 'gaet' (the nearest name is 'gate')"),
        (Rule("door", teleport="@twin"), "refers to an object that is not in this level"),
        (Rule("gate", teleport="gate"), "teleports lead in a loop ('gate')"),
        (Rule("gate", teleport="portal"), "teleports to 'portal', which is several things"),
        (Rule("key", unlocks="dash"), "does not look like the class name of a move"),
        (Rule("gate", needs="key"), "has no effect"),
        (Rule("door", removes="self"), "never stop a player. Make them solid: door (1)"),
    ],
)
def test_each_fault_gets_one_note(rule, note):
    (said,) = notes(LEVEL.replace(rules=[KEY, rule])).splitlines()
    assert note in said


def test_sound_rules_get_none():
    rules = [
        KEY,
        Rule("GATE", spends="key", removes="Self"),
        Rule("portal", when="action", teleport="portal"),
        Rule("door", teleport="key", unlocks="Glide"),
    ]
    assert notes(LEVEL.replace(rules=rules)) == ""


@pytest.mark.parametrize(
    ("rules", "is_short"),
    [
        ([Rule("portal", gives={"coin": 2}, removes="self")], True),
        ([Rule("portal", gives={"coin": 3}, removes="self")], False),
        ([Rule("portal", gives="coin")], False),
        ([Rule("portal", gives="coin", removes="self", lasts=2)], False),
        ([Rule("portal", gives="coin", removes="self"), Rule("key", adds="portal")], False),
    ],
)
def test_a_rule_that_needs_more_than_the_level_gives(rules, is_short):
    said = notes(LEVEL.replace(rules=[Rule("gate", needs={"coin": 5}, removes="self"), *rules]))
    assert said == "the rule on 'gate' needs 5 of 'coin', and the level gives only 4" * is_short


def test_a_two_way_portal_is_only_an_aside(tmp_path):
    level = LEVEL.replace(rules=[Rule("portal", teleport="portal")])
    save_level(level, tmp_path / "a.toml")
    assert notes(level) == ""
    assert "teleports lead in a loop ('portal')" in info(tmp_path / "a.toml")


@pytest.mark.parametrize(("name", "is_doubted"), [("Exit sign", False), ("sign door", True)])
def test_a_sign_needs_no_role(name, is_doubted):
    report = check_level(LEVEL.replace(objects=[LevelObject(name, 3.5, 1)]), quick=True)
    assert ("no role" in str(report.notes)) == is_doubted


def test_notes_reach_the_report_and_a_rule_explains_its_object():
    report = check_level(LEVEL.replace(rules=[Rule("door", needs="pass", refill=True)]), quick=True)
    assert "needs 'pass'" in str(report.notes)
    assert "the route crosses" not in str(report.notes)


def test_what_a_rule_opens_and_never_blocked_is_named(load):
    names = "start", "card", "lever", "laser", "lock", "goal"
    things = object_layer("a", *(sized(name, x, 0, 1, 2) for x, name in enumerate(names)))
    rules = [
        Rule("card", gives="card", removes="self"),
        Rule("lever", when="action", removes="laser"),
        Rule("lock", spends="card", removes="self"),
    ]
    level = load(tiled(tile_layer("Ground", ["000000", "000000", "111111"]), things), rules=rules)
    (note,) = (each for each in check_level(level, quick=True).notes if "crosses" in each)
    assert [name for name in names if repr(name) in note] == ["laser", "lock"]


def test_a_rule_on_tiles_that_came_too_late(load):
    level = load(tiled(tile_layer("Ground", ["12"]), tiles=[{"id": 1, "type": "plank"}]))
    assert "load_level(rules=)" in notes(level.replace(rules=[Rule("plank", removes="self")]))


def info(*arguments):
    return CliRunner().invoke(app, ["info", *map(str, arguments)], env={"COLUMNS": "200"}).stdout


def test_info_lists_rules_and_rooms():
    path = FIXTURES / "format2" / "level.toml"
    facts = json.loads(info(path, "--json"))
    assert [each["matched"] for each in facts["rules"]] == [{}, {"door": 1}, {"switch": 1}, {}, {}]
    assert facts["rules"][0]["rule"] == {"on": "key", "gives": "@colour", "removes": "self"}
    assert facts["rooms"] == [{"name": "Hall", "at": [0, 0], "size": [7, 2]}]
    text = " ".join(info(path).split())
    assert 'key gives = "@colour", removes = "self" nothing' in text
    assert "Hall 0, 0 7 x 2" in text
    assert "Note: the rule on 'key' matches nothing." in text


def test_a_projects_rule_that_matches_nothing_is_only_an_aside(load, tmp_path):
    write(tmp_path / "surefoot.toml", "[[rules]]\non = '[red]key'\nremoves = 'gate'")
    assert notes(load("P\n#")) == ""
    assert "rules on '[red]key' match nothing in this level" in info(tmp_path / "level.dat")
