"""Every key that a command prints with --json is a promise. json_keys.txt lists them.

Add a line for each new key. Never change or remove one.
"""

import json
from pathlib import Path

from formats.builders import FIXTURES, tower, write
from typer.testing import CliRunner

from surefoot import COMPILED, Box, Level, Route, save_level
from surefoot._cli.main import app

PINNED = Path(__file__).with_name("json_keys.txt")
# These map the user's own names to values.
FREE_FORM = {"info.objects", "info.rules[].rule", "info.rules[].matched"}
# A jump, a trap and a ledge out of reach.
EVENTFUL = "###....\n" + ".......\n" * 4 + "P.....G\n" + "##..###\n" * 4 + "#######\n"
# A blocker, and fixes of both kinds.
BLOCKED = "..\n.G\n.#\n.#\nP#\n##\n"
# A run under a crusher.
CRUSHER = Level.from_text(
    "######\n" + "......\n" * 3 + "P....G\n######",
    shapes=[Box(3, 1, 1, 3, role="hazard", route=Route([(0, 3)], speed=6))],
)


def keys(path, value):
    if isinstance(value, list):
        for each in value:
            yield from keys(f"{path}[]", each)
    elif isinstance(value, dict) and path not in FREE_FORM:
        for key, each in value.items():
            yield f"{path}.{key}"
            yield from keys(f"{path}.{key}", each)


def printed(*arguments):
    output = CliRunner().invoke(app, [*map(str, arguments), "--json"]).stdout
    return json.JSONDecoder().raw_decode(output, output.index("{\n"))[0]


def present_keys(folder):
    project = tower()
    for layer in project["levels"][1]["layerInstances"]:
        layer["entityInstances"] = []
    files = {"a.txt": EVENTFUL, "b.tmx": "<map", "c.ldtk": project}
    found = set(keys("info", printed("info", FIXTURES / "cave.tmx")))
    found |= set(keys("info", printed("info", FIXTURES / "format2" / "level.toml")))
    found |= set(keys("reach", printed("reach")))
    save_level(CRUSHER, folder / "d.toml")
    paths = [write(folder / name, each) for name, each in files.items()]
    report = printed("check", *paths, folder / "d.toml")
    suggest = ["--suggest"] if COMPILED else []  # It is slow uncompiled.
    report["levels"] += printed("check", write(folder / "e.txt", BLOCKED), *suggest)["levels"]
    found |= set(keys("check", report | {"levels": []}))
    for level in report["levels"]:
        kind = level["verdict"] if level["verdict"] in ("error", "skipped") else "checked"
        found |= set(keys(f"check.levels[{kind}]", level))
    return found


def test_the_keys_are_the_ones_promised(tmp_path):
    promised, present = set(PINNED.read_text().splitlines()), present_keys(tmp_path)
    promised = {key for key in promised if COMPILED or ".fixes" not in key}
    assert not promised - present, "these were promised, and are gone"
    assert not present - promised, "these are new: list them if they are to be kept for good"
