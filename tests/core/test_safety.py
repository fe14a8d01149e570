"""Push-outs, assists and sensors do no harm, and no setting breaks a tick."""

import math
import random

import pytest
from core.random_runs import random_inputs, random_levels, some
from core.rig import near
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import Box, Feel, Level, Polygon, Polyline, Route, Simulation
from surefoot._motion.feel import SETTINGS

seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("thickness", [0, 0.125])
def test_a_door_never_pushes_a_body_through_a_thin_wall(scene, thickness):
    rig = scene(shapes=[Box(5 - thickness, 1, thickness, 8)], at=(5.375, 1))
    door = rig.sim.world.add(rig.shape(Box(5, 1, 2, 3)))
    assert (rig.run()[0][:2], rig.player.stuck) == ((5.375, 1), True)
    rig.sim.world.remove(door)
    assert (rig.run()[0], rig.player.stuck) == ((5.375, 1, True), False)


def test_a_body_that_grows_stays_under_a_thin_ceiling_however_it_is_disturbed(scene):
    rig = scene(shapes=[Box(0, 1.6, 20, 0.05)], at=(5, 1), height=0.5)
    rig.player.feel = rig.feel.replace(height=1.5)
    rig.sim.world.add(rig.shape(Box(4, 1, 0.25, 0.25)))
    rig.run()
    rig.player.feel = rig.feel.replace(height=1.4)
    assert (rig.run()[0][1], rig.player.stuck) == (1, True)
    rig.player.feel = rig.feel
    assert not rig.player.stuck


def test_a_push_out_does_not_squeeze_between_tiles_that_meet_at_a_corner():
    sim = Simulation(Level.from_text(".#.\n#P#\n###"))
    player = sim.spawn(Feel(width=0.5, height=0.5), (1.3, 1.5))
    sim.world.set_tile(1, 1, "solid")
    sim.step()
    assert (player.position, player.stuck) == ((1.3, 1.5, 0), True)


def test_a_push_out_still_leaves_a_corner_or_a_polygon(side_scene):
    rig = side_scene("....#\n....#\nP...#\n#####", at=(3.575, 0.9), height=1.05)
    rig.player.feel = rig.feel.replace(width=1.05)
    rig.player.teleport(rig.point(3.575, 0.9))
    assert (rig.x, rig.y) == (3.475, 1)
    rig = side_scene(shapes=[Polygon([(2, 1), (9, 1), (9, 4), (2, 4)])], at=(2.5, 2))
    assert (rig.x, rig.y) == (1.625, 2)


def test_a_push_out_takes_the_way_without_spikes(scene):
    rig = scene(shapes=[Box(3, 1, 1.5, 1, role="hazard")], at=(5, 1))
    rig.sim.world.add(rig.shape(Box(5, 1, 0.25, 5)))
    assert (rig.run()[0][0], rig.of("hit_hazard")) == (5.625, [])


@settings(max_examples=60)
@given(seeds)
def test_no_edit_or_growth_gets_a_body_out_of_a_cage(seed):
    rng = random.Random(seed)
    cage = Polyline([(4, 2), (7, 2.5), (7, 5), (5, 6), (4, 5), (4, 2)])
    sim = Simulation(Level((12, 9), shapes=[cage]))
    player = sim.spawn(Feel(width=0.2, height=0.2), (5.5, 3))
    for controls in random_inputs(rng, 150):
        if rng.random() < 0.1:
            player.feel = Feel(width=some(rng, 0.1, 2.5), height=some(rng, 0.1, 3))
        elif rng.random() < 0.1:
            sim.world.add(Box(*[some(rng, *span) for span in [(3, 7), (1, 5), (0, 2), (0, 2)]]))
        elif len(sim.world.shapes) > 1 and rng.random() < 0.15:
            sim.world.remove(max(sim.world.shapes))
        player.control(**controls)
        sim.step()
        assert (4 < player.x < 7, 2 <= player.y < 6) == (True, True)


@pytest.mark.parametrize(
    "spikes", [Box(3, 2.6, 1.4, 3), Box(4.6, 4.5, 0.4, 0.4), Box(3, 1, 1.4, 0.2)], ids=str
)
def test_corner_correction_does_not_lead_into_a_hazard(scene, spikes):
    shapes = [Box(5, 4, 3, 1), Box(spikes.x, spikes.y, spikes.width, spikes.height, role="hazard")]
    rig = scene(shapes=shapes, at=(4.9, 1), corner_correction=0.4)
    rig.run(40, jump=True)
    assert (rig.x, len(rig.of("hit_ceiling")), rig.of("hit_hazard")) == (4.9, 1, [])


@pytest.mark.parametrize("role", ["solid", "one_way"])
@pytest.mark.parametrize("spikes", [(5, 1.25, 2, 0.5), (2, 2.6, 9, 1)], ids=["on it", "overhead"])
def test_a_step_up_does_not_lift_a_body_into_a_hazard(scene, role, spikes):
    rig = scene(shapes=[Box(5, 1, 2, 0.25, role=role), Box(*spikes, role="hazard")], at=(4, 1))
    path = rig.run(15, x=1)
    assert {y for _, y, _ in path} == {1} or (role, spikes[0]) == ("one_way", 5)
    assert bool(rig.of("hit_hazard")) == ((role, spikes[0]) == ("one_way", 5))  # It walks into it.


def test_a_step_down_does_not_pull_a_body_into_a_hazard(scene):
    shapes = [Box(0, 1, 5, 0.25), Box(5, 1, 0.25, 0.05, role="hazard")]
    rig = scene(shapes=shapes, at=(4, 1.25), run_speed=9)
    assert (rig.run(30, x=1)[-1][1], rig.of("hit_hazard")) == (1, [])


def test_a_jump_off_an_edge_is_not_made_into_spikes_that_the_fall_misses(scene):
    shapes = [Box(0, 1, 4, 2), Box(4, 5.5, 4, 1, role="hazard")]
    rig = scene(shapes=shapes, at=(2, 3), auto_jump_edges=True)
    assert (rig.run(60, x=1)[-1][1], rig.jumps, rig.of("hit_hazard")) == (1, [], [])


@pytest.mark.parametrize("route", [None, Route([(20, 0)], speed=6)], ids=["still", "moving"])
def test_lining_up_with_a_ladder_stops_short_of_a_hazard(scene, route):
    shapes = [
        Box(5, 1, 1, 9, role="ladder", route=route),
        Box(5.5, 1, 0.5, 9, role="hazard", route=route),
    ]
    rig = scene(shapes=shapes, at=(4.8, 1))
    rig.run(30, up=True)
    assert (rig.y, rig.of("hit_hazard")) == (near(3), [])


@pytest.mark.parametrize("offset", [(20, 0), (0, 20), (15, 15)], ids=str)
@pytest.mark.parametrize("speed", [4, 50])
def test_spikes_that_ride_along_never_hit_a_rider(scene, offset, speed):
    route = Route([offset], speed=speed)
    spikes = [Box(7, 3.5, 1, 0.5, role="hazard"), Box(4, 5.01, 4, 1, role="hazard")]
    shapes = [Box(s.x, s.y, s.width, s.height, role=s.role, route=route) for s in spikes]
    rig = scene(shapes=[Box(4, 3, 4, 0.5, route=route), *shapes], at=(6.615, 3.5))
    rig.run(120)
    assert not rig.of("hit_hazard")
    rig.run(2, x=1)
    assert rig.of("hit_hazard")


@pytest.mark.parametrize("speed", [6, 60])
@pytest.mark.parametrize("saw_x", [1.6, 3.4], ids=["behind", "ahead"])
def test_a_saw_that_keeps_pace_never_hits_a_runner(scene, speed, saw_x):
    saw = Box(saw_x, 1, 1, 1, role="hazard", route=Route([(30, 0)], speed))
    rig = scene(shapes=[saw], at=(3, 1), run_speed=speed)
    rig.run(20, x=1)
    assert not rig.of("hit_hazard")


def test_a_fast_saw_hits_what_is_on_its_line_and_nothing_beside_it(scene):
    saw = Box(1, 1, 0.1, 0.1, role="hazard", route=Route([(12, 12)], speed=1000))
    for at, hits in [((7, 6.5), True), ((11, 1), False)]:
        rig = scene(shapes=[saw], at=at)
        rig.run()
        assert bool(rig.of("hit_hazard")) == hits


def test_a_fast_body_meets_a_moving_hazard_in_the_corner_of_its_path(scene):
    saw = Box(11, 1, 0.1, 0.1, role="hazard", route=Route([(1, 0)], speed=0.1))
    rig = scene(shapes=[saw], at=(3, 7))
    rig.player.knock_back(rig.vector(1200, -1200))
    rig.run()
    assert (rig.x > 20, len(rig.of("hit_hazard"))) == (True, 1)


def zone_events(rig):
    return [(event.kind[:-5], event.name) for event in rig.events if "zone" in event.kind]


def test_shapes_that_share_a_name_are_one_zone(scene):
    pond = [Box(x, 1, 2, 3, role="zone", name="water") for x in (3, 5, 6)]
    rig = scene(shapes=[*pond, Box(5, 1, 1, 1, role="zone", name="mud")])
    rig.run(120, x=1)
    expected = [("entered", "water"), ("entered", "mud"), ("left", "mud"), ("left", "water")]
    assert zone_events(rig) == expected


def test_a_zone_whose_shapes_are_replaced_is_not_left(scene):
    rig = scene(shapes=[Box(0, 1, 9, 2, role="zone", name="water")])
    for depth in range(3, 8):
        rig.run(5)
        rig.sim.world.remove("water")
        rig.sim.world.add(rig.shape(Box(0, 1, 9, depth, role="zone", name="water")))
    rig.run(5)
    assert zone_events(rig) == [("entered", "water")]


def test_zones_without_a_name_are_each_their_own(scene):
    rig = scene(shapes=[Box(x, 1, 2, 3, role="zone") for x in (3, 5)])
    rig.run(120, x=1)
    assert [event.shape for event in rig.of("entered_zone")] == [0, 1]


def test_a_game_that_removes_each_coin_it_enters_gets_them_all(scene):
    rig = scene(
        shapes=[Box(3 + n / 2, 1 + n % 2, 1, 1, role="zone", name="coin") for n in range(6)]
    )
    for _ in range(90):
        rig.run(x=1)
        for event in rig.player.events:
            if event.kind == "entered_zone":
                rig.sim.world.remove(event.shape)
    assert len(rig.of("entered_zone")) == len(rig.of("left_zone")) == 6


def test_gravity_that_fades_with_the_speed_flings_nothing():
    sim = Simulation(Level((20, 200), shapes=[Box(0, 0, 20, 1)]))
    player = sim.spawn(at=(5, 5))
    player.vy = 15
    for _ in range(4_000):
        player.gravity_scale *= 0.8
        player.vy *= 0.95
        sim.step()
    assert player.y == near(8.89)


@settings(max_examples=100)
@given(seeds)
def test_no_setting_is_too_small(seed):
    rng = random.Random(seed)
    tiny = lambda: rng.choice([0, 5e-324, 1e-300, 1e-160, 1e-20, 1e-9, 1e-6])  # noqa: E731
    changes = {name: True for name, about in SETTINGS.items() if about.kind is bool}
    for name, about in SETTINGS.items():
        if about.kind is float and name != "time_to_apex" and rng.random() < 0.3:
            changes[name] = about.allowed[0] + tiny()
    sim = Simulation(random_levels(rng)[0], rng.choice([10, 60]))
    player = sim.spawn(Feel.preset("precise").replace(air_jumps=1, **changes), (8, 5, 6))
    for controls in random_inputs(rng, 60):
        if rng.random() < 0.2:
            setattr(player, rng.choice(["gravity_scale", "vx", "vy", "vz"]), tiny())
        player.control(**controls | {"x": rng.choice([controls["x"], tiny()])})
        before = player.position
        sim.step()
        assert math.dist(before, player.position) < 60
