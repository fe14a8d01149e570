"""Asking the world about itself, and changing it."""

import math

import pytest
from core.rig import near

from surefoot import (
    Box,
    InvalidValueError,
    Level,
    LevelObject,
    Polygon,
    Polyline,
    Ramp,
    Route,
    Simulation,
)

ROOT_HALF = math.sqrt(0.5)


@pytest.fixture
def world():
    shapes = [Polygon([(10, 1), (14, 1), (14, 5), (12, 2), (10, 5)]), Polyline([(16, 4), (18, 6)])]
    return Simulation(Level.from_text("..--....\n......./#\n" + "#" * 20, shapes=shapes)).world


@pytest.mark.parametrize(
    ("origin", "direction", "distance", "normal"),
    [
        ((0.5, 5), (0, -9), 4, (0, 1)),
        ((0.5, 1), (0, -1), 0, (0, 1)),
        ((2.5, 5), (0, -1), 2, (0, 1)),
        ((2.5, 3), (0, -1), 0, (0, 1)),
        ((1, 1.5), (1, 0), 6.5, (-ROOT_HALF, ROOT_HALF)),
        ((9.5, 1.5), (-1, 0), 0.5, (1, 0)),
        ((17, 2), (0, 1), 3, (ROOT_HALF, -ROOT_HALF)),
        ((-5000, 0.5), (1, 0), 5000, (-1, 0)),
        ((0.5, 0.5), (1, 0), 0, (-1, 0)),
        ((13.5, 2), (0, 1), 0, (0, -1)),
        ((15, 2), (-1, 0), 1, (1, 0)),
    ],
)
def test_rays_hit(world, origin, direction, distance, normal):
    hit = world.raycast(origin, direction)
    assert (hit.distance, hit.normal) == (near(distance, 1e-6), near(normal, 1e-6))
    assert math.dist(hit.point, origin) == near(distance, 1e-6)


@pytest.mark.parametrize(
    ("origin", "direction", "reach"),
    [
        ((0.5, 5), (0, -1), 3.99),
        ((2.5, 2), (0, 1), math.inf),
        ((0.5, 1), (0, 1), 9),
        ((3, 1), (-1, 0), 99),
        ((14, 2), (1, 0), 9),
        ((1, 5), (0, 0), 9),
    ],
)
def test_rays_miss(world, origin, direction, reach):
    assert world.raycast(origin, direction, reach) is None


def test_solid_at(world):
    solid = [(0, 0), (7.9, 1.5), (11, 2), (13.9, 4.5)]
    empty = [(0, 1), (7.1, 1.5), (12, 3), (2.5, 2.9), (-1, 5), (17, 4.5), (20, 0)]
    assert [world.solid_at(*point) for point in solid + empty] == [True] * 4 + [False] * 7


def test_rays_on_a_height_map_name_what_they_hit():
    shapes = [Ramp(0, 0, 1, 1, z=1, rises="-z"), Box(0, 5, 1, 1, route=Route([(2, 0)], 60))]
    sim = Simulation(Level.from_heights([[0, 0, 2], [0, None, 0]], shapes=shapes))
    down = (0, -1, 0)
    assert sim.world.raycast((2.5, 9, 0.5), down, 20).tile == (2, 0)
    assert sim.world.raycast((1.5, 9, 1.5), down) is None
    assert sim.world.raycast((0.5, 9, 1.5), down).normal == near((0, ROOT_HALF, ROOT_HALF))
    sim.advance(2 / 60)
    assert sim.world.raycast((2.5, 9, 0.5), down, 20).shape == 1


def test_a_game_can_break_the_block_over_its_head():
    sim = Simulation(Level.from_text("####\n....\n....\n.P..\n####"))
    player = sim.spawn()
    before = sim.snapshot()
    player.control(jump=True)
    sim.advance(0.25)
    (bump,) = (event for event in player.events if event.kind == "hit_ceiling")
    assert (bump.tile, bump.normal) == ((1, 4), (0, -1, 0))
    sim.world.set_tile(*bump.tile, None)
    after = sim.snapshot()
    for saved, solid in [(before, True), (after, False), (before, True)]:
        sim.restore(saved)
        assert sim.world.solid_at(1.5, 4.5) == solid == bool(sim.world.roles_at(1, 4))


def test_a_door_opens_and_snapshots_remember(scene):
    rig = scene(shapes=[Box(3, 1, 1, 5, name="door")])
    rig.run(60, x=1)
    assert rig.of("hit_wall")[0].name == "door"
    shut = rig.sim.snapshot()
    (door,) = rig.sim.world.remove("door")
    assert rig.run(30, x=1)[-1][0] == 5.625
    rig.sim.world.add(door)
    assert rig.run(60, x=-1)[-1][0] == 4.375
    rig.sim.restore(shut)
    assert rig.run(30, x=1)[-1][0] == 2.625
    assert list(rig.sim.world.shapes.values()).count(door) == 1


def test_a_moved_box_goes_back_with_a_snapshot():
    sim = Simulation(Level((99, 9), shapes=[Box(1, 1, 1, 1, route=Route([(0, 4)], 4))]))
    moments = []
    for change in [
        lambda: None,
        lambda: sim.world.move(0, (60, 2), 0.5),
        lambda: sim.world.move(0, (3, 3)),
    ]:
        change()
        saved = sim.snapshot()
        sim.advance(0.25)
        moments.append((saved, sim.world.position_of(0), sim.checksum()))
    sim.world.remove(0)
    for saved, (x, y, _), checksum in [*moments, *reversed(moments)]:
        sim.restore(saved)
        sim.advance(0.25)
        assert (sim.world.solid_at(x + 0.5, y + 0.5), sim.checksum()) == (True, checksum)


def test_a_changed_column_lifts_buries_frees_and_drops():
    sim = Simulation(Level.from_heights([[0]]))
    player = sim.spawn()
    for height, y, stuck in [(0.5, 0.5, False), (9, 0.5, True), (1, 1, False), (0, 0, False)]:
        sim.world.set_height(0, 0, height)
        sim.advance(0.25)
        assert (player.y, player.stuck, sim.world.height_at(0.5, 0.5)) == (y, stuck, height)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.set_tile(99, 0, "solid"), "outside the 20 x 3 level"),
        (lambda world: world.set_tile(0, 0, "soild"), "Did you mean 'solid'"),
        (lambda world: world.set_height(0, 0, 1), "Use set_tile"),
        (lambda world: world.remove("door"), "unknown shape 'door'"),
        (lambda world: world.remove(7), "no shape with the id 7"),
        (lambda world: world.move(0, (1, 1)), "only a Box can move"),
        (lambda world: world.add("wall"), "must be a Box"),
        (lambda world: world.raycast((0, math.nan), (1, 0)), "origin"),
        (lambda world: world.raycast((0, 0), (1, 0), -1), "max_distance"),
    ],
)
def test_bad_calls_change_nothing(world, call, message):
    with pytest.raises(InvalidValueError, match=message):
        call(world)
    assert world.revision == 0


def test_a_box_that_is_moved_between_ticks_is_drawn_smoothly():
    sim = Simulation(Level((20, 9), shapes=[Box(0, 0, 2, 1)]))
    sim.world.move(0, (1, 0))
    sim.advance(1.25 / 60)
    sim.world.move(0, (2, 0))
    sim.advance(0.25 / 60)
    assert sim.world.draw_position_of(0) == near((0.5, 0, 0))


def test_steps_count_towards_a_limit(monkeypatch):
    stairs = Ramp(0, 0, 9, 9, steps=1_000)
    with pytest.raises(InvalidValueError, match="501,000 steps"):
        Level((9, 9), shapes=[stairs] * 501)
    monkeypatch.setattr("surefoot._world.limits.MAX_STEPS", 1_500)
    world = Simulation(Level((9, 9), shapes=[stairs])).world
    with pytest.raises(InvalidValueError, match="fewer steps"):
        world.add(stairs)
    world.add(*world.remove(0))


def test_an_objects_properties_must_be_a_mapping():
    with pytest.raises(InvalidValueError, match="properties"):
        LevelObject("key", 1, 1, properties="red")
