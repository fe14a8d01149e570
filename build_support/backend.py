"""The build backend: setuptools, with a compiled wheel where one can be made, else a plain one."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.build_meta import (  # noqa: F401 (the hooks that need no change)
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)
from setuptools.command.build_ext import build_ext

TOOLS = {"mypyc": "mypy>=1.18", "ziglang": "ziglang==0.17.*"}
PROJECT_FILES = ("setup.py", "pyproject.toml", "README.md", "LICENSE")
BUILD_WHEEL = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
IS_COMPILED = "import sys; sys.path.insert(0, '.'); import surefoot; assert surefoot.COMPILED"


class BuildError(Exception):
    pass


def get_requires_for_build_wheel(config_settings=None):
    """An installer stops if it cannot get one of these, so zig is left to `fetch`."""
    return [TOOLS["mypyc"]] if not why_not_compile() and has_compiler() else []


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            wheel = compiled_wheel(Path(scratch))
        except (BuildError, OSError) as error:
            print(f"surefoot: building uncompiled, as {error}", flush=True)
            wheel = wheel_of_copy(Path(scratch, "plain"), {"SUREFOOT_PURE": "1"})
        Path(wheel_directory).mkdir(parents=True, exist_ok=True)
        shutil.copy(wheel, wheel_directory)
    return wheel.name


def compiled_wheel(scratch):
    if reason := why_not_compile():
        raise BuildError(reason)
    wheel = wheel_of_copy(scratch / "c", {} if has_compiler() else zig_environment(scratch))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(scratch / "trial")
    command = [sys.executable, "-I", "-S", "-c", IS_COMPILED]
    run(command, "the compiled modules do not import", cwd=scratch / "trial")
    return wheel


def wheel_of_copy(folder, variables):
    """Build in a fresh copy, so that no earlier or simultaneous build's files get in."""
    ignored = shutil.ignore_patterns("__pycache__", "*.egg-info", "*.so", "*.pyd")
    shutil.copytree("src", folder / "src", ignore=ignored, copy_function=shutil.copyfile)
    for name in PROJECT_FILES:
        shutil.copyfile(name, folder / name)
    command = [sys.executable, "-c", BUILD_WHEEL]
    run(command, "the build failed", cwd=folder, env=os.environ | variables)
    return next(folder.glob("dist/*.whl"))


def why_not_compile():
    if os.environ.get("SUREFOOT_PURE", "0") not in ("", "0"):
        return "SUREFOOT_PURE is set"
    if sys.implementation.name != "cpython":
        return "mypyc needs CPython"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers are missing (python3-dev or python3-devel has them)"
    return ""


def has_compiler():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) {return NULL;}\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except Exception:  # Each platform has its own way to say that there is none.
            return False
    return True


def zig_environment(scratch):
    """Get what is missing of mypyc and zig. Returns the variables that make setup.py use them."""
    if missing := [wanted for module, wanted in TOOLS.items() if not find_spec(module)]:
        print(f"surefoot: there is no C compiler, so fetching {' and '.join(missing)}", flush=True)
        fetch(missing, scratch / "tools")
    paths = filter(None, (os.environ.get("PYTHONPATH"), str(scratch / "tools")))
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch / "zig"))
    return {"_SUREFOOT_ZIG": "1", "PYTHONPATH": os.pathsep.join(paths), **caches}


def fetch(requirements, folder):
    """Install wheels with the installer that is running, so that its configuration applies."""
    # pip hides itself from a build with these two.
    hiding = ("PYTHONPATH", "PYTHONNOUSERSITE")
    environment = {name: value for name, value in os.environ.items() if name not in hiding}
    if uv := os.environ.get("UV"):  # uv sets it for the processes that it starts.
        command = [uv, "pip", "install", "--python", sys.executable]
    else:
        command = [sys.executable, "-m", "pip", "install", "--no-user", "--retries=1", "--no-input"]
    command += ["--only-binary=:all:", "--target", folder, *requirements]
    run(command, "there is no C compiler, and zig could not be fetched", env=environment)


def run(command, failure, **options):
    if subprocess.call(command, **options):
        raise BuildError(failure)
