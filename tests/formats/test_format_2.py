"""Format 2 adds rules, rooms, wind, feel and what objects know. Never write its fixtures again."""

import pickle

import pytest
from formats.builders import FIXTURES, Glide, write

from surefoot import (
    Box,
    Feel,
    FileError,
    Level,
    LevelObject,
    Replay,
    Room,
    Rule,
    Simulation,
    load_level,
    load_progress,
    save_level,
)

SAVED = FIXTURES / "format2"
PLAIN = Level.from_text("P.....G\n#######")
DOOR, GONE = Box(4, 1, 1, 2, name="door"), Box(9, 9, 1, 1)
NEW = {
    "rules": [
        Rule("key", gives="@colour", removes="self"),
        Rule("door", needs={"coin": 10}, spends=["red", "red"], removes=["self", "@twin"]),
        Rule("switch", when="action", adds="bridge", toggles="lamp", after=0.25, lasts=3),
        Rule("boots", feel={"air_jumps": 1, "wall_jump": True}, unlocks="Glide", refill=True),
        Rule("portal", teleport="@target", checkpoint=True),
    ],
    "rooms": [Room("Hall", (0, 0, 0, 7, 2, 0), {"music": "calm", "boss": None})],
    "shapes": [
        DOOR,
        Box(1, 1, 2, 1, role="zone", name="water", wind=(3, 0), feel={"run_speed": 2}),
    ],
    "objects": [
        LevelObject("door", 4.5, 1, id="7", shapes=[DOOR, GONE]),
        LevelObject("switch", 2, 1, id="a-1", references={"target": ["7", "elsewhere"]}),
    ],
}
EVERYTHING = PLAIN.replace(**NEW)


def test_a_saved_level_and_replay_open():
    level = load_level(SAVED / "level.toml")
    assert level == EVERYTHING
    assert level.objects[0].shapes[0] is level.shapes[0]
    assert Replay.load(SAVED / "run.replay").level == EVERYTHING


def played_on(sim, player, inputs):
    """Returns what rules and rooms did."""
    events = []
    for controls in inputs:
        player.control(**controls)
        sim.step()
        events += [(e.kind, e.name) for e in player.events if e.name and "zone" not in e.kind]
    return events


def test_a_saved_replay_with_moves_and_progress_plays_the_same():
    replay = Replay.load(SAVED / "moves.replay")
    assert (replay.moves, replay.feel.swim_speed) == (("Glide",), 4)
    sim = Simulation(replay.level, replay.tick_rate)
    player = sim.spawn(replay.feel, replay.start, moves=[Glide()])
    assert load_progress(player, replay.progress) == []
    assert (player.items, len(player.moves)) == ({"red": 1}, 1)
    assert ("removed", "door") in played_on(sim, player, replay.inputs)
    assert player.position == pytest.approx((16.947, 2.438, 0.0), abs=1e-3)


def test_a_game_pickled_with_rules_under_way_plays_on():
    """It has a boost, a thing that is to come back and a change that is yet to be made."""
    sim, player, snapshot = pickle.loads((SAVED / "game.pickle").read_bytes())
    for _ in range(2):
        assert (player.items, player.feel.run_speed, len(player.moves)) == ({"red": 1}, 8, 1)
        assert (player.room.name, player.spawn_point) == ("Hall", (4, 1, 0))
        assert played_on(sim, player, [{"x": 1}] * 120) == [
            ("added", "bridge"),
            ("hit_wall", "door"),
            ("triggered", "door"),
            ("spent_item", "red"),
            ("removed", "door"),
            ("added", "star"),
            ("entered_room", "Yard"),
        ]
        assert (player.feel.run_speed, player.x) == (6, pytest.approx(17.547, abs=1e-3))
        sim.restore(snapshot)


def test_a_chase_pickled_in_mid_plan_goes_on():
    """It has to cross a pit by ferry. The snapshot is from while the graph was still growing."""
    sim, guide, snapshot = pickle.loads((SAVED / "chase.pickle").read_bytes())
    for _ in range(2):
        assert guide.character.x < 14
        for _ in range(600):
            sim.step()
        assert (guide.status, guide.character.x) == ("arrived", pytest.approx(20, abs=0.5))
        sim.restore(snapshot)


@pytest.mark.parametrize("progress", ["3", "'[]'", "'{'"])
def test_a_replays_progress_must_be_a_json_object(tmp_path, progress):
    typed = f"inputs = ''\nprogress = {progress}\n[level]\nmap = '#'"
    with pytest.raises(FileError, match="line 2: progress must be what save_progress gave"):
        Replay.load(write(tmp_path / "a.replay", typed))


@pytest.mark.parametrize("field", [None, *NEW])
def test_only_a_file_that_uses_something_new_has_format_2(tmp_path, field):
    level = PLAIN.replace(**{field: NEW[field]}) if field else PLAIN
    save_level(level, tmp_path / "a.toml")
    Replay(level, Feel(), [{}]).save(tmp_path / "a.replay")
    assert load_level(tmp_path / "a.toml") == Replay.load(tmp_path / "a.replay").level == level
    for name in ("a.toml", "a.replay"):
        assert (tmp_path / name).read_text().startswith(f"format = {2 if field else 1}\n")


def test_format_3_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"line 1: .*format 3.*up to format 2\. Upgrade"):
        load_level(write(tmp_path / "a.toml", "format = 3\nmap = '#'\nnovelty = 1"))


@pytest.mark.parametrize("name", ["a.toml", "surefoot.toml"])
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('on = "a"\nremove = "self"', "line 7: unknown key of a rule 'remove'.*'removes'"),
        ('on = "a"\nwhen = "stnad"', "line 7: .*'stand'"),
        ('on = "a"\nfeel = { air_jump = 1 }', "line 7: unknown setting.*'air_jumps'"),
        ('on = "a"\n[rules.feel]\nwidth = 1\nair_jumps = -1', "line 9: air_jumps"),
        ('on = "a"\nfeel = "floaty"', "line 7: feel must be a table"),
        ('on = "a"\n\nneeds = { coin = 0 }', "line 8: the count of 'coin'"),
        ('on = "a"\nlasts = "3"', "line 7: lasts must be a number"),
        ('gives = "key"', "line 6: a rule must say what it is on"),
        ("on = 5", "line 6: on must be a name"),
    ],
)
def test_a_mistake_in_a_rule_names_its_file_and_line(tmp_path, name, typed, message):
    first = "map = '#'" if name == "a.toml" else "scaling = 1"
    write(tmp_path / name, f'{first}\n[[rules]]\non = "b"\nlasts = 1\n[[rules]]\n{typed}')
    with pytest.raises(FileError, match=f"{name}, {message}"):
        load_level(tmp_path / name if name == "a.toml" else write(tmp_path / "a.txt", "P\n#"))


def test_an_object_with_a_shape_that_is_not_listed(tmp_path):
    typed = "map = '#'\nobjects = [{ name = 'a', at = [0, 0], shapes = [0] }]"
    with pytest.raises(FileError, match="line 2: there is no shape number 0"):
        load_level(write(tmp_path / "a.toml", typed))
