"""Mutated fixtures may load or be refused, but only ever with a SurefootError.

For a long run: SUREFOOT_FUZZ=50000 pytest tests/formats/test_fuzz.py
"""

import json
import os
import random
import re
import shutil
from contextlib import suppress

import pytest
from formats.builders import FIXTURES, sprites_of

from surefoot import Feel, Replay, Simulation, SurefootError, load_level, save_level

RUNS = int(os.environ.get("SUREFOOT_FUZZ", "150"))
ODD_VALUES = [
    *(None, True, -1, 0, 1, 0.5, 1e-320, 1e11, 1e308, 2**32, 10**30, float("nan"), float("inf")),
    *("", " ", "x", "\0", "\ud800", ".", "cave.tsx", "coin.tx", "group", "objectgroup", "base64"),
    *([], [[]], [None], [{}], [1, 2], ["a", "b"], {}, {"a": {}}, {"1": 1}),
]
TOKEN = re.compile(r'"[^"\n]*"|-?\d+(?:\.\d+)?|\w+|\[[^\[\]]*\]')


def use_level(path, **options):
    level = load_level(path, **options)
    list(sprites_of(level))
    if level.size[0] * level.size[1] < 10_000:
        Simulation(level).step()
        save_level(level, path.with_name("copy.toml"))


def use_both_ways(path):
    for heights in (True, "layers"):
        with suppress(SurefootError):
            use_level(path, heights=heights)
    use_level(path)


# Each file to damage, the file to open, and how.
TARGETS = {
    "cave.tmx": ("cave.tmx", use_level),
    "cave.tsx": ("cave.tmx", use_level),
    "coin.tx": ("cave.tmx", use_level),
    "cave.tmj": ("cave.tmj", use_level),
    "endless.tmj": ("endless.tmj", use_level),
    "ferry/ferry.tmx": ("ferry/ferry.tmx", use_level),
    "ferry/game.tiled-project": ("ferry/ferry.tmx", use_level),
    "tower.ldtk": ("tower.ldtk", use_both_ways),
    "terraces.tmj": ("terraces.tmj", use_both_ways),
    "grid.csv": ("grid.csv", use_level),
    "hills.csv": ("hills.csv", lambda path: use_level(path, heights=True)),
    "drawing.txt": ("drawing.txt", use_level),
    "typed.toml": ("typed.toml", use_level),
    "project.toml": (
        "cave.tmj",
        lambda path: use_level(path, settings=path.parent / "project.toml"),
    ),
    "format1/feel.toml": ("format1/feel.toml", Feel.load),
    "format1/run.replay": ("format1/run.replay", Replay.load),
}


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


def change_a_json_value(text, rng):
    document = json.loads(text)
    holder = rng.choice(list(containers(document)))
    key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = rng.choice(ODD_VALUES)
    if rng.random() < 0.2:
        del holder[key]
    return json.dumps(document)


def change_the_text(text, rng):
    tokens, lines = list(TOKEN.finditer(text)), text.split("\n")
    cut, odd = rng.randint(0, len(text)), rng.choice(ODD_VALUES)
    match rng.randrange(6) if tokens else 0:
        case 0:
            return text[:cut] + chr(rng.randrange(256)) + text[cut + rng.randrange(3) :]
        case 1:
            return text[:cut]
        case 2:
            lines.insert(rng.randrange(len(lines)), rng.choice(lines))
            return "\n".join(lines)
        case 3:
            del lines[rng.randrange(len(lines))]
            return "\n".join(lines)
    token = rng.choice(tokens)
    other = rng.choice([json.dumps(odd), f'"{odd}"', rng.choice(tokens)[0]])
    return text[: token.start()] + other + text[token.end() :]


@pytest.mark.parametrize("name", TARGETS)
def test_damage_raises_only_surefoot_errors(tmp_path, name, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    folder = shutil.copytree(FIXTURES, tmp_path / "levels")
    (folder / "cave.png").touch()
    opened, use = TARGETS[name]
    use(folder / opened)
    original, rng, refused = (FIXTURES / name).read_text("utf-8"), random.Random(name), 0
    for _ in range(RUNS):
        is_structural = original.startswith("{") and rng.random() < 0.7
        text = original
        for _ in range(rng.randint(1, 3)):
            text = change_a_json_value(text, rng) if is_structural else change_the_text(text, rng)
        (folder / name).write_bytes(text.encode(errors="surrogatepass"))
        try:
            use(folder / opened)
        except SurefootError:
            refused += 1
    assert 0 < refused < RUNS
