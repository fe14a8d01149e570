"""The docs' code runs, and their links lead somewhere."""

import doctest
import importlib
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import surefoot

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*) ?([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Each game loop in a page is closed, as a player would close it, after a few frames.
CLOSE_WINDOWS = """
import itertools, pygame
def flip_and_close(flip=pygame.display.flip, frames=itertools.count(1)):
    flip()
    if next(frames) % 10 == 0:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
pygame.display.flip = flip_and_close
"""


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def code_of(page):
    return [code for language, note, code in blocks(page) if language == "python" and not note]


@pytest.mark.parametrize("page", [*filter(code_of, PAGES)], ids=lambda page: page.name)
def test_a_pages_code_runs(page, tmp_path):
    for _, note, content in blocks(page):
        if title := re.search(r'title="(.+)"', note):
            (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title[1]).write_text(content, encoding="utf-8")
    code = "\n".join(code_of(page))
    calls = [f"{name}()" for name in re.findall(r"^def (test_\w+)\(\)", code, re.MULTILINE)]
    script = "\n".join([CLOSE_WINDOWS if "pygame" in code else "", code, *calls])
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "page.py"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | headless, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    "module",
    [
        "_formats.progress",
        "_formats.replay_file",
        "_motion.feel",
        "_motion.jumper",
        "_motion.move",
        "_simulation.simulation",
        "_simulation.world",
        "_world.level",
        "_world.rules",
        "_world.shapes",
        "nav._nav_graph",
        "nav._navigator",
    ],
)
def test_docstring_examples_run(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"surefoot.{module}"))
    assert attempted > failed == 0


def test_the_settings_page_is_made_from_the_code():
    script = runpy.run_path(ROOT / "scripts" / "make_settings_page.py")
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()


@pytest.mark.skipif(surefoot.COMPILED, reason="compiled classes have no docstrings")
def test_the_api_page_is_made_from_the_docstrings():
    script = runpy.run_path(ROOT / "scripts" / "make_api_page.py")
    page = script["page"]()
    assert [line for line in page.splitlines() if script["MISSING"] in line] == []
    is_fresh = script["PAGE"].read_text(encoding="utf-8") == page
    assert is_fresh, "docs/api.md is stale. Renew it with: python scripts/make_api_page.py"


def test_the_readmes_game_is_the_example():
    example = (ROOT / "examples" / "pygame_minimal.py").read_text(encoding="utf-8")
    assert code_of(ROOT / "README.md")[0] == example


def played_at(fps, callback, simulation, steer=None):
    """Run the guide's example with this callback. Returns its names, and 300 ticks' checksums."""
    names = {name: getattr(surefoot, name) for name in surefoot.__all__}
    exec(next(code for code in code_of(ROOT / "docs/guide.md") if callback in code), names)
    sim, checksums = names[simulation], []
    sim.on_tick(lambda sim: checksums.append(sim.checksum()))
    if steer:
        names[steer].control(x=1)
    while sim.tick < 300:
        sim.advance(1 / fps)
    return names, checksums[:300]


@pytest.mark.parametrize("fps", [7, 144])
def test_the_guides_crate_is_pushed_alike_at_any_frame_rate(fps):
    names, checksums = played_at(fps, "def push_crate", "yard", steer="pusher")
    assert checksums == played_at(60, "def push_crate", "yard", steer="pusher")[1]
    x, y, _ = names["yard"].world.position_of("crate")
    assert (6 <= x <= 7, y) == (True, 1)  # It has fallen into the pit.


@pytest.mark.parametrize("fps", [7, 144])
def test_the_guides_beetle_is_stomped_alike_at_any_frame_rate(fps):
    names, checksums = played_at(fps, "def stomp", "field")
    assert checksums == played_at(60, "def stomp", "field")[1]
    assert (list(names["field"].characters), names["knight"].x) == ([names["knight"]], 4)
