"""Progress is plain data that loads in a later release, and in a level that has been edited."""

import copy
import json
from dataclasses import replace

import pytest
from formats.builders import FIXTURES

from surefoot import (
    Box,
    Feel,
    InvalidValueError,
    Level,
    LevelObject,
    Rule,
    Simulation,
    load_progress,
    save_progress,
)

SAVED = FIXTURES / "progress1.json"  # Never write it again.


class Glide:
    def tick(self, motor):
        pass


class Climb(Glide):
    pass


GATE = Box(16, 1, 1, 3, name="gate")
LEVEL = Level.from_text("P" + "." * 19 + "\n" + "#" * 20).replace(
    shapes=[
        Box(8, 1, 1, 3, name="door"),
        Box(12, 5, 2, 1, name="bridge"),
        Box(3, 6, 1, 1, name="crate"),
        Box(5, 6, 1, 1),
        GATE,
        replace(GATE, y=4),
    ],
    objects=[
        LevelObject("coin", 2, 1, id="1"),
        LevelObject("coin", 3, 1),
        LevelObject("coin", 19, 1, id="3"),
        LevelObject("key", 4, 1),
        LevelObject("boots", 6, 1),
        LevelObject("flag", 10, 1),
        LevelObject("gate", 16.5, 1, shapes=[GATE, replace(GATE, y=4)]),
    ],
    rules=[
        Rule("coin", gives="coin", removes="self"),
        Rule("key", gives="key", removes="self"),
        Rule("door", spends="key", removes="self", adds="bridge"),
        Rule("boots", feel={"air_jumps": 1}, unlocks="Glide", removes="self"),
        Rule("claws", unlocks="Climb"),
        Rule("flag", checkpoint=True),
    ],
)


def begin(level=LEVEL):
    sim = Simulation(level)
    return sim, sim.spawn(Feel(), moves=[Glide(), Climb()])


def run(sim, player, ticks, x=1):
    player.control(x=x)
    for _ in range(ticks):
        sim.step()


def played():
    sim, player = begin()
    sim.world.set_tile(18, 0, "ladder")
    sim.world.remove(3)
    sim.world.remove(5)
    sim.world.move("crate", (4.25, 7), seconds=60)
    sim.world.move(sim.world.add(Box(1, 8, 2, 1, name="cloud", role="one_way")), (2, 9))
    run(sim, player, 130)
    return sim, player


def names(sim):
    return sorted(each.name for each in (*sim.world.objects, *sim.world.shapes.values()))


@pytest.mark.parametrize("is_old", [False, True])
def test_everything_comes_back(is_old):
    data = json.loads(SAVED.read_text() if is_old else json.dumps(save_progress(played()[1])))
    sim, player = begin()
    assert load_progress(player, data) == []
    assert (player.items, player.feel.air_jumps) == ({"coin": 2}, 1)
    assert [type(move) for move in player.moves] == [Glide]
    assert player.position == player.spawn_point == (10, 1, 0)
    assert names(sim) == ["bridge", "cloud", "coin", "crate", "flag", "gate", "gate"]
    assert sim.world.roles_at(18, 0) == {"ladder"}
    run(sim, player, 5, x=0)
    assert sim.world.position_of("crate")[:2] == (4.25, 7)
    assert sim.world.position_of("cloud")[:2] == (2, 9)
    assert save_progress(player) == save_progress(played()[1])


def test_loading_takes_back_what_was_done_since():
    early = save_progress(begin()[1])
    sim, player = played()
    player.spawn_point = 15, 1
    assert load_progress(player, early) == []
    assert (save_progress(player), names(sim)) == (early, names(begin()[0]))
    run(sim, player, 130)
    assert player.items == {"coin": 2}


def test_an_edited_level():
    moved = [replace(LEVEL.objects[0], x=17), replace(LEVEL.objects[5], x=11)]
    edited = LEVEL.replace(
        objects=[LevelObject("coin", 2, 1, id="9"), *moved, *LEVEL.objects[1:4], LEVEL.objects[6]],
        shapes=[replace(LEVEL.shapes[0], x=7), *LEVEL.shapes[:0:-1]][::-1],
        _cells=LEVEL._cells.replace(b"\1\1\0", b"\0\1\0"),
    )
    sim, player = begin(edited)
    assert load_progress(player, save_progress(played()[1])) == [
        "these are no longer in the level: 'boots' at (6, 1)",
        "the level has changed at these cells, which are left as it has them: (18, 0)",
    ]
    assert [each.id for each in sim.world.objects if each.name == "coin"] == ["9", "3"]
    assert "door" not in names(sim)
    assert player.position == (11, 1, 0)


@pytest.mark.parametrize(
    ("edit", "note"),
    [
        ({"objects": LEVEL.objects[:5] + LEVEL.objects[6:]}, "'flag' at (10, 1) is no longer"),
        ({"shapes": [*LEVEL.shapes, Box(5, 1, 10, 9)]}, "now inside a solid"),
    ],
)
def test_a_checkpoint_that_no_longer_fits(edit, note):
    _, player = begin(LEVEL.replace(**edit))
    (said,) = load_progress(player, save_progress(played()[1]))
    assert note in said
    assert player.position == (0.5, 1, 0)


@pytest.mark.parametrize("ticks", [3, 40])
def test_what_lasts_for_a_time_is_saved_as_it_will_be(ticks):
    level = Level.from_text("P.\n##", shapes=[Box(0, 1, 1, 1, role="zone", name="plate")]).replace(
        objects=[LevelObject("ghost", 9, 1), LevelObject("seal", 9, 1)],
        rules=[
            Rule("plate", removes="self", adds="ghost", after=0.4, lasts=3),
            Rule("plate", feel={"air_jumps": 3}, lasts=3),
            Rule("plate", gives="pass", lasts=3),
            Rule("plate", gives="prize", removes="seal", after=0.4),
        ],
    )
    sim, player = begin(level)
    run(sim, player, ticks, x=0)
    before, data = sim.checksum(), save_progress(player)
    assert (sim.checksum(), player.feel.air_jumps) == (before, 3)
    sim, player = begin(level)
    load_progress(player, data)
    assert (names(sim), player.items, player.feel.air_jumps) == (["plate"], {"prize": 1}, 0)


def test_a_height_map_and_the_games_own_spawn_point():
    level = Level.from_heights([[0, 0, 0], [0, 1, None]], start=(0.5, 0, 0.5))
    sim, player = begin(level)
    sim.world.set_height(1, 1, None)
    sim.world.set_height(2, 1, 2.5)
    player.spawn_point = (2.5, 2.5, 1.5)
    data = json.loads(json.dumps(save_progress(player)))
    sim, player = begin(level)
    assert load_progress(player, data) == []
    assert (sim.world.height_at(1, 1), player.position) == (None, (2.5, 2.5, 1.5))
    with pytest.raises(InvalidValueError, match="its world is 'height_map'"):
        load_progress(begin()[1], data)


def test_a_newer_format_is_refused():
    with pytest.raises(InvalidValueError, match="format 2, from a newer Surefoot"):
        load_progress(begin()[1], json.loads(SAVED.read_text()) | {"format": 2})


def damaged(data):
    """Copies of the data, each with one value replaced by a wrong one."""
    if isinstance(data, dict | list):
        for key in list(data)[:12] if isinstance(data, dict) else range(min(len(data), 8)):
            for value in damaged(data[key]):
                changed = copy.copy(data)
                changed[key] = value
                yield changed
    yield from (None, "x", float("nan"), [[]], {"a": 1})


def test_damaged_data_loads_or_gets_an_error_and_changes_nothing():
    sim, player = begin()
    start, errors = sim.snapshot(), 0
    for data in damaged(json.loads(SAVED.read_text())):
        sim.restore(start)
        before = sim.checksum()
        try:
            load_progress(player, data)
            sim.step()
        except InvalidValueError as error:
            errors += str(error).startswith("this progress cannot be loaded: ")
            assert sim.checksum() == before
    assert errors > 300
