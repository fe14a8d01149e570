"""The levels that come with Surefoot."""

import pytest

from surefoot import COMPILED, Simulation
from surefoot._playground.demo import WORLDS, bundled_run, load_world
from surefoot._playground.game import Game
from surefoot.check import check_level

pytestmark = pytest.mark.parametrize("world", WORLDS)
REMAKE = "remake the runs with: python scripts/make_media.py --runs"


def test_the_bundled_run_finishes_the_level_in_a_bare_simulation(world):
    run, loaded = bundled_run(world), load_world(world)
    assert (run.level, run.feel) == (loaded.level, loaded.feel), REMAKE
    sim = Simulation(run.level)
    player = sim.spawn(run.feel, run.start)
    seen = set()
    for controls in run.inputs:
        player.control(**controls)
        sim.step()
        seen |= {player.pose, *(event.jump or event.kind for event in player.events)}
    assert {"reached_goal", "ground", "air", "dashed", "bounced", "crouch"} <= seen, REMAKE
    assert {"spent_item", "added", "swim" if world == "side" else "teleported"} <= seen, REMAKE
    assert player.room == run.level.rooms[1]
    assert not seen & {"hit_hazard", "fell_out", "crushed"}, REMAKE


def test_auto_jump_alone_gets_past_its_sign(world):
    loaded = load_world(world)
    start, script, end = {
        "side": ((176, 15), [{"x": 1}] * 130, (193, 17, 0)),
        "height": ((19, 5, 6), [{"z": 1}] * 180, (19, 5, 23.5)),
    }[world]
    feel = loaded.feel.replace(manual_jump=False, auto_jump_ledges=True, auto_jump_edges=True)
    game = Game(loaded.level, feel, start, script=script)
    game.advance(3)
    assert game.player.position == pytest.approx(end, abs=1)


def test_the_lever_opens_the_gate(world):
    loaded = load_world(world)
    lever, door, inwards = {
        "side": ((48.5, 11), (54, 6), {"x": 1}),
        "height": ((23, 3, 12), (27, 0, 14.5), {"z": -1}),
    }[world]
    for pulled, gems in ((False, 0), (True, 2)):
        game = Game(loaded.level, loaded.feel, lever if pulled else door)
        game.step({})
        game.player.teleport(door)
        game.advance(1, lambda: inwards)
        assert game.player.items.get("gem", 0) == gems


def test_the_goal_needs_the_key_and_the_gap_needs_the_star(world):
    run = bundled_run(world)
    for missing in ("key", "star"):
        level = run.level.replace(objects=[o for o in run.level.objects if o.name != missing])
        sim = Simulation(level)
        player, kinds = sim.spawn(run.feel, run.start), set()
        for controls in run.inputs:
            player.control(**controls)
            sim.step()
            kinds |= {event.kind for event in player.events}
        assert "reached_goal" not in kinds
        assert ("refused" if missing == "key" else "fell_out") in kinds


@pytest.mark.skipif(not COMPILED, reason="takes minutes uncompiled")
def test_the_checker_passes_it_with_no_trap_and_no_tight_jump(world):
    loaded = load_world(world)
    report = check_level(loaded.level, loaded.feel, min_window=0.1)
    assert report.ok, str(report)
    assert not report.unreached, str(report)
