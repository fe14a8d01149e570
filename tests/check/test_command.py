import json
import os
import signal
import subprocess
import sys
import time

import pytest
from check.drawn_games import game
from formats.builders import FIXTURES, tile_layer, tiled, tower, write
from PIL import Image

from surefoot import COMPILED, Feel, Replay, Rule, Simulation, save_level
from surefoot._cli.check_progress import progress_bars
from surefoot._cli.main import main
from surefoot._playground.game import Game
from surefoot.check import CheckProgress

GAP = "P...........G\n#####....####\n"
WALL = ".....G\n...###\n...###\nP..###\n######\n"
PIT = "P.....G\n" + "##..###\n" * 4 + "#######\n"


@pytest.fixture
def surefoot(monkeypatch, capsys, tmp_path):
    """Runs the command in a folder that holds gap.txt, wall.txt and pit.txt."""
    monkeypatch.chdir(tmp_path)
    for name, text in (("gap", GAP), ("wall", WALL), ("pit", PIT)):
        (tmp_path / f"{name}.txt").write_text(text)

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["surefoot", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        output = capsys.readouterr()
        assert stop.value.code == code, output
        return output.err + output.out if code == 2 else output.out

    return run


def test_the_table_is_in_the_editors_coordinates(surefoot):
    text = surefoot("check", "gap.txt", "--min-window", "100ms")
    assert text.startswith("PASS gap.txt: passable")
    assert "line 1, column 6  window 15 ticks, 250 ms" in text
    assert "Widest gap: 5.35 tiles (window 1 tick" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["wall.txt"], "no route found (search exhausted)"),
        (["gap.txt", "--budget", "50"], "no route found (budget spent)"),
        (["gap.txt", "--min-window", "20ticks"], "1 jump under 333 ms"),
        (["pit.txt"], "1 trap"),
    ],
)
def test_failures(surefoot, arguments, words):
    assert words in surefoot("check", *arguments, code=1)


MOVES = """
class Hop:
    def tick(self, motor):
        if motor.jump_waiting and motor.grounded:
            motor.spend_jump()
            motor.set_velocity(y=22)

class Broken:
    def tick(self, motor):
        motor.memory["fuel"]
"""


@pytest.fixture
def own_moves(tmp_path, monkeypatch):
    (tmp_path / "checked_game.py").write_text(MOVES)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("checked_game", None)


@pytest.mark.usefixtures("own_moves")
def test_every_job_gets_the_games_own_moves(surefoot):
    options = "--move", "checked_game:Hop", "--quick", "--jobs", 2, "--json"
    levels = json.loads(surefoot("check", "gap.txt", "pit.txt", *options))["levels"]
    assert [level["moves"] for level in levels] == [["Hop"], ["Hop"]]


@pytest.mark.usefixtures("own_moves")
@pytest.mark.parametrize(
    ("name", "words"), [("Broken", "checked_game.py, line 10"), ("Hopp", "Choose from: Hop")]
)
def test_a_bad_move_is_named(surefoot, name, words):
    options = "--move", f"checked_game:{name}", "--jobs", 2
    assert words in " ".join(surefoot("check", "gap.txt", "pit.txt", *options, code=2).split())


@pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")
def test_the_way_into_a_trap_is_saved_beside_the_route(surefoot, tmp_path):
    text = surefoot("check", "pit.txt", "missing.txt", "--replay", "way.replay", code=2)
    assert "Wrote way-pit-trap-1.replay, the way into the trap at line 5" in text
    assert "y 1.00" in surefoot("replay", "way-pit-trap-1.replay", "--gif", "trap.gif")


@pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")
def test_it_tells_the_order_and_a_route_replays_through_its_death(surefoot, tmp_path):
    rules = [Rule("key", gives="key", removes="self"), Rule("door", spends="key", removes="self")]
    drawing = "########\n....D...\n..P.D..G\n#.######\n#.######\n#.######\n#k######\n#^######"
    save_level(game(drawing, rules, k="key", D=("door", "solid")), tmp_path / "well.toml")
    text = surefoot("check", "well.toml", "--replay", "way.replay")
    assert "Order: key, death, door, goal." in text
    assert "Needed: key." in text
    run = Game.of_replay(Replay.load("way.replay"))
    while not run.over:
        run.step({})
    assert (run.attempt.falls, run.attempt.finished_at) == (1, len(run.script))
    (facts,) = json.loads(surefoot("check", "well.toml", "--quick", "--json"))["levels"]
    assert facts["order"] == ["key", "death", "door", "goal"]


def test_traps_can_be_allowed(surefoot):
    assert "1 trap" in surefoot("check", "pit.txt", "--allow-traps")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere.txt"], "nowhere.txt"),
        (["gap.txt", "--min-window", "100"], "100ms"),
        (["gap.txt", "--min-window", "soon"], "100ms"),
        (["gap.txt", "--feel", "bouncy"], "bouncy"),
        (["gap.txt", "--goal", "door"], "door"),
        (["gap.txt", "--solid", "#"], "--start"),
        (["gap.txt", "--replay", "gap.txt"], "overwrite"),
        (["gap.txt", "--replay", "out.png", "--picture", "out.png"], "its own"),
        (["gap.txt", "--replay", "absent/route.replay"], "absent"),
        (["gap.txt", "--picture", "out.doc"], ".png"),
    ],
)
def test_bad_input(surefoot, tmp_path, arguments, words):
    assert words in surefoot("check", *arguments, code=2)
    assert (tmp_path / "gap.txt").read_text() == GAP


def test_a_replay_does_not_overwrite_the_feel(surefoot):
    Feel(run_speed=7).save("hero.toml")
    arguments = "gap.txt", "--feel", "hero.toml", "--replay", "hero.toml"
    assert "overwrite" in surefoot("check", *arguments, code=2)
    assert Feel.load("hero.toml").run_speed == 7


def test_json(surefoot):
    facts = json.loads(surefoot("check", "gap.txt", "wall.txt", "--json", "--jobs", 1, code=1))
    gap, wall = facts["levels"]
    assert (facts["ok"], gap["ok"], wall["verdict"]) == (False, True, "no_route")
    assert gap["jumps"][0]["window_ticks"] == 15
    assert gap["reach"]["ledges"][0]["tiles"] == 2.45
    assert wall["unreached"][1]["short_by"] == pytest.approx(0.55, abs=0.01)
    assert wall["unreached"][1]["nearest"]["editor"]["label"] == "line 2, column 3"


def test_the_replay_reaches_the_goal(surefoot):
    surefoot("check", "gap.txt", "--replay", "route.replay", "--start", "2,1", "--goal", "11,1")
    replay = Replay.load("route.replay")
    sim = Simulation(replay.level)
    player = sim.spawn(replay.feel, replay.start)
    for controls in replay.inputs:
        player.control(**controls)
        sim.step()
    assert "reached_goal" in [event.kind for event in player.events]


def test_a_folder_with_pictures(surefoot, tmp_path):
    Feel().save(tmp_path / "hero.toml")
    (tmp_path / "README.txt").write_text("Not a level!")
    (tmp_path / "tiles.json").write_text('{"type": "tileset"}')
    assert "1 of 3 levels passed" in surefoot("check", ".", "--picture", "out.png", code=1)

    def colours(name):
        return {colour for _, colour in Image.open(name).getcolors(1 << 20)}

    easy, trap, blocker = (110, 230, 130), (255, 96, 40), (255, 112, 112)
    assert colours("out-gap.png") & {easy, trap, blocker} == {easy}
    assert trap in colours("out-pit.png")
    assert blocker in colours("out-wall.png")


def test_no_level_of_a_folder_goes_unchecked(surefoot, tmp_path):
    (tmp_path / "end_credits.txt").write_text(GAP)
    (tmp_path / "CREDITS.txt").write_text("Pictures\nby the authors\n")
    (tmp_path / "cut.json").write_text('{"height": 4, "lay')
    text = surefoot("check", ".", "--jobs", 1, code=2)
    assert "PASS end_credits.txt" in text
    assert "cut.json" in text
    assert "CREDITS.txt" not in text


def test_one_bad_file_does_not_hide_the_others(surefoot, tmp_path):
    (tmp_path / "broken.tmx").write_text("<map")
    text = surefoot("check", "broken.tmx", "gap.txt", code=2)
    assert "broken.tmx" in text
    assert "PASS gap.txt" in text


def test_every_level_of_a_project(surefoot):
    facts = json.loads(surefoot("check", FIXTURES / "tower.ldtk", "--json", code=1))
    assert [level["level"] for level in facts["levels"]] == ["Hall", "Roof"]


def test_notes_come_with_the_verdict(surefoot, tmp_path):
    (tmp_path / "spikes.txt").write_text("P.^.G\n#####")
    arguments = "check", "spikes.txt", "--solid", "#", "--start", "P", "--goal", "G"
    assert "Note: these characters have no role, so they are empty: '^'" in surefoot(*arguments)
    assert "'^'" in json.loads(surefoot(*arguments, "--json"))["levels"][0]["notes"][0]


def test_a_lost_start_is_pointed_out(surefoot):
    assert "--start P" in surefoot("check", "gap.txt", "--solid", "#", code=2)


def test_the_last_line_names_what_was_skipped(surefoot, tmp_path):
    project = tower()
    project["levels"][1]["layerInstances"] = project["levels"][0]["layerInstances"][1:]
    write(tmp_path / "all/tower.ldtk", project)
    write(tmp_path / "all/a.p8", "pico-8 cartridge")
    write(tmp_path / "all/b.json", {"tilemap": {"0;1": 1}})
    write(tmp_path / "all/rules.txt", "walls.tmj\n")
    write(
        tmp_path / "all/walls.tmj", tiled(tile_layer("input_a", "1"), tile_layer("output_a", "1"))
    )
    write(tmp_path / "all/walls_input_a.csv", "0,1")
    last = surefoot("check", "all", "--jobs", 1, "--goal", "right").splitlines()[-1]
    assert last.replace(f"all{os.sep}", "") == (
        "1 of 1 levels passed. 5 skipped: "
        "tower.ldtk: Roof; a.p8; b.json; walls.tmj; walls_input_a.csv"
    )


def test_ldtk_s_backups_and_exports_are_not_levels(surefoot, tmp_path):
    project = tower()
    del project["levels"][1]
    for name in ("a.ldtk", "a/backups/old/a.ldtk", "kept/id_2025-01-01_10-00-00/a.ldtk"):
        write(tmp_path / "all" / name, project)
    write(tmp_path / "all/a/simplified/Hall/Walls.csv", "0,0\n1,1")
    write(tmp_path / "all/a/tiled/Hall.tmx", "<map/>")
    write(tmp_path / "all/backups/mine.txt", GAP)
    facts = json.loads(surefoot("check", "all", "--json", "--jobs", 1, "--goal", "right"))
    assert [os.path.basename(each["file"]) for each in facts["levels"]] == ["a.ldtk", "mine.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_linked_folders_are_searched_once(surefoot, tmp_path):
    write(tmp_path / "all/a.txt", GAP)
    write(tmp_path / "far/b.txt", WALL)
    for name, target in {"more": "far", "loop": "all", "lost": "gone"}.items():
        (tmp_path / "all" / name).symlink_to(tmp_path / target)
    text = surefoot("check", "all", "--jobs", 1, code=1)
    assert "FAIL all/more/b.txt" in text
    assert text.endswith("1 of 2 levels passed. 1 skipped: all/lost\n")


def test_a_folder_that_cannot_be_read_is_an_error(surefoot, tmp_path, monkeypatch):
    write(tmp_path / "all/a.txt", GAP)
    write(tmp_path / "all/locked/b.txt", WALL)
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert "locked: this folder cannot be read" in surefoot("check", "all", code=2)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")
@pytest.mark.parametrize("command", ["check", "check --json", "info", "info --json"])
def test_a_full_disk_is_not_a_failed_level(tmp_path, command):
    arguments = [sys.executable, "-m", "surefoot", *command.split(), write(tmp_path / "a.txt", GAP)]
    with open("/dev/full", "w") as full:
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith("Error: the output cannot be written: No space left on device\n")


def test_only_paths_are_expanded(surefoot, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    write(tmp_path / "home/set [1]/stars.txt", "P~.G\n****")
    write(tmp_path / "home/hero.toml", "run_speed = 7")
    roles = "--solid", "*", "--zone", "~", "--start", "P", "--goal", "G"
    surefoot("check", "~/set [1]/*.txt", *roles, "--feel", "~/h*.toml", "--replay", "~/a.replay")
    assert Replay.load(tmp_path / "home/a.replay").feel.run_speed == 7
    assert "1 of 3 levels" in surefoot("check", "*.txt", "--jobs", 1, code=1)
    assert "13 x 2" in surefoot("info", "g?p.txt")
    for command in ("info", "play", "replay"):
        assert "matches 3 files" in surefoot(command, "*.txt", code=2)
    assert "*.tmx" in surefoot("check", "*.tmx", code=2)


def test_a_file_whose_name_looks_like_a_pattern_is_itself(surefoot, tmp_path):
    write(tmp_path / "[g]ap.txt", WALL)
    assert "FAIL [g]ap.txt" in surefoot("check", "[g]ap.txt", code=1)


@pytest.mark.parametrize(("seconds", "is_said"), [(0, not COMPILED), (600, False)])
def test_a_slow_uncompiled_check_says_once_how_to_be_fast(surefoot, monkeypatch, seconds, is_said):
    said = []
    monkeypatch.setattr("surefoot._cli.check_progress._SLOW_SECONDS", seconds)
    monkeypatch.setattr("surefoot._cli.check_progress.say", lambda text, errors: said.append(text))
    surefoot("check", ".", "--jobs", 1, code=1)
    assert ["SUREFOOT_PURE" in text for text in said] == [True] * is_said


def test_a_quick_check_says_what_it_did_not_look_for(surefoot):
    (line,) = surefoot("check", "pit.txt", "--quick").splitlines()
    assert line.startswith("PASS pit.txt: passable")
    assert line.endswith("no search for windows, traps or unreached places")
    (level,) = json.loads(surefoot("check", "wall.txt", "--quick", "--json", code=1))["levels"]
    assert (level["quick"], level["verdict"]) == (True, "no_route")
    assert "--min-window" in surefoot("check", "pit.txt", "--quick", "--min-window", "1s", code=2)


def test_a_terminal_is_shown_how_far_one_level_has_got(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with progress_bars(["[red]a.txt"]) as bars:
        bars.show(0, CheckProgress(3, 40, 20_000))
    shown = capsys.readouterr().err
    assert "[red]a.txt" in shown
    assert "3 of 40 surfaces, 20,000 ticks" in shown


def test_reach(surefoot):
    facts = json.loads(surefoot("reach", "--feel", "classic", "--json"))
    assert facts["ledges"][0]["tiles"] == 4.4
    assert [gap["tiles"] for gap in facts["gaps"]] == [9.35, 9, 8]
    assert facts["gaps"][0]["window_ticks"] < facts["gaps"][2]["window_ticks"]


@pytest.mark.skipif(not COMPILED, reason="slow uncompiled")
@pytest.mark.parametrize(
    "feel",
    [Feel(air_jumps=10**6), Feel(dash_charges=10**6, dash_directions=4), Feel(run_speed=1000)],
)
def test_a_reach_past_what_is_measured_says_so(surefoot, feel):
    feel.save("hero.toml")
    assert "may reach further" in surefoot("reach", "--feel", "hero.toml")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("is_ctrl_c", [True, False], ids=["ctrl-c", "terminated"])
def test_no_worker_outlives_the_command(tmp_path, is_ctrl_c):
    long_level = "P" + "." * 39_998 + "G\n" + "######.." * 4_999 + "#" * 8
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(long_level)
    # Says when it has been imported, so that the signal does not race Python's own start.
    script = "import surefoot._cli.main as m, surefoot._cli.check_jobs; print(flush=True); m.main()"
    # Where workers are not forked, Python itself warns as it tidies up after a killed parent.
    python = [sys.executable, "-W", "ignore:resource_tracker"]
    command = [*python, "-c", script, "check", tmp_path, "--jobs", "2"]
    with subprocess.Popen(
        command,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background ignores Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        time.sleep(0.7)
        if is_ctrl_c:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.terminate()
        _, errors = process.communicate(timeout=20)  # The pipes close only when the workers end.
    expected = (130, "Stopped.") if is_ctrl_c else (-signal.SIGTERM, "")
    assert (process.returncode, errors.strip()) == expected
