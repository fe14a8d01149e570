"""When run.py compiles, and what it then runs. A script stands in for pip and the compiler."""

import os
import signal
import subprocess
import sys
import time
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
# An "extension" here is an empty file, and the command says which copy of the package ran.
PIP = """
import os, shutil, sys, time
from pathlib import Path

site, arguments = Path(__file__).parent, sys.argv
with open("calls", "a") as calls:
    calls.write("compile " * ("--target" in arguments) + "install " * ("--editable" in arguments))
if "--editable" in arguments:
    (site / "surefoot.pth").write_text(os.path.abspath("src"))
    (site / "pygame-2.dist-info").mkdir(exist_ok=True)
if "--target" in arguments:
    package = Path(arguments[arguments.index("--target") + 1], "surefoot")
    shutil.copytree("src/surefoot", package)
    if not Path("no compiler").exists():
        (package / "_native__mypyc.so").touch()
    Path("compiling").touch()
    while Path("hold").exists():
        time.sleep(0.02)
"""
MAIN = (
    "from surefoot import hot\nprint('compiled' if '.venv' in __file__ else 'source', hot.speed())"
)


@pytest.fixture(autouse=True)
def site(project):
    venv.create(".venv", symlinks=True)
    folder = next(project.glob(".venv/lib/*/site-packages"))
    (folder / "pip.py").write_text(PIP)
    Path("src/surefoot/__main__.py").write_text(MAIN)
    return folder


def start(*arguments, **variables):
    return subprocess.Popen(
        [sys.executable, "run.py", *arguments],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | variables,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(process):
    return process.communicate(timeout=60)[0].strip()


def run(*arguments, **variables):
    return finish(start(*arguments, **variables))


def calls():
    return Path("calls").read_text().split()


@pytest.fixture
def held_build(site):
    """A check whose build goes on until the file `hold` is deleted."""
    Path("hold").touch()
    with start("check") as process:
        while not Path("compiling").exists() and process.poll() is None:
            time.sleep(0.02)
        yield process
        Path("hold").unlink(missing_ok=True)


def test_only_check_waits_for_the_compiler_and_then_all_commands_use_its_build():
    for command in ("demo", "play", "replay", "info", "--version", "check --help"):
        assert run(*command.split()) == "source 6.0"
    assert run("check", SUREFOOT_PURE="1") == "source 6.0"
    assert calls() == ["install"]
    assert run("check") == run("check") == run("demo") == "compiled 6.0"
    assert run("demo", SUREFOOT_PURE="1") == "source 6.0"
    assert calls() == ["install", "compile"]


def test_an_edit_to_uncompiled_code_is_seen_and_compiles_nothing(edit):
    Path("src/surefoot/old.py").touch()
    run("build")
    edit("cold.py", "return x * 2", '"""Tenfold."""\n    return x * 10  # Faster.')
    Path("src/surefoot/old.py").rename("src/surefoot/new.py")
    edit("__main__.py", "import hot", "import hot, new")
    assert run("check") == "compiled 30.0"
    assert not Path(".venv/compiled/surefoot/old.py").exists()
    assert calls() == ["install", "compile"]


@pytest.mark.parametrize(
    "change",
    [
        ("hot.py", "scale(LIMIT)", "scale(4.0)"),
        ("cold.py", "3.0", "4.0"),
        ("cold.py", "-> float:\n    return x * 2", "-> object:\n    return 8.0"),
    ],
    ids=["compiled code", "a constant that it copies", "a type that it relies on"],
)
def test_a_stale_build_is_never_run(edit, change):
    run("build")
    edit(*change)
    assert (run("demo"), run("check")) == ("source 8.0", "compiled 8.0")


def test_a_build_does_not_hold_up_the_demo_and_is_shared_with_a_second_check(held_build):
    second = start("check")
    assert run("demo") == "source 6.0"
    Path("hold").unlink()
    assert finish(held_build) == finish(second) == "compiled 6.0"
    assert calls() == ["install", "compile"]


def test_an_edit_during_a_build_is_not_missed(held_build, edit):
    edit("hot.py", "scale(LIMIT)", "scale(4.0)")
    Path("hold").unlink()
    assert finish(held_build) == "compiled 8.0"
    assert calls() == ["install", "compile", "compile"]


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_build_is_not_used_and_blocks_nothing(held_build, stop, status):
    os.killpg(held_build.pid, getattr(signal, stop))
    assert held_build.wait(60) == status
    Path("hold").unlink()
    assert (run("demo"), run("check")) == ("source 6.0", "compiled 6.0")


def test_a_failed_build_is_tried_again_only_when_asked():
    Path("no compiler").touch()
    assert run("check") == "source 6.0"
    Path("no compiler").unlink()
    assert run("check") == "source 6.0"
    run("build")
    assert run("check") == "compiled 6.0"
    assert calls() == ["install", "compile", "compile"]


def test_packages_that_another_tool_removed_are_installed_again(site):
    run("demo")
    (site / "pygame-2.dist-info").rmdir()
    run("demo")
    assert calls() == ["install", "install"]


def test_an_environment_that_uv_made_is_filled_by_uv(site, tmp_path):
    uv = tmp_path / "uv"
    uv.write_text('#!/bin/sh\nexec .venv/bin/python -m by_uv "$@"')
    uv.chmod(0o755)
    (site / "pip.py").rename(site / "by_uv.py")
    with Path(".venv/pyvenv.cfg").open("a") as config:
        config.write("uv = 0.9\n")
    assert run("check", UV=str(uv)) == "compiled 6.0"
    assert not (site / "pip").exists()
