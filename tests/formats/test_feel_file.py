import dataclasses
import tomllib

import pytest
from formats.builders import FIXTURES, write

from surefoot import Feel, FileError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hero.toml"


def test_every_setting_is_saved_exactly(path):
    feel = Feel.preset("precise").replace(run_speed=0.1 + 0.2)
    feel.save(path)
    assert Feel.load(path) == feel
    saved = tomllib.loads(path.read_text("utf-8"))
    assert saved.items() <= {"format": 1, **dataclasses.asdict(feel)}.items()
    assert saved.keys() == tomllib.loads((FIXTURES / "format1/feel.toml").read_text("utf-8")).keys()


def test_a_typed_file_builds_on_a_preset(path):
    write(path, 'preset = "floaty"\nair_jumps = 2')
    assert Feel.load(path) == Feel.preset("floaty").replace(air_jumps=2)


def test_saving_keeps_comments_layout_and_line_ends(path):
    write(path, "# Héros\r\nheight   = 1.50\r\n\r\nrun_speed = 3  # slow\r\n")
    Feel(run_speed=4.5).save(path)
    kept = "# Héros\r\nheight   = 1.50\r\n\r\nrun_speed = 4.5  # slow\r\n"
    assert kept in path.read_bytes().decode()
    assert tomllib.loads(path.read_text("utf-8"))["coyote_time"] == Feel().coyote_time


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# run_sped = 1\nrun_sped = 3", "line 2: unknown setting 'run_sped'.*'run_speed'"),
        ("height = 1\nwidth = -1", "line 2: width must be"),
        ("run_speed = nan", "line 1: run_speed must be"),
        ("run_speed = 1,5", "line 1.*with a point"),
        ("wall_jump = True", "line 1.*lower case"),
        ("preset = precise", "line 1.*in quotes"),
        ('preset = "precice"', "line 1.*Did you mean 'precise'"),
        ("width = 1\nwidth = 2\n", "line 2.*set twice"),
        ("format = 3\nnovelty = 1", "newer Surefoot"),
        ("map = '#'", "not a feel file"),
        ("Dear diary", "not valid TOML"),
    ],
)
def test_a_bad_file_is_explained_and_never_overwritten(path, text, cause):
    write(path, text)
    for use in (Feel.load, Feel().save):
        with pytest.raises(FileError, match=f"hero.toml.*{cause}"):
            use(path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    "feel", ['feel = "floaty"\n', '[feel]\npreset = "floaty"\n', 'feel = "sub/linked.toml"\n']
)
def test_the_feel_of_a_settings_file(tmp_path, feel):
    write(tmp_path / "sub" / "linked.toml", 'preset = "floaty"')
    path = write(tmp_path / "surefoot.toml", f'{feel}[roles]\nsolid = "X"  # mine\n')
    assert Feel.load(path) == Feel.preset("floaty")
    Feel(run_speed=9).save(path)
    assert Feel.load(path) == Feel(run_speed=9)
    assert '[roles]\nsolid = "X"  # mine\n' in path.read_text()


def test_an_empty_file_is_no_feel_but_can_be_saved_over(path):
    with pytest.raises(FileError, match="empty"):
        Feel.load(write(path, ""))
    Feel().save(path)
    assert Feel.load(path) == Feel()


def test_a_subclass_keeps_its_own_settings(path):
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Glider(Feel):
        glide_speed: float = 2.0

    Glider(glide_speed=3.5).save(path)
    assert Glider.load(path) == Glider(glide_speed=3.5)


@pytest.mark.parametrize(
    "before", ["", "run_speed = 7", 'preset = "top_down"', "ledge_grab = true"]
)
def test_a_newer_setting_is_saved_only_where_it_is_needed(tmp_path, before):
    path = tmp_path / "hero.toml"
    path.write_text(before)
    Feel().save(path)
    assert (Feel.load(path), "swim" in path.read_text()) == (Feel(), False)
    assert path.read_text().startswith("format = 1\n")
    Feel(swim_speed=4).save(path)
    assert (Feel.load(path), "swim_inertia" in path.read_text()) == (Feel(swim_speed=4), True)
    assert path.read_text().startswith("format = 2\n")
