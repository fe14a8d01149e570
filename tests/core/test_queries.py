"""What a game can ask of a simulation, and do to it between ticks."""

import copy
import enum
import math
import pickle
import random

import pytest
from core.random_runs import SKIN, Obstacles, random_levels, some
from core.rig import near
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import (
    Box,
    Character,
    Feel,
    Hit,
    InvalidValueError,
    Level,
    LevelObject,
    Polygon,
    Polyline,
    Route,
    Rule,
    Simulation,
    SurefootError,
)

ROOT_HALF = math.sqrt(0.5)
FLOOR = Level.from_text("P" + "." * 19 + "\n" + "#" * 20)


@pytest.fixture
def world():
    shapes = [Polygon([(10, 1), (14, 1), (14, 5), (10, 5)]), Polyline([(16, 4), (18, 6)])]
    return Simulation(Level.from_text("..--....\n......./#\n" + "#" * 20, shapes=shapes)).world


@pytest.mark.parametrize(
    ("box", "motion", "hit"),
    [
        (Box(0.25, 5, 1, 1), (0, -9), Hit(4, (0.75, 1), (0, 1), None, (0, 0))),
        (Box(0, 1, 1, 1), (1, -1), Hit(0, (0.5, 1), (0, 1), None, (0, 0))),
        (Box(1.5, 5, 1, 1), (0, -2), Hit(2, (2, 3), (0, 1), None, (2, 2))),
        (Box(14, 1, 1, 1), (9, 0), Hit(5, (20, 1.5), (-1, 0), None, None)),
        (Box(15, 2, 1, 1), (-9, 0), Hit(1, (14, 2.5), (1, 0), 0, None)),
        (Box(11, 2, 1, 1), (0, 9), Hit(0, (11.5, 3), (0, -1), 0, None)),
        (Box(4.25, 0.5, 0.5, 1), (0, 0), Hit(0, (4.5, 1), (0, 0), None, (4, 0))),
    ],
)
def test_a_box_cast_hits(world, box, motion, hit):
    assert world.cast_box(box, motion) == hit


def test_a_box_cast_meets_a_slope_with_its_corner(world):
    face = world.cast_box(Box(4, 1.5, 1, 1), (9, 0))
    assert (face.distance, face.point, face.tile) == (near(2.5), near((7.5, 1.5)), (7, 1))
    assert face.normal == near((-ROOT_HALF, ROOT_HALF))
    back = world.cast_box(Box(17, 1, 0.5, 1), (0, 9))
    assert (back.distance, back.normal) == (near(3), near((ROOT_HALF, -ROOT_HALF)))


@pytest.mark.parametrize(
    ("box", "motion"),
    [
        (Box(0, 1, 1, 1), (5, 0)),  # Along the floor, and over its seams.
        (Box(0, 2.5, 1, 1), (5, 0)),  # Through a one-way's side.
        (Box(2, 1, 1, 1), (0, 9)),
        (Box(0, 5, 1, 1), (0, -3.99)),
        (Box(14, 1, 1, 1), (0, 9)),  # Up a wall.
        (Box(6.25, 1.25, 1, 1), (0.5, 0.5)),  # Up a slope.
        (Box(0, 1, 1, 1), (0, 0)),
    ],
)
def test_a_box_cast_misses(world, box, motion):
    assert world.cast_box(box, motion) is None


def test_one_of_the_worlds_boxes_is_cast_from_where_it_is_and_not_against_itself():
    crate = Box(2, 0, 1, 1, z=1, name="crate")
    sim = Simulation(Level.from_heights([[0] * 5 + [1]] * 3, shapes=[crate]))
    sim.world.move("crate", (3, 0, 1))
    sim.step()
    assert sim.world.cast_box("crate", (9, 0, 0)) == Hit(1, (5, 0.5, 1.5), (-1, 0, 0), None, (5, 1))
    assert sim.world.cast_box(Box(0, 0, 1, 1, z=1), (9, 0, 0)).shape == 0
    with pytest.raises(InvalidValueError, match="three numbers"):
        sim.world.cast_box(0, (1, 0))
    with pytest.raises(InvalidValueError, match="must be a Box"):
        sim.world.cast_box((0, 0, 1, 1), (1, 0, 0))


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_a_box_cast_is_free_until_its_hit_and_blocked_after_it(seed):
    rng = random.Random(seed)
    level, _ = random_levels(rng)
    plain = [
        s for s in level.shapes if not getattr(s, "route", None) and not getattr(s, "steps", 0)
    ]
    level = level.replace(shapes=[s for s in plain if not isinstance(s, Polygon)], side_walls=False)
    world, obstacles = Simulation(level).world, Obstacles(level)
    for _ in range(20):
        corner, size = [some(rng, 0, 11) for _ in "xyz"], [some(rng, 0.25, 2) for _ in "xyz"]
        corner[2] *= level.is_height_map
        motion = [some(rng, -9, 9), some(rng, -9, 9), some(rng, -9, 9) * level.is_height_map]
        length = math.hypot(*motion) or 1

        def meets(distance, skin, corner=corner, size=size, motion=motion, length=length):
            low = [at + way * distance / length for at, way in zip(corner, motion, strict=True)]
            high = [at + side - skin for at, side in zip(low, size, strict=True)]
            return obstacles.meet([at + skin for at in low] + high)

        hit = world.cast_box(Box(*corner[:2], *size[:2], corner[2], size[2]), motion)
        if meets(0, SKIN):
            assert hit.distance == 0
            continue
        reach = length if hit is None else hit.distance
        assert not any(meets(reach * step / 40, SKIN) for step in range(41))
        is_on_one_way = hit is not None and hit.normal[1] > 0  # Which `obstacles` leaves out.
        assert hit is None or is_on_one_way or meets(reach, -SKIN)


def test_characters_in_a_box(scene):
    rig = scene(at=(3, 1))
    other = rig.sim.spawn(at=rig.point(5, 1))
    found = lambda *box: rig.sim.characters_in(rig.shape(Box(*box)))  # noqa: E731
    assert found(0, 0, 9, 9) == [rig.player, other]
    assert found(3.37, 2.49, 1, 1) == [rig.player]
    assert found(3.375, 1, 1.25, 1) == found(0, 2.5, 9, 1) == found(0, 0, 9, 1) == []


def test_characters_in_one_of_the_worlds_boxes():
    net = Box(0, 1, 2, 2, role="zone", name="net", route=Route([(10, 0)], speed=40))
    sim = Simulation(FLOOR.replace(shapes=[net]))
    near_start, further = sim.spawn(), sim.spawn(at=(11, 1))
    assert sim.characters_in("net") == [near_start]
    sim.advance(0.25)
    assert sim.characters_in("net") == [further]
    sim.world.add(Box(0, 1, 12, 2, role="zone", name="net"))
    assert sim.characters_in("net") == [near_start, further]


@pytest.mark.parametrize("ticks_a_frame", [0.5, 1, 4, 15])
def test_a_tick_callback_sees_each_tick_and_each_event_once(ticks_a_frame):
    sim = Simulation(FLOOR.replace(shapes=[Box(3, 1, 9, 1)]))
    player = sim.spawn(Feel(auto_jump_ledges=True, air_jumps=1))
    ticks, seen, framed = [], [], []

    @sim.on_tick
    def watch(simulation):
        ticks.append(simulation.tick)
        seen.extend(player.events)

    player.control(x=1)
    while sim.tick < 60:
        sim.advance(ticks_a_frame / 60)
        framed += player.events
    assert ticks == list(range(1, 61))
    assert seen == framed
    assert [event.kind for event in seen] == ["jumped", "left_ground", "landed"]
    sim.off_tick(watch)
    sim.step()
    assert len(ticks) == 60


def test_a_tick_callback_can_change_the_game_but_not_step_it():
    sim = Simulation(FLOOR)
    player = sim.spawn()

    @sim.on_tick
    def meddle(simulation):
        if simulation.tick == 2:
            simulation.world.set_tile(0, 0, None)
            simulation.remove(simulation.spawn())
        elif simulation.tick == 9:
            simulation.step()

    with pytest.raises(SurefootError, match="cannot step"):
        sim.advance(0.25)
    assert (sim.tick, [event.kind for event in player.events]) == (9, ["left_ground"])
    assert sim.advance(0.1) == 6


class Counter:
    ticks = 0

    def count(self, simulation):
        self.ticks += 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copied_game_calls_its_own_callbacks(clone):
    sim, counter = Simulation(FLOOR), Counter()
    sim.on_tick(counter.count)
    other, its_counter = clone((sim, counter))
    other.step()
    assert (counter.ticks, its_counter.ticks) == (0, 1)


def test_floor_y_is_under_the_whole_box(scene):
    rig = scene("..........\nP.........\n###....###", [Box(4, 3, 1, 0.5, role="one_way")])
    for x, y, floor in [(1, 1, 1), (3.3, 900, 1), (3.375, 2, None), (4.5, 9, 3.5), (4.5, 3, None)]:
        rig.player.teleport(rig.point(x, y))
        before = rig.sim.snapshot()
        assert rig.player.floor_y == floor
        assert rig.sim.snapshot() == before


def test_a_games_own_floor_y_is_still_its_own():
    class Hero(Character):
        def __init__(self):
            self.floor_y = "mine"

    assert Simulation(FLOOR).spawn(cls=Hero).floor_y == "mine"


def test_refill_gives_back_air_jumps_and_dashes(scene):
    rig = scene(at=(9, 90), air_jumps=1, dash_charges=1, dash_cooldown=0)
    for refills, made in [(False, 1), (False, 1), (True, 2)]:
        if refills:
            rig.player.refill()
        rig.run(15, jump=True)
        rig.run(15, dash=True)
        assert len(rig.of("jumped")) == len(rig.of("dashed")) == made


def test_facing_and_heading_can_be_set_and_aim_a_dash():
    hero = Simulation(Level.from_heights([[0] * 9] * 9)).spawn(Feel(dash_charges=1), (4, 0, 4))
    hero.facing = -1
    assert (hero.facing, hero.heading) == (-1, (-1, 0))
    hero.heading = (3, -4)
    assert (hero.facing, hero.heading) == (1, near((0.6, -0.8), 1e-12))
    hero.control(dash=True)
    hero._simulation.step()
    assert (hero.vx, hero.vz) == near((10.8, -14.4))
    for name, value in [("facing", 0), ("facing", "left"), ("heading", (0, 0))]:
        with pytest.raises(InvalidValueError, match=name):
            setattr(hero, name, value)


def test_dropped_presses_do_nothing(scene):
    rig = scene(at=(3, 1.1), dash_charges=1)
    rig.run(1, jump=True)
    rig.control(jump=True, dash=True)
    rig.player.drop_presses()
    rig.run(20, jump=True, dash=True)
    assert [event.kind for event in rig.events] == ["landed"]
    rig.run(1)
    rig.run(1, jump=True)
    assert rig.jumps == ["ground"]


def test_an_enum_stands_for_its_value():
    Word = enum.Enum("Word", {"POUND": "pound", "ZONE": "zone"}, type=str)  # noqa: N806

    class Pound:
        def tick(self, motor):
            motor.emit(Word.POUND)
            motor.show_pose(Word.POUND)

    sim = Simulation(FLOOR.replace(shapes=[Box(0, 1, 2, 2, role=Word.ZONE, name=Word.POUND)]))
    player = sim.spawn(moves=[Pound()])
    sim.step()
    pounded, entered = player.events
    texts = [pounded.kind, player.pose, entered.name, sim.world.shapes[0].role]
    assert list(map(str, texts)) == ["pound", "pound", "pound", "zone"]


@pytest.mark.parametrize("mixed_in", [str, None])
def test_an_enum_can_name_a_preset_an_item_a_target_or_tiles(mixed_in):
    words = enum.Enum("Word", {"A": "floaty", "B": "red", "C": "door"}, type=mixed_in)
    key = LevelObject("key", 1, 1, properties={"colour": words.B, "target": words.C})
    rule = Rule("key", gives="@colour", removes="@target")
    sim = Simulation(
        FLOOR.replace(shapes=[Box(9, 1, 1, 1, name="door")], objects=[key], rules=[rule])
    )
    player = sim.spawn(Feel.preset(words.A), at=(1, 1))
    sim.step()
    assert (player.items, dict(sim.world.shapes)) == ({"red": 1}, {})
    assert Level.from_text("rW", {"solid": [words.B]}).roles_at(1, 0) == set()
