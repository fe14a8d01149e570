"""Compile the hot modules with mypyc. build_support/backend.py runs this, and handles a failure."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

# A module is compiled when it says so on its first line.
MARK = "# compiled by mypyc"
# docs/install.md has the measurements. CI lowers it where it only tests that a build works.
OPT_LEVEL = os.environ.get("_SUREFOOT_OPT_LEVEL", "2")
ZIG = bool(os.environ.get("_SUREFOOT_ZIG"))
MSVC = sys.platform == "win32" and not ZIG
# Fused multiply-add rounds differently from Python, and replays must agree.
EXACT_FLOATS = ["/fp:precise"] if MSVC else ["-ffp-contract=off"]
ZIG_WINDOWS_CPUS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


class ZigBuildExt(build_ext):
    """Calls `zig cc` itself: the flags that setuptools has are for the compiler that is missing."""

    def build_extension(self, extension):
        output = Path(self.build_temp, self.get_ext_filename(extension.name))
        output.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-s", "-w", "-o", output]
        # By default zig uses every instruction of this processor, and a game is shipped to others.
        command += ["-mcpu=baseline", f"-O{OPT_LEVEL}", "-fwrapv", "-DNDEBUG", *EXACT_FLOATS]
        command += [f"-I{folder}" for folder in (*extension.include_dirs, *self.include_dirs)]
        subprocess.run([*command, *extension.sources, *self.platform_flags()], check=True)
        # Not built in place, as the linker leaves other files beside it on Windows.
        destination = Path(self.get_ext_fullpath(extension.name))
        destination.parent.mkdir(parents=True, exist_ok=True)
        output.replace(destination)

    def platform_flags(self):
        if sys.platform == "darwin":
            return ["-fvisibility=hidden", "-undefined", "dynamic_lookup"]
        if sys.platform != "win32":
            return ["-fvisibility=hidden", "-fPIC"]
        target = f"{ZIG_WINDOWS_CPUS[sysconfig.get_platform()]}-windows-gnu"
        library = Path(sys.base_prefix, "libs", f"python3{sys.version_info.minor}.lib")
        # Some Pythons' headers define this only for Microsoft's compiler.
        word_size = ["-DMS_WIN64="] if sys.maxsize > 2**32 else []
        return ["-target", target, *word_size, library]


def extensions():
    # An extension beside the source would hide edits, so an editable install is never compiled.
    builds_wheel = {"bdist_wheel", "build"} & set(sys.argv)
    if not builds_wheel or os.environ.get("SUREFOOT_PURE", "0") not in ("", "0"):
        return []
    from mypyc.build import mypycify

    sources = sorted(Path("src").rglob("*.py"))
    hot = [str(path) for path in sources if MARK in path.read_text("utf-8").splitlines()]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify(
        [*options, *hot], opt_level=OPT_LEVEL, debug_level="0", group_name="surefoot._native"
    )
    for extension in built:
        # Another compiler's warnings are no reason to fail an install.
        flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        extension.extra_compile_args = flags + EXACT_FLOATS
    return built


modules = extensions()
setup(
    ext_modules=modules,
    cmdclass={"build_ext": ZigBuildExt} if ZIG else {},
    options={
        # Each kind of build has its own folder, so that neither gets the other's files.
        "build": {"build_base": "build/compiled" if modules else "build/uncompiled"},
        # The small stub of each module is compiled beside the one large library.
        "build_ext": {"parallel": 1 if MSVC else 2},
    },
)
