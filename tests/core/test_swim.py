"""Float, swim, dive and leap out."""

from dataclasses import replace

import pytest
from core.rig import VIEWS, near, peak

from surefoot import Box, Route

POOL = Box(0, 1, 20, 8, role="zone", name="Water")
BANK = Box(20, 1, 9, 9)
AFLOAT = 9 - 0.65 * 1.5


def swimmer(scene, at=(10, 4), shapes=(POOL, BANK), **settings):
    return scene(shapes=shapes, at=at, **{"swim_speed": 4} | settings)


def test_it_needs_both_the_setting_and_water(scene):
    mist = replace(POOL, name="mist")
    for rig in swimmer(scene, swim_speed=0), swimmer(scene, shapes=[mist]):
        assert rig.run(40)[-1] == (10, 1, True)


@pytest.mark.parametrize("rate", [15, 60, 240])
def test_a_dive_is_as_deep_at_any_rate_and_ends_afloat(side_scene, rate):
    rig = swimmer(side_scene, at=(10, 12), rate=rate)
    path = rig.run(4 * rate)
    assert min(y for _, y, _ in path) == near(6.2, 0.05 + 12 / rate)
    assert (rig.y, rig.player.pose) == (near(AFLOAT), "float")
    assert len(rig.of("started_swimming")) == 1


def test_it_swims_each_way_at_its_speed(scene):
    rig = swimmer(scene, swim_buoyancy=0)
    rig.run(70, x=1)
    assert (rig.vx, rig.y, rig.player.pose) == (4, 4, "swim")
    rig.run(50, x=-1, up=True)
    assert (rig.vx, rig.player.vy) == (near(-2.83, 0.05), near(2.83, 0.05))
    assert rig.run(130, down=True)[-1][1:] == (1, True)


@pytest.mark.parametrize("speed", [4, 30])
def test_swimming_up_stops_at_the_surface(scene, speed):
    rig = swimmer(scene, at=(10, 6), swim_speed=speed)
    assert peak(rig.run(100, up=True)) == near(AFLOAT)


def test_jump_is_a_stroke_below_and_a_leap_at_the_surface(scene):
    rig = swimmer(scene, at=(19, 6.5), air_jumps=1)
    rig.run(jump=True)
    assert rig.player.vy > 6
    rig.run(80, x=1)
    assert (rig.jumps, rig.of("missed_jump")) == ([], [])
    assert len(rig.of("stroked")) == 1
    assert peak(rig.run(40, x=1, jump=True)) == near(AFLOAT + 2.45)
    assert (rig.y, rig.player.grounded) == (10, True)


def test_auto_jump_leaves_by_a_low_bank_only(scene):
    for tall, leaps in (9, 1), (12, 0):
        shapes = POOL, replace(BANK, height=tall)
        rig = swimmer(scene, (19, 8), shapes, auto_jump_ledges=True, manual_jump=False)
        rig.run(70, x=1)
        assert (len(rig.jumps), rig.y == 10) == (leaps, bool(leaps))


@pytest.mark.parametrize(
    ("bank", "why"),
    [
        ([replace(BANK, auto_jump=False)], "refused"),
        ([BANK, Box(20, 10, 9, 0.5, role="hazard")], "no_landing"),
    ],
)
def test_auto_jump_never_leaps_at_a_fence_or_into_spikes(bank, why):
    rig = swimmer(VIEWS[0], (19, 8), [POOL, *bank], auto_jump_ledges=True)
    rig.run(25, x=1)
    assert (rig.jumps, rig.player.auto_jump_declined) == ([], why)


def test_shallow_water_is_waded(scene):
    rig = swimmer(scene, (2, 1), [replace(POOL, height=0.7)])
    rig.run(10, x=1)
    assert (rig.vx, rig.player.pose) == (6, "run")


def test_it_rises_through_stacked_water_and_with_a_tide(scene):
    layers = [replace(POOL, y=y, height=1) for y in range(1, 9)]
    assert swimmer(scene, shapes=layers).run(100, up=True) == swimmer(scene).run(100, up=True)
    tide = replace(POOL, route=Route([(0, 1)], speed=1, pause=0.1))
    rig = swimmer(scene, (10, AFLOAT), [tide])
    assert peak(rig.run(100)) == near(AFLOAT + 0.9, 0.1)


def test_a_ladder_leads_out(scene):
    rig = swimmer(scene, shapes=[POOL, Box(9.5, 1, 1, 9, role="ladder")])
    assert rig.run(110, up=True)[-1] == (10, 10, True)


def test_every_view_swims_alike_and_restores():
    paths = []
    for view in VIEWS:
        rig = swimmer(view, at=(10.3, 11), rate=47)
        rig.run(25, x=0.7)
        saved, path = rig.sim.snapshot(), rig.run(40, x=-0.9, jump=True)
        rig.sim.restore(saved)
        assert rig.run(40, x=-0.9, jump=True) == path
        paths.append(path)
    assert all(path == paths[0] for path in paths)


def test_a_zones_feel_makes_a_swimmer_who_leaps_out_of_it(scene):
    pond = replace(POOL, name="pond", feel={"swim_speed": 4})
    rig = swimmer(scene, (19, 10), [pond, BANK], swim_speed=0)
    rig.run(150, x=1)
    assert (rig.y, len(rig.of("started_swimming"))) == (near(AFLOAT), 1)
    assert peak(rig.run(45, x=1, jump=True)) == near(AFLOAT + 2.45)
    assert (rig.y, rig.player.pose) == (10, "run")


def test_stop_at_edges_lets_only_a_swimmer_into_a_bottomless_lake(scene):
    lake = Box(3, -5, 9, 5.8, role="zone", name="water")
    for speed, pose in (4, "swim"), (0, "idle"):
        rig = scene("P...........\n###.........", [lake], swim_speed=speed, stop_at_edges=True)
        rig.run(70, x=1)
        assert rig.player.pose == pose
