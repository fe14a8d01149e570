"""`demo`, `play` and `replay`, run as a user runs them."""

import os
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from surefoot import Feel, Level, Replay
from surefoot._playground.file_names import free_path
from surefoot._playground.game import Game
from surefoot._playground.gif import Shot, _frames, is_own_gif, write_gif

SHORT = Replay(Level.from_text("P...G\n#####"), Feel(), [{"x": 1}] * 60)
DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
# Windows and macOS always have a display, unless SDL is told not to use it.
UNSEEN = {} if sys.platform == "linux" else {"SDL_VIDEODRIVER": "dummy"}


def start(*arguments, **environment):
    environment = {k: v for k, v in os.environ.items() if k not in DISPLAYS} | UNSEEN | environment
    command = [sys.executable, "-m", "surefoot", *arguments]
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def surefoot(*arguments, **environment):
    with start(*arguments, **environment) as process:
        try:
            output = process.communicate(timeout=120)[0]
        finally:
            process.kill()
    assert "Traceback" not in output
    return process.returncode, output


def test_with_no_display_demo_films_both_worlds_and_spares_other_files():
    Path("surefoot-side.gif").write_text("mine")
    code, output = surefoot("demo")
    assert code == 0
    assert output.startswith("There is no display")
    assert output.count("reached the goal") == 2
    assert Path("surefoot-side.gif").read_text() == "mine"
    for name in ("surefoot-side-2.gif", "surefoot-height.gif"):
        with Image.open(name) as gif:
            assert gif.n_frames > 200
    assert free_path("surefoot-side", ".gif", is_own_gif) == Path("surefoot-side-2.gif")


@pytest.mark.parametrize("driver", ["dummy", "offscreen", "none-such"])
def test_play_refuses_a_window_that_nobody_can_see(driver):
    Path("cave.txt").write_text("....\n####")
    code, output = surefoot("play", "cave.txt", SDL_VIDEODRIVER=driver)
    assert code == 2
    assert "has no start" in output
    assert "no display" in output


def test_replay_tells_how_the_run_ends_and_films_it():
    SHORT.save("run.replay")
    code, output = surefoot("replay", "run.replay")
    assert (code, "reached the goal in 0.6 s" in output) == (0, True)
    assert surefoot("replay", "run.replay", "--gif", "run.gif")[0] == 0
    with Image.open("run.gif") as gif:
        assert gif.n_frames * gif.info["duration"] == 2_000


def test_a_gif_decodes_to_what_was_drawn():
    shot = Shot((240, 136), frame_ms=100)
    write_gif(SHORT, Path("run.gif"), shot)
    drawn = islice(_frames(Game.of_replay(SHORT), shot, 0, 0.1), 10)
    with Image.open("run.gif") as gif:
        for index, frame in enumerate(drawn):
            gif.seek(index)
            error = ImageChops.difference(gif.convert("RGB"), frame).convert("L")
            assert error.getextrema()[1] < 50
            assert ImageStat.Stat(error).mean[0] < 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "absent.tmx"], "absent.tmx: no such file"),
        (["replay", "run.replay", "--gif", "run.replay"], "must end in .gif"),
        (["replay", "run.replay", "--gif", "absent/run.gif"], "folder does not exist"),
        (["replay", "long.replay", "--gif", "run.gif"], "at most 600 s"),
    ],
)
def test_bad_input_is_explained(arguments, cause):
    SHORT.save("run.replay")
    Replay(SHORT.level, SHORT.feel, [{}] * 40_000).save("long.replay")
    code, output = surefoot(*arguments)
    assert (code, cause in output) == (2, True)


@pytest.mark.parametrize("value", ["*", "~", "%HERO%"])
def test_an_option_that_is_no_path_arrives_as_it_was_typed(value):
    Path("cave.txt").write_text("P..G\n####")
    code, output = surefoot("check", "cave.txt", "--min-window", value, HERO="1s")
    assert (code, value in output) == (2, True)


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def test_real_keys_double_jump_in_both_worlds(display):
    def xdotool(script):
        command = ["xdotool", *script.split()]
        subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True, timeout=30)

    with start("demo", DISPLAY=display) as process:
        try:
            for world in ("side", "height"):
                # N starts and saves a recording, so a file shows that the window is taking keys.
                for _ in range(100):
                    xdotool("mousemove 300 200 key n key n sleep 0.3")
                    if Path(f"{world}.replay").exists():
                        break
                # Tick by tick, so that a busy machine cannot change the run.
                ticks = "key period " * 12
                xdotool(f"key Return key n key p keydown Left keydown space {ticks} keyup space")
                xdotool(f"key space {ticks} keyup Left key n key Tab")
            xdotool("key Escape")
            assert process.wait(30) == 0
        finally:
            process.kill()
    for world in ("side", "height"):
        runs = map(Replay.load, Path().glob(f"{world}*.replay"))
        game = Game.of_replay(max(runs, key=lambda run: sum(map(len, run.inputs))))
        game.advance(60)
        assert [event.jump for event in game.take_events() if event.jump] == ["ground", "air"]
        assert game.player.x < game.level.start[0] - 1
