import itertools

import pytest
from formats.builders import FIXTURES, write
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import Feel, FileError, InvalidValueError, Level, Replay, Simulation, load_level

LEVEL = Level.from_text("P...\n####")
controls = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys("xz", st.floats(-1, 1))
    | dict.fromkeys(("jump", "dash", "up", "down", "action"), st.booleans()),
)


def end_of(level, feel, inputs, tick_rate, start):
    sim = Simulation(level, tick_rate=tick_rate)
    player = sim.spawn(feel, at=start)
    for held in inputs:
        player.control(**held)
        sim.step()
    return sim.checksum()


@settings(max_examples=25)
@given(st.lists(st.tuples(controls, st.integers(1, 9)), max_size=8))
def test_a_saved_run_plays_the_same(tmp_path, runs):
    inputs = [held for held, ticks in runs for _ in range(ticks)]
    run = load_level(FIXTURES / "cave.tmx"), Feel.preset("precise"), inputs, 50, (2.1, 3)
    Replay(*run).save(tmp_path / "run.replay")
    back = Replay.load(tmp_path / "run.replay")
    assert back == Replay(*run)
    assert end_of(back.level, back.feel, back.inputs, back.tick_rate, back.start) == end_of(*run)


def test_equal_ticks_take_one_line(tmp_path):
    inputs = [{"x": 1, "jump": True}] * 5000 + [{"x": 0}] * 2
    Replay(LEVEL, Feel(), inputs).save(tmp_path / "run.replay")
    assert "'''\n5000 x=1 jump\n2\n'''" in (tmp_path / "run.replay").read_text()


def test_a_mapping_that_is_reused_is_copied_each_time_it_changes():
    def recording():
        held = {}
        for held["x"] in (1, 1, -1):
            yield held

    assert [tick["x"] for tick in Replay(LEVEL, Feel(), recording()).inputs] == [1, 1, -1]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ([{}, {"jmup": True}], r"inputs\[1\].*Did you mean 'jump'"),
        ([{"x": float("nan")}], "x must be"),
        ([None], "Mapping"),
        (itertools.repeat({}), "at most"),
    ],
)
def test_bad_inputs(inputs, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Replay(LEVEL, Feel(), inputs)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("jump", "expected a number"), ("3 x=2", "x must be"), ("99999999999 up", "a replay holds")],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = write(tmp_path / "run.replay", f"inputs = '''\n1\n{line}\n'''\n[level]\nmap = '#'")
    with pytest.raises(FileError, match=f"line 3: {cause}"):
        Replay.load(path)


def test_a_level_is_not_a_replay():
    with pytest.raises(FileError, match="not a replay"):
        Replay.load(FIXTURES / "typed.toml")


@pytest.mark.parametrize(
    ("feel", "moves", "number"),
    [(Feel(air_jumps=1), (), 1), (Feel(), ("Glide", "Hook"), 2), (Feel(swim_inertia=1), (), 2)],
)
def test_only_what_is_new_takes_the_newer_format(tmp_path, feel, moves, number):
    replay = Replay(LEVEL, feel, [{}], moves=moves)
    replay.save(tmp_path / "run.replay")
    text = (tmp_path / "run.replay").read_text()
    assert text.startswith(f"format = {number}\n")
    assert ("swim_" in text, "moves" in text) == (feel.swim_inertia == 1, bool(moves))
    assert Replay.load(tmp_path / "run.replay") == replay


@pytest.mark.parametrize("moves", ["Glide", ["game:Glide"], ["os.system"], [3]])
def test_a_replay_names_classes_and_never_code(moves):
    with pytest.raises(InvalidValueError, match=r"moves must be .*class names"):
        Replay(LEVEL, Feel(), [], moves=moves)
