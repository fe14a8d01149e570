"""Recognise the formats that Surefoot does not read, to name each one and show the way on.

They are told by their first bytes or their keywords. Nothing is unpickled, parsed or run.
"""

import re

from surefoot._base.errors import InvalidValueError

PYTHON = "Python source, which Surefoot never runs"
_BINARY = {
    "a Python pickle, which Surefoot never opens, as that could run code": (
        rb"\x80[\x02-\x05][\x95\]}(c]|\([ld]p\d\r?\n|[\]}]q[\x00\x01]"
    ),
    "a NumPy array": rb"\x93NUMPY",
    "a Godot scene": rb"RS[RC]C.{0,4}\x00",
}
_TEXT = {
    "a PICO-8 cartridge": r"\A\s*pico-8 cartridge",
    "a TIC-80 cartridge": r"^(--|#|//) <(MAP|TILES)>$",
    "a Godot scene": r"\A\s*\[gd_(scene|resource)\b",
    "a Unity scene": r"^%TAG !u! tag:unity3d",
    "a GameMaker room": r'"resourceType"\s*:\s*"GMRoom"|"\$GMRoom"\s*:',
    "an Ogmo Editor level": r'"(ogmoVersion|gridCellWidth)"\s*:|\A\s*<level width=',
    "a Flare map": r"\A\s*\[header\]\n",
    PYTHON: (
        r"^(import [\w.]+( as \w+|(, ?[\w.]+)*)$|from [\w.]+ import |def \w+\(|class \w+[(:])"
    ),
}
_PYTHON_DATA = re.compile(
    r"^[ \t]*[A-Za-z_][\w.]{2,80} += +[\[({]"
    r"""|^[A-Za-z_]\w{0,80} ?= ?(\[\s*+){1,3}(\d+,|"[^"\n]*",|'[^'\n]*',)"""
    r"""|\A\s*\{\s*(\(-?\d+, ?-?\d+\)|'[^'\n]+'):""",
    re.MULTILINE,
)
_ENOUGH = 100_000


def refuse_other_binary(data: bytes) -> None:
    for name, pattern in _BINARY.items():
        if re.match(pattern, data):
            raise other_format(name)


def refuse_other_text(text: str) -> None:
    for name, pattern in _TEXT.items():
        if re.search(pattern, text[:_ENOUGH], re.MULTILINE):
            raise other_format(name)


def refuse_python_data(text: str) -> None:
    """Refuse a would-be grid that still has assignments or a dict in it, which would be cells."""
    if _PYTHON_DATA.search(text[:_ENOUGH]):
        raise other_format(PYTHON)


def other_format(name: str) -> InvalidValueError:
    return InvalidValueError(
        f"this is {name}. Surefoot opens Tiled, LDtk, CSV and text levels. Load this one as your "
        "game does, and hand over its rows, or a dict of its cells:\n"
        '  level = Level.from_grid(rows, roles={"solid": [1, 2], "start": 9, "goal": 8})\n'
        'Then save_level(level, "level.toml") makes a file for the commands.'
    )
