import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A stand-in for the package, small enough to compile in seconds.
PACKAGE = {
    "__init__.py": "from surefoot import hot\nCOMPILED = not hot.__file__.endswith('.py')\n",
    "__main__.py": "from surefoot import COMPILED, hot\nprint('ran', COMPILED, hot.speed())\n",
    "hot.py": """# compiled by mypyc
from surefoot.cold import LIMIT, scale

def speed() -> float:
    return scale(LIMIT)

def multiply_add(a: float, b: float, c: float) -> float:
    return a * b + c
""",
    "cold.py": """from typing import Final

LIMIT: Final = 3.0

def scale(x: float) -> float:
    return x * 2
""",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The real build files around a tiny package, in the current folder."""
    folder = tmp_path / "my game's engine"
    shutil.copytree(ROOT / "build_support", folder / "build_support")
    for name in ("run.py", "setup.py", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    (folder / "src" / "surefoot").mkdir(parents=True)
    for name, text in PACKAGE.items():
        (folder / "src" / "surefoot" / name).write_text(text)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    for name in ("SUREFOOT_PURE", "PYTHONPATH", "PIP_FIND_LINKS", "UV"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def edit(project):
    def replace(name, old, new):
        path = project / "src" / "surefoot" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return replace
