"""An edit changes only what is near it, can be undone, and no result depends on a cache."""

import pickle
import random

import pytest
from core.random_runs import (
    ROWS,
    WIDTH,
    random_feel,
    random_inputs,
    random_levels,
    random_shape,
    some,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import Box, Feel, FileError, InvalidValueError, Level, Route, Simulation

seeds = st.integers(0, 2**32)
TILES = [None, None, "solid", "solid", "one_way", "ladder", "hazard", "slope_up", "bumper"]


def edit(rng, world, level):
    """One change of any kind, anywhere in the level."""
    boxes = sorted(key for key, shape in world.shapes.items() if isinstance(shape, Box))
    kind, cell = rng.random(), (rng.randrange(WIDTH), rng.randrange(ROWS))
    if kind < 0.15:
        world.add(random_shape(rng, level.is_height_map))
    elif kind < 0.3 and world.shapes:
        world.remove(rng.choice(sorted(world.shapes)))
    elif kind < 0.45 and boxes:
        world.move(rng.choice(boxes), [some(rng, 0, 11) for _ in "xyz"], rng.choice([0, 0.5]))
    elif level.is_height_map:
        world.set_height(*cell, rng.choice([None, 0, 0.25, 1, 3, -2]))
    else:
        world.set_tile(*cell, rng.choice(TILES))


def story(seed, prepare=lambda sim: None, meddle=lambda sim: None, ticks=200):
    """All that a game can see of a random run, with edits and launches in it."""
    rng = random.Random(seed)
    level, _ = random_levels(rng)
    sim = Simulation(level)
    prepare(sim)
    player = sim.spawn(random_feel(rng), [some(rng, 1, 11) for _ in "xyz"])
    seen = []
    for controls in random_inputs(rng, ticks):
        if rng.random() < 0.2:
            edit(rng, sim.world, level)
        if rng.random() < 0.03:
            player.vy = 12
        meddle(sim)
        player.control(**controls)
        sim.step()
        events = [(e.kind, e.position, e.speed, e.normal, e.shape) for e in player.events]
        seen.append((player.position, player.vx, player.vy, player.pose, player.floor_y, events))
    return seen


@settings(max_examples=40)
@given(seeds)
def test_the_caches_change_nothing(seed):
    def turn_off_caches(sim):
        sim._level_state.broadphase.is_caching = False

    assert story(seed, prepare=turn_off_caches) == story(seed)


@settings(max_examples=40)
@given(seeds)
def test_a_far_edit_on_every_tick_changes_nothing(seed):
    def edit_far_away(sim):
        """Beyond the level's side wall, and in the corner furthest from the body."""
        world, (player,) = sim.world, sim.characters
        far = Box(50, 30, 1, 1, z=50, role="hazard", route=Route([(1, 0)]), name="far")
        world.move(world.add(far), (51, 30, 50))
        world.remove("far")
        x, v = 0 if player.x > WIDTH / 2 else WIDTH - 1, ROWS - 1
        if sim.level.is_height_map:
            world.set_height(x, v, world.height_at(x, v))
        else:
            world.set_tile(x, v, next(iter(world.roles_at(x, v)), None))

    def without_ids(seen):  # Each far box takes one.
        return [(*moment[:-1], [event[:-1] for event in moment[-1]]) for moment in seen]

    assert without_ids(story(seed, meddle=edit_far_away)) == without_ids(story(seed))


@settings(max_examples=30)
@given(seeds)
def test_rolling_back_other_futures_changes_nothing(seed):
    rng, saved = random.Random(seed + 1), []

    def wander_off(sim):
        now = sim.snapshot()
        saved.append(now)
        sim.restore(rng.choice(saved))
        edit(rng, sim.world, sim.level)
        sim.step()
        sim.restore(pickle.loads(pickle.dumps(now)) if rng.random() < 0.1 else now)

    assert story(seed, meddle=wander_off, ticks=100) == story(seed, ticks=100)


def test_an_edit_beside_a_body_that_still_fits_and_stands_leaves_it_alone(scene):
    def launch(edits):
        rig = scene(shapes=[Box(0, 1, 9, 1, route=Route([(20, 0)], speed=8))], at=(3, 2))
        rig.run(12)
        rig.player.vy = 12
        if edits:
            rig.sim.world.add(rig.shape(Box(0, 0, 40, 9, role="zone")))
            rig.player.feel = rig.feel.replace(air_jumps=1)
        return rig.run(12), rig.vx, rig.of("left_ground")

    assert launch(edits=True) == launch(edits=False)


@pytest.mark.parametrize("world", ["side view", "column", "slab"])
def test_a_low_edit_deepens_the_level_only_near_it(world):
    def fall(edit_at):
        is_side = world == "side view"
        sim = Simulation(Level((60, 4)) if is_side else Level.from_heights([[None] * 59 + [0]]))
        player = sim.spawn(at=(2, 0, 0.5))
        if edit_at and world == "column":
            sim.world.set_height(edit_at, 0, -9)
        elif edit_at:
            sim.world.add(Box(edit_at, -9, 1, 1))
        while not any(event.kind == "fell_out" for event in player.events):
            sim.step()
        return player.y

    assert fall(None) == fall(30) > -9 > fall(15)


def test_undone_edits_leave_no_trace():
    sim = Simulation(Level.from_text("P.\n##"))
    sim.world.remove(sim.world.add(Box(0, 5, 1, 1)))
    before = sim.snapshot()
    for role in ("solid", None):
        sim.world.set_tile(1, 1, role)
        assert (sim.snapshot() == before) == (role is None)


def test_a_name_follows_its_shapes_through_edits_and_snapshots():
    sim = Simulation(Level((9, 9), shapes=[Box(1, 1, 1, 1, name="door")]))
    shut = sim.snapshot()
    sim.world.remove("door")
    sim.world.add(Box(5, 5, 1, 1, name="gate"))
    sim.restore(shut)
    assert sim.world.position_of("door") == (1, 1, 0)
    with pytest.raises(InvalidValueError, match="unknown shape 'gate'"):
        sim.world.position_of("gate")


def test_characters_are_removed_in_any_order_and_only_once():
    sim, other = (Simulation(Level.from_text("P.\n##")) for _ in "ab")
    crowd, stranger = [sim.spawn() for _ in range(5)], other.spawn()
    for index in (2, -1, 0):
        gone = crowd.pop(index)
        sim.remove(gone)
        assert list(sim.characters) == crowd
        for refused in (gone, stranger, None):
            with pytest.raises(InvalidValueError, match="not in this simulation"):
                sim.remove(refused)


def test_platforms_that_share_a_route_each_push_and_carry(scene):
    route = lambda phase: Route([(30, 0), (30, 20), (0, 20)], 5, loop=True, phase=phase)  # noqa: E731
    rig = scene(shapes=[Box(1, 1, 1, 1, route=route(n / 10)) for n in range(10)], at=(4, 1))
    rider = rig.sim.spawn(Feel(), rig.point(11.5, 2))
    rig.run(60)
    assert (rig.x, rider.position) == (7.375, pytest.approx((*rig.point(16.5, 2), 0)[:3]))


@pytest.mark.parametrize("change", [{"format": 99}, {"body_fields": ["wings"]}])
def test_a_game_pickled_by_a_newer_release_is_refused(change):
    snapshot = Simulation(Level((1, 1))).snapshot()
    with pytest.raises(FileError, match="newer Surefoot"):
        snapshot.__setstate__(snapshot.__getstate__() | change)
