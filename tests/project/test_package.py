import ast
import copy
import pickle
import subprocess
import sys
import weakref
from collections import Counter
from pathlib import Path

import pytest

import surefoot


def test_the_core_runs_on_the_standard_library_alone(tmp_path):
    (tmp_path / "level.toml").write_text("map = '''\nP..G\n####\n'''")
    code = (
        f"import sys; sys.path.insert(0, {str(Path(surefoot.__file__).parents[1])!r})\n"
        "from surefoot import *\n"
        "from surefoot.check import check_level\n"
        "print(check_level(load_level('level.toml'), Feel()).passable)"
    )
    without_site_packages = [sys.executable, "-I", "-S", "-B", "-c", code]
    assert subprocess.check_output(without_site_packages, cwd=tmp_path).strip() == b"True"


def test_every_exported_name_is_there_and_no_other():
    assert all(hasattr(surefoot, name) for name in surefoot.__all__)
    assert sorted(name for names in surefoot._HOMES.values() for name in names) == sorted(
        dir(surefoot)
    )
    with pytest.raises(ImportError):
        from surefoot import Actor  # noqa: F401


def test_a_motor_refuses_the_same_things_in_both_builds():
    class Meddler:
        def tick(self, motor):
            motors.append(motor)

    motors = []
    sim = surefoot.Simulation(surefoot.Level.from_text("P\n#"))
    sim.spawn(moves=[Meddler()])
    sim.step()
    (motor,) = motors
    for refused in (
        lambda: copy.deepcopy(motor),
        lambda: pickle.dumps(motor),
        lambda: weakref.ref(motor),
        lambda: setattr(motor, "extra", 1),
        lambda: setattr(motor, "memory", {}),
        lambda: type("Mine", (surefoot.Motor,), {}),
    ):
        with pytest.raises((TypeError, AttributeError)):
            refused()


def test_no_two_classes_share_a_name():
    files = Path(surefoot.__file__).parent.rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
