"""`Feel.from_pixels`, against the loop that it stands for."""

import pytest

from surefoot import Feel, InvalidValueError, Level, Simulation

NUMBERS = {"tile_size": 36, "gravity": 1, "jump_speed": 20, "run_speed": 5, "size": (24, 48)}
FLOOR = Level.from_text("P" + "." * 99 + "\n" + "#" * 100)


def usual_loop(gravity, jump_speed, run_speed):
    """The pixels run and risen on each frame of one jump, as a tutorial writes it, y down."""
    x = y = 0
    vel_y = -jump_speed
    while True:
        x += run_speed
        vel_y += gravity
        y += vel_y
        if y > 0:
            return
        yield x, -y


def flight(feel, fps):
    sim = Simulation(FLOOR, tick_rate=fps)
    player = sim.spawn(feel)
    sim.step()
    player.control(x=1, jump=True)
    while True:
        sim.step()
        if player.y <= 1:
            return
        yield player.x - 0.5, player.y - 1
        player.control(x=1)  # A tap is a full jump.


@pytest.mark.parametrize(
    ("tile", "gravity", "jump_speed", "run_speed", "fps"),
    [(36, 1, 20, 5, 60), (64, 0.8, 16, 8, 60), (16, 0.1, 3, 1, 60), (40, 0.75, 11, 5, 30)],
)
def test_a_jump_is_the_loop_s(tile, gravity, jump_speed, run_speed, fps):
    numbers = {"gravity": gravity, "jump_speed": jump_speed, "run_speed": run_speed}
    feel = Feel.from_pixels(tile_size=tile, size=(tile / 2, tile), fps=fps, **numbers)
    theirs = [(x / tile, y / tile) for x, y in usual_loop(**numbers)]
    ours = list(flight(feel, fps))
    assert max(y for _, y in ours) == pytest.approx(max(y for _, y in theirs), abs=1e-3)
    assert abs(len(ours) - len(theirs)) <= 1
    for (x, y), (loop_x, loop_y) in zip(ours, theirs, strict=False):
        assert x == pytest.approx(loop_x, abs=1e-3)
        assert y == pytest.approx(loop_y, abs=jump_speed / tile)  # Within one frame's move.


def test_it_has_the_size_and_no_assists():
    feel = Feel.from_pixels(**NUMBERS)
    assert (feel.width, feel.height, feel.jump_height) == (24 / 36, 48 / 36, 190 / 36)
    assert (feel.jump_buffer, feel.coyote_time, feel.step_height) == (0, 0, 0)
    assert Feel.from_pixels(**NUMBERS | {"jump_speed": -20, "tile_size": (36, 36)}) == feel


def test_it_stops_at_once_and_walks_over_slopes():
    sim = Simulation(Level.from_text("P./#\\.....\n##########"))
    player = sim.spawn(Feel.from_pixels(**NUMBERS))
    player.control(x=1)
    for _ in range(55):
        sim.step()
    x = player.x
    player.control()
    sim.step()
    assert (player.x, player.y, x > 7) == (x, 1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"gravity": 2000, "jump_speed": 700}, "pixels a frame"),
        ({"gravity": 980, "jump_speed": 1000}, "in pixels and frames"),
        ({"gravity": 0}, "no jump"),
        ({"tile_size": 0}, "tile_size"),
        ({"size": 24}, "width and a height"),
        ({"fps": 0}, "fps"),
    ],
)
def test_numbers_that_make_no_jump(change, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Feel.from_pixels(**NUMBERS | change)


def test_a_setting_in_pixels_points_to_it():
    with pytest.raises(InvalidValueError, match="from_pixels"):
        Feel(gravity=1)
