"""Wind, and settings that change inside a zone."""

import pytest
from core.rig import near, peak

from surefoot import Box, InvalidValueError, Level, Simulation


def air(x=0, width=40, height=30, **effects):
    return Box(x, 1, width, height, role="zone", **effects)


def test_wind_is_added_to_its_own_speed(scene):
    rig = scene(shapes=[air(wind=(3, 0))], at=(20, 1))
    rig.run(1)
    for steering, speed in ((0, 3), (1, 9), (-1, -3)):
        x = rig.x
        rig.run(60, x=steering)
        assert rig.x - x == near(speed)


def test_wind_stops_at_the_zones_edge(scene):
    rig = scene(shapes=[air(width=5, wind=(3, 0))])
    rig.run(200)
    assert rig.x == near(5.45, 0.08)


def test_it_can_walk_away_from_a_wall_that_the_wind_holds_it_against(scene):
    rig = scene(shapes=[air(wind=(4, 0)), Box(9, 1, 1, 5)], at=(8, 1), acceleration=40)
    rig.run(30)
    rig.run(60, x=-1)
    assert rig.x < 7.5


@pytest.mark.parametrize("name", ["", "gale"])
def test_winds_add_up_unless_their_shapes_are_one_zone(scene, name):
    rig = scene(shapes=[air(wind=(2, 0), name=name), air(wind=(2, 0), name=name)])
    rig.run(61)
    assert rig.x - 0.5 == near(2 if name else 4)


def test_an_updraught_lifts_and_holds_it_quietly_under_a_roof(scene):
    draught = air(wind=(0, 6, 0), feel={"max_fall_speed": 2})
    rig = scene(shapes=[draught, Box(0, 8, 9, 1)])
    rig.run(200)
    assert (rig.y, len(rig.of("hit_ceiling"))) == (6.5, 1)


def test_a_breeze_from_below_leaves_it_standing(scene):
    rig = scene(shapes=[air(wind=(0, 2, 0))])
    rig.run(60)
    assert not rig.of("left_ground")


def test_a_zones_feel_holds_inside_it_and_is_not_the_characters_own(scene):
    rig = scene(shapes=[air(width=5, feel={"jump_height": 5, "dash_charges": 1})])
    rig.run(1)
    assert peak(rig.run(60, jump=True)) == near(6)
    assert rig.player.feel == rig.feel
    rig.run(90, x=1, dash=True)
    assert len(rig.of("dashed")) == 1
    assert peak(rig.run(60, jump=True)) == near(3.45)


def test_the_effects_go_with_the_zone_and_with_a_respawn():
    water = air(2, name="water", wind=(1, 0), feel={"run_speed": 1})
    sim = Simulation(Level.from_text("P.........\n##########", shapes=[water]))
    player = sim.spawn()
    player.control(x=1)
    for leave in (player.respawn, lambda: sim.world.remove("water")):
        for _ in range(40):
            sim.step()
        assert player.vx == 1
        leave()
        sim.advance(0.15)
        assert player.vx == 6


def test_only_a_zone_has_effects():
    with pytest.raises(InvalidValueError, match='role="zone"'):
        Box(0, 0, 1, 1, wind=(1, 0))


def test_air_jumps_left_counts_those_of_a_zone():
    cloud = Box(0, 1, 2, 2, role="zone", feel={"air_jumps": 3})
    sim = Simulation(Level.from_text("P.\n##", shapes=[cloud]))
    player = sim.spawn()
    sim.step()
    assert (player.air_jumps_left, player.feel.air_jumps) == (3, 0)
