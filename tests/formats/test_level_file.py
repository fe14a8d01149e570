import pytest
from formats.builders import FIXTURES, drawn
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import (
    Box,
    FileError,
    Level,
    LevelObject,
    Polygon,
    Polyline,
    Ramp,
    Route,
    load_level,
    save_level,
)

places = st.floats(-1000, 1000)
sizes = st.floats(0, 100)
pairs = st.tuples(places, places)
names = st.text(max_size=6)
surfaces = {
    "role": st.sampled_from(["solid", "one_way", "bumper", "zone"]),
    "name": names,
    "grip": sizes,
    "conveyor": pairs,
    "auto_jump": st.booleans(),
}
routes = st.builds(Route, st.lists(pairs, min_size=1, max_size=3), loop=st.booleans(), pause=sizes)
boxes = st.builds(Box, places, places, sizes, sizes, places, route=st.none() | routes, **surfaces)
ramps = st.builds(Ramp, places, places, sizes, sizes, steps=st.integers(0, 5), **surfaces)
outlines = st.builds(Polygon, st.lists(pairs, min_size=3, max_size=5), **surfaces) | st.builds(
    Polyline, st.lists(pairs, min_size=2, max_size=5)
)
property_values = st.recursive(
    st.none() | st.booleans() | st.integers() | places | names,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=2),
    max_leaves=3,
)
objects = st.builds(
    LevelObject,
    names,
    places,
    places,
    places,
    width=sizes,
    depth=sizes,
    points=st.lists(pairs | st.tuples(places, places, places), max_size=2),
    kind=names,
    properties=st.dictionaries(names, property_values, max_size=2),
)
common = {"name": names, "side_walls": st.booleans(), "objects": st.lists(objects, max_size=2)}
side_views = st.builds(
    Level,
    st.just((8, 5)),
    shapes=st.lists(boxes | ramps | outlines, max_size=3),
    start=st.none() | pairs,
    tile_size=st.none() | st.just((16, 8)),
    _cells=st.just(b"") | st.binary(min_size=40, max_size=40),
    **common,
)
height_maps = st.builds(
    Level,
    st.sampled_from([(2, 3)]),
    heights=st.lists(st.tuples(*[st.none() | places] * 2), min_size=3, max_size=3),
    shapes=st.lists(boxes | ramps, max_size=3),
    start=st.none() | st.tuples(places, places, places),
    **common,
)


@settings(max_examples=80)
@given(side_views | height_maps)
def test_any_level_comes_back_equal(tmp_path, level):
    save_level(level, tmp_path / "level.toml")
    assert load_level(tmp_path / "level.toml") == level


@pytest.mark.parametrize("name", ["cave.tmx", "tower.ldtk", "grid.csv", "typed.toml"])
def test_any_format_can_be_saved(tmp_path, name):
    level = load_level(FIXTURES / name)
    save_level(level, tmp_path / "level.toml")
    assert load_level(tmp_path / "level.toml") == level


def test_a_typed_level():
    level = load_level(FIXTURES / "typed.toml")
    assert (level.name, level.start) == ("Café", (0.5, 1))
    assert drawn(level) == ["........", "..../#..", "#..#...#"]
    assert level.shapes[:5] == (
        Box(4, 0, 2, 1, conveyor=3),
        Box(6, 0, 1, 1, role="bumper", throw_height=7),
        Box(6, 1, 1, 2, name="door"),
        Box(1, 0, 2, 1, grip=0.1),
        Box(1, 4, 2, 0.5, route=Route([(0, 2)], speed=1.5, pause=0.25)),
    )
    assert [(each.name, each.x, each.y) for each in level.objects] == [
        ("coin", 2.5, 2),
        ("coin", 2.5, 1),
        ("sign", 1.5, 1),
    ]


def test_a_long_row_of_dots_is_not_a_deep_key(load):
    assert load(f"map = '''\n{'H.' * 500}\n'''").size == (1000, 1)


def test_a_legend_of_cells_and_separate_blocks(load):
    legend = 'X = "solid"\n"=" = ["ladder", "one_way"]\nb = { name = "brick", merge = false }'
    level = load(f"map = '''\n  bb=\n  X#X\n'''\n[legend]\n{legend}")
    assert drawn(level) == ["..*", "###"]
    assert level.shapes == (Box(0, 1, 1, 1, name="brick"), Box(1, 1, 1, 1, name="brick"))


def test_on_a_height_map_two_numbers_stand_on_the_ground(load):
    level = load("heights = '''\n0 1.5\n. 2\n'''\nstart = [1.5, 0.5]\ngoal = [1.5, 1.5]")
    assert (level.heights, level.start) == (((0, 1.5), (None, 2)), (1.5, 1.5, 0.5))
    assert level.shapes == (Box(1, 2, 1, 1, 1, role="goal"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("map = '#'\nstrat = [1, 1]", "line 2: unknown key 'strat'. Did you mean 'start'"),
        ("name = 'a'\nmap = '''\n..\n.x\n'''", "line 4, column 2: unknown character 'x'"),
        ('map = """\n/\\\n##\n"""', "line 1: .*between '''"),
        ("\nheights = '''\n0 0\n0\n'''", "line 4: this row has 1 columns"),
        ("heights = '''\n0 0\n0 o\n'''", "line 3, column 2: 'o' is not a number"),
        ("heights = '0 .'\nstart = [1.5, 0]", "line 2: there is no ground"),
        ("map = '#'\nheights = '0'", "exactly one of"),
        ("map = '#'\nshapes = [\n{box=[0,0,1,1]},\n{box=[0,0,1]},\n]", "line 4: box must be"),
        ("map = '#'\n[[shapes]]\nbox = [0,0,1,1]\ngrip = -1", "line 4: grip must be"),
        ("map = '#'\n[[shapes]]\nbox = [0,0,1,1]\nrol = 'zone'", "line 4: .*Did you mean 'role'"),
        ("map = '#'\n[[shape]]\nbox = [0,0,1,1]", "line 2: .*Did you mean 'shapes'"),
        ("map = '#'\n[legend]\nX = 'soild'", "line 3: .*Did you mean 'solid'"),
        ("map = '#'\nobjects = [{ name = 'a' }]", "line 2: at is missing"),
        ("format = 9\nmap = '#'", "newer Surefoot"),
        ("size = [100000, 100000]", "past the limit"),
        ("run_speed = 3", "not a level"),
        pytest.param("map = '#'\n" + "'a'.b." * 9999 + "c = 1", "nesting", id="deep key"),
    ],
)
def test_a_mistake_names_its_line(load, text, cause):
    with pytest.raises(FileError, match=cause):
        load(text)


def test_what_cannot_be_saved_is_refused(tmp_path):
    level = Level((1, 1), objects=[LevelObject("a", 0, 0, properties={"f": print})])
    with pytest.raises(FileError, match="cannot be saved"):
        save_level(level, tmp_path / "level.toml")
    assert not list(tmp_path.iterdir())
