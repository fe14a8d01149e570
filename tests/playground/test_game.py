"""Respawning, the default rules, the clock and the past, with no window."""

from itertools import pairwise

import pytest

from surefoot import Box, Feel, Level, LevelObject, Replay, Route, Simulation
from surefoot._formats.default_rules import with_default_rules
from surefoot._playground.game import Game


def run(game, ticks, **controls):
    for _ in range(ticks):
        game.step(controls)
    return [event.kind for event in game.take_events()]


def room(*shapes, objects=()):
    level = Level((30, 10), shapes=[Box(0, 0, 30, 1), *shapes], start=(1, 1), objects=objects)
    return with_default_rules(level)


@pytest.mark.parametrize("text", ["P..^.\n#####", "P....\n##..."])
def test_a_hazard_or_a_fall_respawns(text):
    game = Game(Level.from_text(text), Feel())
    while "died" not in run(game, 1, x=1):
        assert game.sim.tick < 200
    assert game.player.position == (0.5, 1, 0)
    assert game.attempt.falls == 1


def test_a_buried_character_respawns():
    game = Game(room(Box(10, 1, 9, 9)), Feel())
    game.player.teleport((14, 4))
    assert run(game, 5).count("died") == 1
    assert game.player.position == (1, 1, 0)


def test_one_that_starts_buried_waits_until_it_is_freed():
    game = Game(room(Box(-4, 1, 10, 8, name="door")).replace(start=(1.1234567, 4)), Feel())
    assert run(game, 30, x=1) == ["stuck"]
    game.sim.world.remove("door")
    assert "died" not in run(game, 30, x=1)
    assert game.player.x > 2


def test_a_checkpoint_moves_the_respawn():
    checkpoint = Box(4, 1, 1, 3, role="zone", name="checkpoint")
    game = Game(room(checkpoint, Box(8, 1, 1, 1, role="hazard")), Feel())
    events = run(game, 80, x=1)
    assert events.count("checkpoint") == events.count("died") == 1
    assert game.player.position == (4.5, 1, 0)


def test_a_switch_opens_the_doors_and_rewinding_shuts_them():
    switch = Box(3, 1, 1, 1, role="zone", name="switch")
    game = Game(room(switch, Box(6, 1, 1, 9, name="door")), Feel())
    assert "opened" in run(game, 90, x=1)
    assert game.player.x > 8
    for _ in range(90):
        game.step_back()
    assert game.sim.world.solid_at(6.5, 2)
    assert "opened" in run(game, 90, x=1)


def test_a_head_breaks_a_block_and_a_gem_is_taken_once():
    gem = LevelObject("gem", 1, 3)
    game = Game(room(Box(0.5, 4, 1, 1, name="breakable"), objects=[gem]), Feel())
    events = run(game, 50, jump=True) + run(game, 1) + run(game, 50, jump=True)
    assert (events.count("broke"), events.count("got_item")) == (1, 1)


@pytest.mark.parametrize("frame_rate", [30, 60, 144, 240, 59.94])
def test_any_frame_rate_runs_the_same_ticks(frame_rate):
    script = [{"x": 1, "jump": tick % 50 < 20} for tick in range(200)]
    smooth, stepped = (Game(room(), Feel(), script=script) for _ in range(2))
    drawn = []
    while not smooth.over:
        smooth.advance(1 / frame_rate)
        drawn.append(smooth.feet[0])
    run(stepped, 200)
    assert smooth.sim.checksum() == stepped.sim.checksum()
    cruising = drawn[len(drawn) // 2 : -3]
    strides = [after - before for before, after in pairwise(cruising)]
    assert strides == pytest.approx([6 / frame_rate] * len(strides), abs=1e-3)


def test_the_forecast_is_the_jump_and_changes_nothing():
    game = Game(room(Box(4, 2, 3, 0.5, route=Route([(2, 0)]))), Feel())
    run(game, 10, x=1)
    before = game.sim.checksum()
    forecast = game.forecast()
    assert game.sim.checksum() == before
    run(game, len(forecast) - 1, x=1, jump=True)
    assert [record.position for record in game.recent(len(forecast))] == forecast
    assert game.player.grounded


def test_rewinding_keeps_the_feel_that_was_tuned_since():
    game = Game(room(), Feel())
    run(game, 20, x=1)
    game.feel = Feel(jump_height=5)
    for _ in range(30):
        game.step_back()
    assert (game.sim.tick, game.player.x, game.player.feel.jump_height) == (0, 1, 5)


def test_a_run_with_a_rewind_replays_in_a_bare_simulation():
    game = Game(room(Box(6, 1, 2, 1, route=Route([(3, 0)]))), Feel())
    run(game, 60, x=-1)
    for _ in range(55):
        game.step_back()
    run(game, 30, x=0.7)
    run(game, 90, x=1, jump=True)
    game.as_replay().save("run.replay")

    replay = Replay.load("run.replay")
    sim = Simulation(replay.level)
    player = sim.spawn(replay.feel, replay.start)
    for controls in replay.inputs:
        player.control(**controls)
        sim.step()
    assert sim.checksum() == game.sim.checksum()
