"""What release 1 saved opens whole, and plays on as it did. The figures are release 1's."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from surefoot import Feel, FileError, Hit, Replay, Simulation, load_level, save_level
from surefoot._formats.source import source_of

SAVED = Path(__file__).with_name("fixtures")
PATHS = json.loads((SAVED / "paths.json").read_text())
both_worlds = pytest.mark.parametrize("name", ["side", "top"])


def unpickle(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def every_50th_position(sim, player, inputs):
    path = []
    for controls in inputs:
        player.control(**controls)
        sim.step()
        if sim.tick % 50 == 0:
            path.append(list(player.position))
    return path


@both_worlds
def test_the_files_agree_with_each_other(name):
    replay = Replay.load(SAVED / f"{name}.replay")
    assert replay.level.replace(name=name) == load_level(SAVED / f"{name}.toml").replace(name=name)
    assert replay.feel == Feel.load(SAVED / f"{name}.feel.toml") != Feel()
    assert len(replay.inputs) == 600


@both_worlds
def test_a_replay_takes_the_same_path(name):
    replay = Replay.load(SAVED / f"{name}.replay")
    sim = Simulation(replay.level, replay.tick_rate)
    player = sim.spawn(replay.feel, replay.start)
    assert every_50th_position(sim, player, replay.inputs) == PATHS[name]["every_50_ticks"]


@both_worlds
def test_a_pickled_game_has_the_future_of_one_played_today(name):
    game, replay = unpickle(name), Replay.load(SAVED / f"{name}.replay")
    today = Simulation(replay.level, replay.tick_rate)
    every_50th_position(today, today.spawn(replay.feel, replay.start), replay.inputs[:300])
    if name == "side":
        today.world.remove("door")
        today.world.set_tile(23, 4, "solid")
    else:
        today.world.set_height(9, 7, 3)

    sim = game["sim"]
    (player,) = sim.characters
    assert (sim.tick, player.coins, player.feel, game["feel"]) == (300, 7, *[replay.feel] * 2)
    assert game["level"].shapes == replay.level.shapes
    assert list(player.position) == PATHS[name]["every_50_ticks"][5]
    path, expected = (
        every_50th_position(each, each.characters[0], replay.inputs[300:]) for each in (sim, today)
    )
    assert path == expected
    assert sim.checksum() == today.checksum()


@both_worlds
def test_a_pickled_game_can_be_saved_again(name):
    sim = unpickle(name)["sim"]
    again = pickle.loads(pickle.dumps(sim))
    assert (again.checksum(), again.characters[0].coins) == (sim.checksum(), 7)


def test_an_old_snapshot_fits_its_level_read_again():
    sim = Simulation(Replay.load(SAVED / "side.replay").level)
    sim.restore(unpickle("side")["sim"].snapshot())
    assert list(sim.characters[0].position) == PATHS["side"]["every_50_ticks"][5]


def test_every_kind_of_edit_is_kept():
    game = unpickle("edited")
    sim = game["sim"]
    swimmer, rider, shut_in = sim.characters
    assert game["gone"].position == (1, 1, 0)
    for _ in range(30):
        sim.step()
        assert not swimmer.events
    assert rider.position == pytest.approx((16 + 1 / 3, 3 + 1 / 6, 0))
    assert (shut_in.x, swimmer.zones) == (24.875, {"water"})
    assert sim.world.position_of("cellar") == (0, -5, 0)
    assert sim.world.add(sim.world.shapes[0]) == 6

    sim.restore(game["snapshot"])
    assert (sim.tick, len(sim.characters), len(sim.world.shapes)) == (20, 4, 5)
    assert not sim.world.roles_at(20, 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot unpickle the POSIX paths in it")
def test_levels_from_editors_keep_what_their_readers_knew(tmp_path):
    levels = unpickle("editors")
    assert [level.is_height_map for level in levels.values()] == [False, False, True]
    for name, level in levels.items():
        assert source_of(level).files[0].name == name
        save_level(level, tmp_path / "again.toml")
        assert load_level(tmp_path / "again.toml").shapes == level.shapes
        assert Simulation(level).spawn().position


@pytest.mark.parametrize("name", ["side", "values"])
def test_a_pickle_opens_before_surefoot_is_imported(name):
    code = "import pickle, sys; print(*sorted(pickle.load(sys.stdin.buffer)))"
    saved = (SAVED / f"{name}.pickle").read_bytes()
    keys = subprocess.check_output([sys.executable, "-c", code], input=saved)
    assert keys.decode().split() == sorted(unpickle(name))


def test_a_jumper_remembers_its_jumps():
    jumper = unpickle("values")["jumper"]
    assert jumper.air_jumps_left == 1
    assert [jumper.update(1 / 60, held) for held in (0, 1, 0, 1)] == [None, "air", None, None]


def test_the_values_that_a_game_may_hold():
    held = unpickle("values")
    assert [event.kind for event in held["events"]] == ["jumped", "left_ground"]
    assert held["hit"] == Hit(1, (0.5, 1), (0, 1), None, (0, 0))
    assert held["ledge"].declined == "no_ledge"
    assert held["replay"].inputs == ({"x": 1},) * 3
    assert isinstance(held["error"], FileError)
    report = held["report"]
    assert (report.passable, report.jumps[0].window_ms) == (True, 500)
    assert (report.traps[0].position, report.unreached[0].name) == ((2.5, 1, 0), "gem")
    assert "gem" in str(report)


def test_a_pygame_game_plays_on():
    pygame = pytest.importorskip("pygame")
    held = unpickle("pygame")
    assert held["body"].rect == (17, 8, 12, 24)
    held["game"].advance(0.1)
    assert held["body"].rect == (26, 8, 12, 24)
    held["from_rects"].advance(0.25)
    held["from_rects"].advance(0.25)
    assert held["other"].rect == (14, 40, 12, 24)
    held["game"].draw(pygame.Surface((160, 48)))
    assert type(held["controls"]).__name__ == "Controls"
