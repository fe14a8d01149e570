"""With no route, the report leads with the one thing that blocks the way."""

from textwrap import dedent

import pytest
from check.drawn_games import FATAL, game, play

from surefoot import COMPILED, Box, Feel, Level, Rule, load_level
from surefoot.check import check_level

slow = pytest.mark.skipif(not COMPILED, reason="slow uncompiled")

KEYS = [
    Rule("red key", gives="red key", removes="self"),
    Rule("red door", spends="red key", removes="self"),
]
RED = {"k": "red key", "D": ("red door", "solid")}


def drawn(text, **more):
    return Level.from_text(dedent(text).strip("\n"), **more)


LEDGE = "......G\n....###\n....###\nP...###\n#######"
TERRAIN = {
    "ledge": (LEDGE, "this ledge is 0.55 tiles too high", (4, 3)),
    "gap": ("P..........G\n###.......##", "this gap is 1.65 tiles too wide", (6, 0)),
    "wall": (
        ".......\n.......\n" + "...#...\n" * 3 + "P..#..G\n#######",
        "this wall is 1.55 tiles too high",
        (3, 2),
    ),
    "gap before a wall": (
        "..........#...\n" * 4 + "P.........#..G\n###.......####",
        "this gap is 1.65 tiles too wide",
        (6, 0),
    ),
    "gap before a ledge": (
        ".............G\n" + "............##\n" * 3 + "P...........##\n###.........##",
        "this gap is 3.65 tiles too wide",
        (6, 0),
    ),
    "floating": (
        "...G...\n..###..\n.......\n.......\n.......\nP......\n#######",
        "this ledge is 2.55 tiles too high",
        (3, 5),
    ),
    "sealed": ("#######\n...#...\nP..#..G\n#######", "this wall blocks the way", (3, 1)),
    "slot": ("#######\n...#...\nP.....G\n#######", "this ceiling is 0.5 tiles too low", (3, 2)),
    "low roof": (
        "###########\n...........\nP.........G\n###.....###",
        "this ceiling is too low for the jump",
        (5, 3),
    ),
    "floor": (
        "#####\n.....\n..P..\n#####\n.....\n..G..\n#####",
        "this floor blocks the way down",
        (2, 3),
    ),
}


@slow
@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("name", TERRAIN)
def test_terrain_is_named_and_measured(name, is_mirrored):
    text, words, (x, y) = TERRAIN[name]
    level = drawn("\n".join(row[:: -1 if is_mirrored else 1] for row in text.split()))
    blocker = check_level(level).blocker
    assert blocker.description == words
    column = level.size[0] - 1 - x if is_mirrored else x
    assert blocker.position[:2] == pytest.approx((column + 0.5, y + 0.5), abs=0.51)


@slow
def test_it_leads_the_text_in_the_editors_coordinates(tmp_path):
    (tmp_path / "a.txt").write_text(LEDGE)
    report = check_level(load_level(tmp_path / "a.txt"))
    assert str(report).startswith("this ledge is 0.55 tiles too high (line 2, column 5); no route")
    assert "also cut off: 1 surface" in str(report)
    assert report.blocker.unreached == report.unreached


@slow
def test_the_way_to_it_replays_and_the_route_stays_empty():
    report = check_level(drawn("P" + "." * 28 + "G\n" + "######..############.........#"))
    assert (report.inputs, report.path) == ((), ())
    player, kinds = play(report, report.replay(report.blocker).inputs)
    assert player.position == report.blocker.path[-1]
    assert player.x > 18
    assert not kinds & FATAL


@slow
def test_a_shelf_out_of_reach_is_neither_blamed_nor_folded():
    rows = ["##" + "." * 28, "." * 30, "P" + "." * 28 + "G", "#" * 20 + "........##"]
    report = check_level(drawn("\n".join(["." * 30, "." * 30, *rows])))
    assert report.blocker.description == "this gap is 2.65 tiles too wide"
    [shelf] = set(report.unreached) - set(report.blocker.unreached)
    assert shelf.position[0] < 3


@slow
@pytest.mark.parametrize(
    ("row", "words", "x"),
    [
        ([0, 0, 0, 2, 2, 2], "this ledge is 0.65 tiles too high", 3),
        ([0, 0, 3, 0, 0, 0], "this wall is 1.65 tiles too high", 2),
        ([0, 0, *[None] * 8, 0, 0], "this gap is 0.45 tiles too wide", 5),
    ],
)
def test_on_a_height_map(row, words, x):
    level = Level.from_heights([row] * 2, start=(0.5, 0, 0.5))
    blocker = check_level(level, Feel.preset("height_map"), goal=(len(row) - 0.5, 1.5)).blocker
    assert (blocker.description, int(blocker.position[0])) == (words, x)


def corridor(row, rules, **things):
    above = "".join(c if c.isupper() and c not in "PG" else "." for c in row)
    return game("\n".join(["#" * len(row), above, row, "#" * len(row)]), rules, **things)


@slow
def test_a_key_behind_its_own_door():
    report = check_level(corridor("P....D.k.G", KEYS, **RED))
    assert report.blocker.description == "the red key is behind the red door"
    assert report.blocker.position[0] == 5.5
    assert report.blocker.path[-1][0] > 3


@slow
def test_two_keys_behind_each_others_doors():
    blue = [
        Rule("blue key", gives="b", removes="self"),
        Rule("blue door", spends="b", removes="self"),
    ]
    level = corridor("k.B..P..D.b.G", KEYS + blue, b="blue key", B=("blue door", "solid"), **RED)
    assert check_level(level).blocker.description == (
        "the red key is behind the blue door, and the blue key is behind the red door"
    )


@slow
def test_too_few_coins():
    rules = [
        Rule("coin", gives="coin", removes="self"),
        Rule("gate", needs={"coin": 10}, removes="self"),
    ]
    level = corridor("Pcccccccc.D.ccG", rules, c="coin", D=("gate", "solid"))
    words = "the gate needs 10 coins and only 8 can be reached"
    assert check_level(level).blocker.description == words


@slow
def test_a_key_out_of_reach_blames_the_ledge():
    level = game(
        "#########\n......D..\nk.....D..\n##....D..\n##....D..\n##.P..D.G\n#########", KEYS, **RED
    )
    words = "this ledge is 0.55 tiles too high, on the way to the red key"
    assert check_level(level).blocker.description == words


@slow
def test_a_gate_that_shuts_too_soon():
    rules = [Rule("switch", removes="gate", lasts=0.5)]
    level = corridor("Ps..........D.G", rules, s="switch", D=("gate", "solid"))
    assert check_level(level).blocker.description == "the gate shuts again too soon, after 0.5 s"


@slow
def test_terrain_made_of_shapes():
    shapes = [Box(0, 0, 12, 1), Box(6, 1, 6, 2.85), Box(11, 3.85, 1, 1, role="goal")]
    blocker = check_level(Level((12, 8), shapes=shapes, start=(1, 1))).blocker
    assert blocker.description == "this ledge is 0.4 tiles too high"


def test_there_is_none_with_a_route_or_with_no_goal():
    assert check_level(drawn("P.G\n###")).blocker is None
    assert check_level(drawn("P..\n###")).blocker is None
