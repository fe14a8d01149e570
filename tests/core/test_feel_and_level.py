import dataclasses
import math

import numpy as np
import pytest

from surefoot import Box, Feel, InvalidValueError, Level, Polygon, Ramp, Route, SurefootError

NUMBERS = [field.name for field in dataclasses.fields(Feel) if field.type is not bool]


@pytest.mark.parametrize("value", [math.nan, math.inf, -1, "6", None, 10**400])
def test_every_number_is_checked(value):
    for name in NUMBERS:
        if (name, value) == ("swim_buoyancy", -1):
            continue  # It sinks.
        with pytest.raises(InvalidValueError, match=f"^{name} must be"):
            Feel(**{name: value})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Feel(jump_hieght=3), "Did you mean 'jump_height'"),
        (lambda: Feel().replace(coyote=3), "Did you mean 'coyote_time'"),
        (lambda: Feel.preset("percise"), "Did you mean 'precise'"),
        (lambda: Feel(air_jumps=1.5), "whole number"),
        (lambda: Feel(wall_jump="no"), "true or false"),
        (lambda: Level.from_text("P..\n#x#"), "line 2, column 2: unknown character 'x'"),
        (lambda: Level.from_text("P.P\n###"), "line 1, column 3: a second start"),
        (lambda: Level.from_text("\n"), "empty"),
        (lambda: Level.from_text("X", {"sold": "X"}), "Did you mean 'solid'"),
        (lambda: Level.from_text("X", {"solid": "Y"}), "matches nothing"),
        (lambda: Level.from_heights([[0, 0], [0]]), r"heights\[1\] has 1 columns"),
        (lambda: Level.from_heights([[0, math.nan]]), r"heights\[0\]\[1\]"),
        (lambda: Level.from_heights([[0]], start=(0, 0)), "three numbers"),
        (lambda: Level.from_heights([[0]], shapes=[Polygon([(0, 0)] * 3)]), "side views"),
        (lambda: Level((100_000, 100_000)), "past the limit"),
        (lambda: Box(0, 0, -1, 1), "width"),
        (lambda: Box(0, 0, 1, 1, role="oneway"), "Did you mean 'one_way'"),
        (lambda: Ramp(0, 0, 1, 1, rises="up"), "direction"),
        (lambda: Route([]), "offsets"),
    ],
)
def test_errors_name_the_cause(make, message):
    with pytest.raises(SurefootError, match=message) as caught:
        make()
    assert isinstance(caught.value, ValueError)


def test_a_feel_is_frozen_and_compares_by_value():
    assert {Feel(run_speed=6), Feel(run_speed=np.float32(6)), Feel.preset("default")} == {Feel()}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Feel().run_speed = 7


def test_the_default_legend():
    level = Level.from_text("P -/\\\n#H^BG")
    assert (level.size, level.start, level.tile_size) == ((5, 2), (0.5, 1), None)
    roles = [" ".join(level.roles_at(x, y)) for y in (1, 0) for x in range(5)]
    assert roles == [
        "",
        "",
        "one_way",
        "slope_up",
        "slope_down",
        "solid",
        "ladder",
        "hazard",
        "bumper",
        "goal",
    ]


def test_roles_replace_the_legend():
    level = Level.from_text("M-#\nXXS", {"solid": ["X", "S", "absent"], "start": "M"})
    assert (level.start, level.roles_at(1, 1), level.roles_at(2, 1)) == ((0.5, 1), set(), set())
    assert level.roles_at(2, 0) == {"solid"}


@pytest.mark.parametrize("text", ["\ufeffP\r\n##\r\n\r\n", "\n    P.\n    ##\n    ", "P \r##"])
def test_a_map_reads_alike_however_it_was_typed(text):
    assert Level.from_text(text) == Level.from_text("P.\n##")


def test_heights_can_be_an_array():
    assert Level.from_heights(np.arange(6).reshape(2, 3)).heights == ((0, 1, 2), (3, 4, 5))
