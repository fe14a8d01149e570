"""Small checked levels for the page's tests."""

import json
import re
import struct
import zlib
from dataclasses import replace
from functools import cache

from check.drawn_games import game
from formats.builders import object_layer, rectangle, tile_layer, tiled, write

from surefoot import Feel, Level, Room, Rule, load_level
from surefoot._html.page import CheckedLevel
from surefoot.check import Fix, check_level

HOSTILE = '</script><img src=x onerror="document.title=1"><!-- $data \u2028'
RED, BLUE = (255, 0, 0), (0, 0, 255)


def data_of(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page, re.DOTALL)[1])


def png(*rows):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, (b"IHDR" + header, b"IDAT" + pixels, b"IEND"))
    )


def painted(folder, image):
    """A floor of four tiles. The second is flipped left to right, and the third diagonally."""
    if image is not None:
        (folder / "tiles.png").write_bytes(image)
    floor = tile_layer("solid", ["0000", "0000", "1111"])
    floor["data"][9:11] = 1 | 1 << 31, 1 | 1 << 29
    marks = object_layer("Marks", rectangle(30, 10, type="start"), rectangle(0, 10, type="goal"))
    sheet = {
        "image": "tiles.png",
        "imagewidth": 10,
        "imageheight": 10,
        "columns": 1,
        "tilecount": 1,
    }
    write(folder / "art.tmj", tiled(floor, marks, tileset=sheet))
    return CheckedLevel("art", "pass", check_level(load_level(folder / "art.tmj"), quick=True))


@cache
def locked(key="key"):
    rules = [Rule(key, gives=key, removes="self"), Rule("door", spends=key, removes="self")]
    level = game("#######\n....D..\nP.k.D.G\n#######", rules, k=key, D=("door", "solid"))
    rooms = [Room(f"{key} room", (0, 0, 0, 4, 4, 0)), Room("yard", (4, 0, 0, 7, 4, 0))]
    return CheckedLevel(key, "pass", check_level(level.replace(rooms=rooms)))


@cache
def pit():
    level = Level.from_text("P.....G\n" + "##...##\n" * 3 + "#######")
    return CheckedLevel("pit", "fail", check_level(level))


@cache
def wall():
    """No route, and a fix that takes the wall's corner off."""
    text = "....G\n...##\n...##\nP..##\n#####"
    mended = check_level(Level.from_text(text.replace("...##", "....#", 1)))
    fix = Fix("remove 1 tile", mended.level, Feel(), mended, ((3, 3),), ("empty",))
    return CheckedLevel("wall", "fail", check_level(Level.from_text(text)), fixes=[fix])


def long_walk():
    """The pit's report, on a level that is 200 tiles long."""
    rows = ["P.....G", *["##...##"] * 3, "#######"]
    level = Level.from_text("\n".join(row.ljust(200, "#") for row in rows))
    return CheckedLevel("long", "fail", replace(pit().report, level=level))
