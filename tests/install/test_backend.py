"""The build backend, called as an installer calls it. Nothing here uses the network."""

import os
import platform
import subprocess
import sys
import tarfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

pytest.importorskip("setuptools", minversion="77")
pytest.importorskip("mypyc")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC does not choose the compiler there")
NO_COMPILER = {"CC": "no-such-compiler"}


def hook(call, before="pass", **variables):
    code = f"{before}; import backend; print(backend.{call})"
    environment = os.environ | {"PYTHONPATH": "build_support"} | variables
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(before="pass", **variables):
    """What the build said, and what the wheel's package says when it is run."""
    said = hook("build_wheel('dist')", before, **variables)
    with zipfile.ZipFile(Path("dist", said.split()[-1])) as wheel:
        wheel.extractall("site")
    return said, python("-m", "surefoot")


def python(*arguments):
    return subprocess.check_output(
        [sys.executable, "-S", *arguments], cwd="site", text=True
    ).strip()


@pytest.fixture
def compiler(project):
    if hook("has_compiler()").strip() != "True":
        pytest.skip("needs a C compiler")


@pytest.mark.parametrize(
    ("kind", "variables", "wants_mypy"),
    [
        ("wheel", {}, True),
        ("wheel", {"SUREFOOT_PURE": "1"}, False),
        ("wheel", NO_COMPILER, False),
        ("editable", {}, False),
        ("sdist", {}, False),
    ],
)
def test_mypy_is_required_only_to_use_a_compiler_that_is_here(
    compiler, kind, variables, wants_mypy
):
    required = hook(f"get_requires_for_build_{kind}()", **variables).splitlines()[-1]
    assert ("mypy" in required, "zig" in required) == (wants_mypy, False)


def test_an_sdist_compiles_and_never_fuses_a_multiply_and_an_add(compiler, monkeypatch):
    with tarfile.open(Path("dist", hook("build_sdist('dist')").split()[-1])) as sdist:
        sdist.extractall("unpacked", filter="data")
    monkeypatch.chdir(next(Path("unpacked").iterdir()))
    may_fuse = {"CFLAGS": "-march=native"} if platform.machine() == "x86_64" else {}
    assert install(**may_fuse)[1] == "ran True 6.0"
    assert python("-c", "from surefoot.hot import *; print(multiply_add(0.1, 10, -1))") == "0.0"


def test_a_pure_build_fetches_nothing_and_takes_no_leftovers(project):
    for leftover in ("build/uncompiled/lib/surefoot/gone.py", "src/surefoot/hot.so"):
        Path(leftover).parent.mkdir(parents=True, exist_ok=True)
        Path(leftover).touch()
    said, ran = install(SUREFOOT_PURE="1", **NO_COMPILER)
    assert (ran, "fetching" in said) == ("ran False 6.0", False)
    assert said.endswith("py3-none-any.whl\n")
    assert not Path("site/surefoot/gone.py").exists()


@pytest.mark.skipif(bool(find_spec("ziglang")), reason="zig is installed")
def test_a_refused_download_falls_back(project):
    said, ran = install(**NO_COMPILER)
    assert (ran, "zig could not be fetched" in said) == ("ran False 6.0", True)


def test_a_zig_that_fails_falls_back(project, tmp_path):
    with zipfile.ZipFile(tmp_path / "ziglang-0.17.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("ziglang/__main__.py", "print('this zig is broken'); raise SystemExit(1)")
        files = {
            "METADATA": "Metadata-Version: 2.1\nName: ziglang\nVersion: 0.17.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }
        for name, text in files.items():
            wheel.writestr(f"ziglang-0.17.0.dist-info/{name}", text)
    if find_spec("ziglang") or not find_spec("pip"):
        pytest.skip("needs pip, and no zig")
    said, ran = install(PIP_FIND_LINKS=tmp_path.as_uri(), **NO_COMPILER)
    assert (ran, "this zig is broken" in said) == ("ran False 6.0", True)


def test_without_pythons_headers_nothing_is_fetched(project):
    hide = "import setuptools, sysconfig; sysconfig.get_path = lambda name: 'nowhere'"
    said, ran = install(hide, **NO_COMPILER)
    assert (ran, "headers are missing" in said, "fetching" in said) == (
        "ran False 6.0",
        True,
        False,
    )


def test_code_that_mypyc_refuses_falls_back(compiler, edit):
    edit("hot.py", "def speed() -> float", "def speed() -> str")
    said, ran = install()
    assert (ran, "the build failed" in said) == ("ran False 6.0", True)


def test_an_extension_that_does_not_import_falls_back(compiler, edit):
    edit("hot.py", "def speed", "assert __file__.endswith('.py')\n\ndef speed")
    said, ran = install(CFLAGS="-O0")
    assert (ran, "do not import" in said) == ("ran False 6.0", True)
