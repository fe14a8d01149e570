"""Catch a ledge, hang from it, and climb, jump or let go."""

import pytest
from core.rig import SIDE_VIEWS, near, peak

from surefoot import Box, Ramp, Route

CLIFF = Box(3, 1, 6, 3.5, name="cliff")  # A jump of 2.45 falls short of its top, at 4.5.
HANGING = (2.625, 3.3)


def hanging(scene, shapes=(CLIFF,), **settings):
    rig = scene(shapes=shapes, at=(2, 1), ledge_grab=True, **settings)
    rig.until(lambda: rig.y > 2.6, jump=True)
    rig.until(lambda: rig.player.pose == "hang", x=1, jump=True)
    return rig


def tries(scene, shapes, **controls):
    rig = scene(shapes=shapes, at=(2, 1), ledge_grab=True)
    rig.run(70, **{"x": 1, "jump": True} | controls)
    return len(rig.of("grabbed_ledge"))


def test_it_is_off_by_default(scene):
    rig = scene(shapes=[CLIFF], at=(2, 1))
    assert rig.run(90, x=1, jump=True)[-1] == (2.625, 1, True)


def test_it_hangs_until_it_is_told_otherwise(scene):
    rig = hanging(scene)
    assert set(rig.run(40)) == {(*HANGING, False)}
    assert (rig.player.pose, len(rig.of("grabbed_ledge"))) == ("hang", 1)


@pytest.mark.parametrize("rate", [10, 30, 60, 240])
@pytest.mark.parametrize("controls", [{"x": 1}, {"up": True}], ids=["pushing", "up"])
def test_it_climbs_in_the_same_time_at_any_rate(side_scene, rate, controls):
    rig = hanging(side_scene, rate=rate)
    assert (rig.x, rig.y) == HANGING
    ticks = rig.until(lambda: rig.of("climbed_ledge"), **controls)
    assert ticks / rate == near(0.5 if "x" in controls else 0.3, 1.01 / rate)
    assert rig.run()[-1] == (near(3.075, 1e-4), 4.5, True)


@pytest.mark.parametrize("rate", [10, 20, 60])
def test_no_fall_skips_it(side_scene, rate):
    for height in range(5, 20):
        rig = side_scene(shapes=[CLIFF], at=(2.625, height), rate=rate, ledge_grab=True)
        while rig.y + rig.player.vy / rate - 20 / rate**2 > 4.5:
            rig.run()
        rig.run(rate, x=1)
        assert rig.y == 4.5


def test_it_reaches_as_high_as_its_head(scene):
    assert [tries(scene, [Box(3, 1, 6, tall)]) for tall in (3.94, 3.96)] == [1, 0]


def test_a_jump_from_it_is_a_whole_one(scene):
    rig = hanging(scene)
    rig.run()
    assert peak(rig.run(40, jump=True)) == near(HANGING[1] + 2.45)


@pytest.mark.parametrize("controls", [{"x": -1}, {"down": True}], ids=["away", "down"])
def test_it_lets_go_with_coyote_time(scene, controls):
    rig = hanging(scene)
    saved = rig.sim.snapshot()
    rig.run(2, **controls)
    assert rig.run(40, x=1)[-1] == (2.625, 1, True)
    rig.sim.restore(saved)
    rig.run(2, **controls)
    assert peak(rig.run(40, jump=True)) > 5.5


@pytest.mark.parametrize(
    "shapes",
    [
        [Box(3, 1, 6, 9)],
        [CLIFF, Box(3, 4.5, 6, 4)],
        [CLIFF, Box(3, 5.5, 6, 1)],
        [CLIFF, Box(0, 5.5, 3, 1)],
        [CLIFF, Box(3, 4.5, 1, 0.5, role="hazard")],
        [Box(3, 1, 6, 3.5, role="one_way")],
    ],
    ids=["tall", "seam", "low gap", "ceiling", "spikes", "one-way"],
)
def test_it_takes_only_a_ledge_that_it_could_climb(scene, shapes):
    assert tries(scene, shapes) == 0


def test_down_slips_past(scene):
    assert tries(scene, [CLIFF], down=True) == 0


def test_it_climbs_onto_a_slope(scene):
    rig = hanging(scene, [CLIFF, Ramp(3, 4.5, 3, 2)])
    rig.until(lambda: rig.of("climbed_ledge"), up=True)
    assert rig.run()[-1] == (near(3.075), near(4.8), True)


@pytest.mark.parametrize("offset", [(2, 0), (-1.5, 0), (0, 3), (0, -1), (2, 2), (-1, 2)])
def test_it_rides_a_platform_and_climbs_onto_it(scene, offset):
    platform = Box(3, 4, 4, 0.5, name="lift", route=Route([offset], speed=4, pause=0.5))
    rig = hanging(scene, [platform])
    for _ in range(70):
        rig.run()
        assert rig.y == near(rig.sim.world.position_of("lift")[1] - 0.7, 1e-9)
    assert rig.player.pose == "hang"
    rig.until(lambda: rig.of("climbed_ledge"), up=True)
    rig.run(5)
    assert (rig.player.standing_on, rig.of("crushed")) == (0, [])


def test_a_jump_takes_the_platforms_speed(scene):
    rig = hanging(scene)
    rig.move("cliff", 13, 1, seconds=5)
    rig.run(5)
    rig.run(5, jump=True)
    assert rig.vx == near(2)


def test_a_floor_scrapes_it_off(scene):
    rig = hanging(scene)
    rig.move("cliff", 3, -4, seconds=1)
    assert rig.run(70)[-1] == (2.625, 1, True)


@pytest.mark.parametrize(
    "upset",
    [
        lambda rig: rig.sim.world.remove("cliff"),
        lambda rig: rig.player.teleport(rig.point(20, 3)),
        lambda rig: rig.player.knock_back(rig.vector(-3, 0)),
        lambda rig: setattr(rig.player, "feel", rig.feel.replace(ledge_grab=False)),
    ],
    ids=["removed", "teleported", "knocked", "turned off"],
)
def test_the_game_can_take_it_off(scene, upset):
    rig = hanging(scene)
    upset(rig)
    rig.run(40)
    assert (rig.y, rig.player.pose) == (1, "idle")


def test_it_refills_and_can_be_dashed_from(scene):
    rig = scene(shapes=[CLIFF], at=(1, 4), ledge_grab=True, dash_charges=1)
    rig.run(x=1, dash=True)
    rig.until(lambda: rig.player.pose == "hang", x=1)
    rig.run(15)
    rig.run(3, x=-1, dash=True)
    assert (rig.player.pose, len(rig.of("dashed"))) == ("dash", 2)


def test_it_mirrors_and_restores_exactly():
    platform = Box(3.1, 3.9, 4, 0.7, route=Route([(1.3, 0.9)], speed=1.7, pause=0.4))
    paths = []
    for view in SIDE_VIEWS:
        rig = hanging(view, [platform], width=37, rate=47)
        rig.run(17, x=1)
        saved, path = rig.sim.snapshot(), rig.run(40, x=1)
        rig.sim.restore(saved)
        assert rig.run(40, x=1) == path
        paths.append(path)
    assert paths[0] == paths[1]
    assert any(grounded for _, _, grounded in path)


def test_a_zone_can_grant_it_and_its_wind_does_not_blow_it_off(side_scene):
    wind = (-2 * side_scene.sign, -1)
    gale = Box(0, 0, 9, 9, role="zone", wind=wind, feel={"ledge_grab": True})
    rig = side_scene(shapes=[CLIFF, gale], at=(2.625, 4))
    rig.until(lambda: rig.player.pose == "hang", x=1)
    assert rig.run(60)[-1] == (near(HANGING[0], 0.04), near(HANGING[1], 0.04), False)
    rig.until(lambda: rig.of("climbed_ledge"), up=True)
    assert rig.run(3)[-1][1:] == (4.5, True)
