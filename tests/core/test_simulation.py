"""The clock, events, snapshots, and what users may pass."""

import copy
import math
import pickle
import random
import weakref

import numpy as np
import pytest
from core.rig import near

from surefoot import Box, Character, Feel, InvalidValueError, Level, Ramp, Route, Simulation
from surefoot._simulation.snapshot import BODY_FIELDS, TIMER_FIELDS

LEVEL = Level.from_text(
    "......#.......\nP.....#.....G.\n##############",
    shapes=[Ramp(2, 1, 3, 1.5), Box(8, 1, 2, 0.5, route=Route([(0, 3)], 3))],
)
CLONES = [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


class Game(Simulation):
    def __init__(self):
        super().__init__(LEVEL)
        self.hero = self.spawn(Feel.preset("precise"), cls=Hero)


class Hero(Character):
    def __init__(self):
        self.lives = 3


@pytest.fixture
def sim():
    return Simulation(LEVEL)


def random_controls(ticks):
    rng = random.Random(1)
    return [{"x": rng.choice([-1, 1, 1]), "jump": rng.random() < 0.6} for _ in range(ticks)]


def test_the_same_presses_give_the_same_path_at_any_frame_rate():
    def path(frames):
        sim = Simulation(LEVEL)
        player = sim.spawn()
        for controls in random_controls(120):
            player.control(**controls)
            for _ in range(frames // 6):
                sim.advance(1 / frames)
            yield sim.tick, player.position, sim.checksum()

    assert list(path(30)) == list(path(60)) == list(path(144)) == list(path(240))


def test_a_hitch_is_capped_and_not_made_up_later(sim):
    assert [sim.advance(dt) for dt in (1e300, 0, 1 / 60)] == [15, 0, 1]


def test_drawing_is_smooth_between_ticks(sim):
    player = sim.spawn(at=(9, 1.5))
    sim.step()
    sim.advance(1 / 60)
    heights = [sim.advance(1 / 240) * 0 + player.draw_position[1] for _ in range(20)]
    assert np.diff(heights) == near([3 / 240] * 19, 1e-6)
    assert sim.world.draw_position_of(1)[1] + 0.5 == near(heights[-1], 1e-6)


def test_events_are_those_of_the_last_call(sim):
    player = sim.spawn(at=(0.5, 1.8))
    sim.advance(0.25)
    (landing,) = player.events
    assert (landing.kind, landing.speed, landing.tile) == ("landed", near(8, 0.7), (0, 0))
    sim.advance(0)
    assert player.events == []


def test_poses_and_facing(sim):
    player = sim.spawn(Feel(dash_charges=1), at=(12, 1))
    seen = []
    for controls in [{}, {"x": -1}, {"x": 1, "jump": True}, {}, {"dash": True}]:
        player.control(**controls)
        sim.advance(0.14)
        seen.append((player.pose, player.facing))
    assert seen == [("idle", 1), ("run", -1), ("rise", 1), ("fall", 1), ("dash", 1)]


def test_every_ticks_snapshot_replays_in_a_fresh_simulation(sim):
    player, inputs = sim.spawn(), [each for each in random_controls(60) for _ in range(10)]
    snapshots = [sim.snapshot()]
    for controls in inputs:
        player.control(**controls)
        sim.step()
        snapshots.append(sim.snapshot())
    for tick in range(600):
        fresh = Simulation(LEVEL)
        other = fresh.spawn()
        fresh.restore(snapshots[tick])
        for controls in inputs[tick : tick + 30]:
            other.control(**controls)
            fresh.step()
        assert fresh.snapshot() == snapshots[min(tick + 30, 600)]
    assert len({each._characters[0].body for each in snapshots}) > 300


def test_restore_brings_back_the_characters_of_its_time(sim):
    first = sim.spawn()
    saved = sim.snapshot()
    second = sim.spawn()
    both = sim.snapshot()
    sim.remove(first)
    sim.restore(saved)
    assert sim.characters == (first,)
    sim.restore(both)
    assert sim.characters == (first, second)


def test_a_snapshot_of_another_level_is_refused(sim):
    with pytest.raises(InvalidValueError, match="another level"):
        sim.restore(Simulation(Level.from_text("P\n#")).snapshot())


def test_copying_a_body_leaves_no_field_out(sim):
    source, target = sim.spawn()._actor, sim.spawn()._actor
    fields = [
        (source, target, name) for name in BODY_FIELDS if name not in ("has_depth", "has_moves")
    ]
    fields += [(source.timers, target.timers, name) for name in TIMER_FIELDS]
    for holder, _, name in fields:
        value = getattr(holder, name)
        changed = {bool: not value, str: "x", tuple: (1,)}.get(type(value))
        setattr(holder, name, value + 1 if changed is None else changed)
    target.copy_from(source)
    assert [name for a, b, name in fields if getattr(a, name) != getattr(b, name)] == []


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("through", ["simulation", "character"])
def test_a_copy_has_the_same_future_and_the_users_attributes(clone, through):
    game = Game()
    game.score = game.hero.lives = 7
    game.world.set_tile(6, 1, None)
    game.hero.control(x=1, dash=True)
    game.advance(0.11)
    other = clone(game) if through == "simulation" else clone(game.hero)._simulation
    assert (type(other), other.score, type(other.hero), other.hero.lives) == (Game, 7, Hero, 7)
    assert other.characters == (other.hero,) != game.characters
    game.restore(clone(game.snapshot()))
    assert game.advance(0.24) == other.advance(0.24)
    assert (game.checksum(), game.hero.position) == (other.checksum(), other.hero.position)


@pytest.mark.parametrize("clone", CLONES)
def test_what_a_game_may_hold_can_be_copied_too(clone, sim):
    player = sim.spawn(at=(0.5, 1.1))
    sim.advance(0.2)
    held = [player.events, player.feel, LEVEL, sim.world.raycast((0.5, 5), (0, -1))]
    assert clone(held) == held
    world, other = clone([sim.world, sim])
    assert world is other.world
    assert all(weakref.ref(each)() is each for each in (sim, player, world, sim.snapshot()))


@pytest.mark.parametrize("one", [1, 1.0, True, np.True_, np.int8(1), np.float32(1), np.float64(1)])
def test_controls_take_any_kind_of_number(sim, one):
    plain, player = sim.spawn(), sim.spawn(Feel(air_jumps=np.int64(0), manual_jump=np.True_))
    plain.control(x=1, jump=True)
    player.control(x=one, jump=one, dash=one * 0)
    sim.advance(np.float32(0.2))
    assert player.position == plain.position != player.spawn_point
    assert type(player.vx) is float


@pytest.mark.parametrize("module", ["pygame", "pymunk", "numpy"])
def test_points_can_be_an_engines_vectors(sim, module):
    engine = pytest.importorskip(module)
    make = {"pygame": "Vector2", "pymunk": "Vec2d"}.get(module)
    vector = getattr(engine, make) if make else lambda *parts: np.array(parts)
    assert sim.spawn(at=vector(1.5, 1)).position == (1.5, 1, 0)
    assert sim.world.raycast(vector(1, 3), vector(0, -1), 9).distance == 2


BAD_CALLS = {
    "nan control": lambda sim, player: player.control(jump=True, x=math.nan),
    "infinite control": lambda sim, player: player.control(x=1, z=math.inf),
    "negative button": lambda sim, player: player.control(x=1, jump=-1),
    "text control": lambda sim, player: player.control(x="1"),
    "nan dt": lambda sim, player: sim.advance(math.nan),
    "infinite dt": lambda sim, player: sim.advance(math.inf),
    "negative dt": lambda sim, player: sim.advance(-0.1),
    "nan place": lambda sim, player: player.teleport((1, math.nan)),
    "far place": lambda sim, player: setattr(player, "x", 1e30),
    "nan speed": lambda sim, player: setattr(player, "vy", math.nan),
    "negative stun": lambda sim, player: player.knock_back((1, 1), stun=-1),
    "no feel": lambda sim, player: sim.spawn("precise"),
    "short point": lambda sim, player: sim.spawn(at=(1,)),
    "no move": lambda sim, player: sim.spawn(moves=[len]),
    "no snapshot": lambda sim, player: sim.restore(None),
    "no tick rate": lambda sim, player: Simulation(LEVEL, tick_rate=0),
}


@pytest.mark.parametrize("name", BAD_CALLS)
def test_bad_input_leaves_the_state_as_it_was(sim, name):
    player = sim.spawn()
    before = sim.snapshot()
    with pytest.raises(InvalidValueError):
        BAD_CALLS[name](sim, player)
    assert sim.snapshot() == before


@pytest.mark.parametrize(
    ("level", "position"),
    [
        (Level.from_text("....\n....\n..##"), (2.5, 1, 0)),
        (Level.from_text("####\n#..#\n#..#\n####"), (1.5, 1, 0)),
        (Level.from_text("##"), (0.5, 1, 0)),
        (Level.from_heights([[None, 3]]), (1.5, 3, 0.5)),
    ],
)
def test_with_no_start_it_spawns_on_the_first_floor(level, position):
    player = Simulation(level).spawn()
    assert (player.position, player.grounded) == (position, True)
