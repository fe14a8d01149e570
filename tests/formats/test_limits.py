"""A small file must not multiply into a level that is past the limits."""

import pytest
from formats.builders import object_layer, points, rectangle, shaped_tile, tiled, write

from surefoot import FileError, Replay

STAIRS = "{ramp = [0, 0, 50, 50], steps = 1000},"
STOPS = [[index % 2, 1] for index in range(5_000)]
PROPERTIES = ", ".join(f"p{index} = 1" for index in range(2_000))


def test_each_step_of_stairs_is_a_shape(load):
    assert len(load(f"size = [99, 99]\nshapes = [{STAIRS * 500}]").shapes) == 500
    with pytest.raises(FileError, match=r"level\.dat.*500,000 shapes, counting each step"):
        load(f"size = [99, 99]\nshapes = [{STAIRS * 501}]")


def test_a_replay_has_the_same_limits(tmp_path):
    text = f"inputs = '1'\n[level]\nsize = [99, 99]\nshapes = [{STAIRS * 501}]"
    with pytest.raises(FileError, match=r"run\.replay.*each step"):
        Replay.load(write(tmp_path / "run.replay", text))


@pytest.mark.parametrize(
    ("meaning", "what"),
    [
        (f"route = {{offsets = {STOPS}}}", "stops of routes"),
        (f"object = 'coin', properties = {{{PROPERTIES}}}", "properties"),
    ],
    ids=["route", "properties"],
)
def test_what_a_legend_repeats_counts_each_time(load, meaning, what):
    with pytest.raises(FileError, match=f"2,000,000 .*{what}"):
        load(f"map = '{'m.' * 1_001}'\nlegend.m = {{{meaning}}}")


def test_zones_in_a_drawing_are_shapes(load):
    with pytest.raises(FileError, match="500,000 shapes"):
        load(("w#" * 1_000 + "\n") * 501, {"solid": "#", "zone": "w"})


def test_an_outline_counts_once_for_each_role(load, monkeypatch):
    monkeypatch.setattr("surefoot._formats.limits.MAX_TOTAL_VERTICES", 100)
    tile = shaped_tile(0, rectangle(polygon=points(*((x, x % 2) for x in range(60)))))
    level = tiled(object_layer("a", rectangle(gid=1)), tiles=[tile])
    assert len(load(level, {"solid": "a"}).shapes) == 1
    with pytest.raises(FileError, match="100 vertices"):
        load(level, {"solid": "a", "hazard": "a"})
