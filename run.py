"""Set Surefoot up in a private environment, and run it. Needs only Python 3.11 or newer.

python run.py demo       play the demo (or any other command: python run.py check LEVEL)
python run.py build      compile the core, as check, test and bench do when they need to
python run.py test       run the tests, on the source and on the compiled build
python run.py lint       ruff, mypy and import-linter
python run.py bench      the speed benchmark, or another: python run.py bench checker
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager, suppress
from pathlib import Path

from build_support.fingerprint import fingerprint

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The environment runs the source as it is. The compiled build goes here, ahead of it on the path.
COMPILED = HOME / "compiled"
STAMP = COMPILED / "fingerprint"
PURE = os.environ.get("SUREFOOT_PURE", "0") not in ("", "0")


def say(message):
    print(message, file=sys.stderr, flush=True)  # The command's own output may be piped.


def read(path):
    return path.read_text("utf-8") if path.exists() else ""


def environment(compiled):
    paths = filter(None, (compiled and str(COMPILED), os.environ.get("PYTHONPATH")))
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


def status_of(*command, compiled=False, cwd=ROOT, **options):
    with subprocess.Popen(command, cwd=cwd, env=environment(compiled), **options) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # It got the Ctrl-C too. Let it tidy up.
            process.wait()
            raise


def call(*command, **options):
    if status := status_of(*command, **options):
        sys.exit(status)


@contextmanager
def lock(name):
    """One run at a time. The system releases it when the run ends, however that happens."""
    (ROOT / "build").mkdir(exist_ok=True)
    with open(ROOT / "build" / f"{name}.lock", "a") as file:
        began, told = time.monotonic(), False
        while not try_lock(file):
            if not told and time.monotonic() > began + 1:
                say(f"Waiting for another run's {name} ...")
                told = True
            time.sleep(0.1)
        yield


def try_lock(file):
    try:
        if os.name == "nt":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def installer():
    """The command that installs into the environment. One that uv made has no pip."""
    uv = os.environ.get("UV") or shutil.which("uv")
    if uv and "\nuv = " in read(HOME / "pyvenv.cfg"):
        return uv, "pip", "install", "--python", PYTHON, "--reinstall-package", "surefoot"
    unseen = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if status_of(PYTHON, "-m", "pip", "--version", **unseen):
        if status_of(PYTHON, "-m", "ensurepip", "--default-pip", **unseen):
            sys.exit("This Python cannot set up pip. On Debian or Ubuntu, install python3-venv.")
    return PYTHON, "-m", "pip", "install", "--disable-pip-version-check"


def installed_state():
    """Holds for as long as the requirements are the same, and no package has been removed."""
    site = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    packages = {path.name for path in HOME.glob(f"{site}/*.dist-info")}
    requirements = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    return {hashlib.sha256(requirements).hexdigest(), *packages}


def install(extra):
    stamp = HOME / f"{extra}.stamp"
    with lock("install"):
        if not PYTHON.exists():
            venv.create(HOME, symlinks=os.name != "nt")
        if not PYTHON.exists():
            sys.exit(f"The Python that {HOME} was made with has gone. Delete that folder.")
        if not read(stamp) or not installed_state().issuperset(read(stamp).split()):
            say(f"Installing Surefoot and its '{extra}' extra into {HOME.name} ...")
            stamp.unlink(missing_ok=True)
            call(*installer(), "--quiet", "--editable", f".[{extra}]", stdout=sys.stderr)
            stamp.write_text("\n".join(sorted(installed_state())), "utf-8")


def has_extensions():
    return any(COMPILED.glob("surefoot/_native__mypyc*"))


def refresh_build():
    """Whether there is a current compiled build. If so, give it the latest uncompiled files."""
    with lock("install"):
        if PURE or not has_extensions() or read(STAMP) != fingerprint(ROOT):
            return False
        source, copy = ROOT / "src" / "surefoot", COMPILED / "surefoot"
        names = plain_files(source)
        for name in plain_files(copy) - names:
            (copy / name).unlink()
        for name in names:
            content = (source / name).read_bytes()
            if not (copy / name).exists() or (copy / name).read_bytes() != content:
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (COMPILED / "partial").write_bytes(content)
                (COMPILED / "partial").replace(copy / name)
        return True


def plain_files(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder) for path in files if path.suffix not in (".pyc", ".so", ".pyd")
    }


def compile_core():
    """Build aside and then swap, so that an interrupted build is never used."""
    say("Compiling the core, which takes a few minutes. SUREFOOT_PURE=1 skips this.")
    wanted, log = fingerprint(ROOT), HOME / "compile.log"
    with tempfile.TemporaryDirectory(dir=HOME, ignore_cleanup_errors=True) as scratch:
        new = Path(scratch, "new")
        with log.open("w") as file:
            command = (*installer(), "--verbose", "--no-deps", "--target", new, ".")
            status_of(*command, stdout=file, stderr=file)
        new.mkdir(exist_ok=True)
        if fingerprint(ROOT) != wanted:
            say("The core was edited during the build.")
            return
        (new / STAMP.name).write_text(wanted, "utf-8")
        with lock("install"):
            try:
                with suppress(FileNotFoundError):
                    COMPILED.rename(Path(scratch, "old"))
                new.rename(COMPILED)
            except PermissionError:
                sys.exit(f"{COMPILED} is in use. Close what is running from it, and try again.")


def build(retry=False):
    """Whether there is a compiled build. One that failed is tried again only with `retry`."""
    if PURE:
        return False
    with lock("build"):
        if retry and not has_extensions():
            STAMP.unlink(missing_ok=True)
        while read(STAMP) != fingerprint(ROOT):
            compile_core()
    if not has_extensions():
        say(f"Nothing was compiled: see {HOME / 'compile.log'}. 'python run.py build' tries again.")
    return refresh_build()


def build_now():
    install("play")
    if PURE:
        sys.exit("Nothing is compiled while SUREFOOT_PURE is set.")
    if not build(retry=True):
        sys.exit(1)
    say("The core is compiled.")


def test(*arguments):
    install("test")
    pytest = (PYTHON, "-m", "pytest", "--quiet", "--numprocesses=auto", *arguments)
    call(*pytest)
    if build(retry=True):
        call(*pytest, compiled=True)
    else:
        say("The tests ran on the source alone.")


def lint():
    install("test")
    install("lint")
    call(PYTHON, "-m", "ruff", "check")
    call(PYTHON, "-m", "ruff", "format", "--check")
    call(PYTHON, "-m", "mypy", "--strict", "src")
    call(PYTHON.with_name("lint-imports"))


def bench(name="speed"):
    install("test")
    call(PYTHON, ROOT / "benchmarks" / f"{name}.py", compiled=build(retry=True))


def surefoot(*arguments):
    """Only `check` waits for the compiler. The other commands are fast enough without it."""
    install("play")
    compiled = build() if arguments[0] == "check" and "--help" not in arguments else refresh_build()
    if arguments[0] in ("demo", "play") and not (compiled or PURE):
        say("Running uncompiled. 'python run.py build' makes the checker (K) much faster.")
    command = (PYTHON, "-m", "surefoot", *arguments)
    if os.name == "posix":  # Become the command, so that ending this process ends it.
        os.execve(PYTHON, command, environment(compiled))
    call(*command, compiled=compiled, cwd=None)


def main(command="--help", *arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip could say so)
        sys.exit("Surefoot needs Python 3.11 or newer.")
    tasks = {"build": build_now, "test": test, "lint": lint, "bench": bench}
    if command in ("-h", "--help"):
        print(__doc__)
    elif command in tasks:
        tasks[command](*arguments)
    else:
        surefoot(command, *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
