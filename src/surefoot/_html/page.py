"""Put the levels' data, the script and the style into one file."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import NamedTuple

from surefoot import Move
from surefoot._html.art_data import ImageStore, art_data
from surefoot._html.finding_data import findings_and_ways
from surefoot._html.map_data import Data, map_data
from surefoot.check import Fix, Report, _wording
from surefoot.engines._role_colours import ROLE_COLOURS

# Each comes after those that it imports.
_SCRIPTS = ("dom", "viewport", "art", "terrain", "marks", "map", "timeline", "sidebar", "main")
_IMPORT_OR_EXPORT = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


class CheckedLevel(NamedTuple):
    """`status` is "error", "fail", "pass" or "skip". With no report, `message` says why.

    `fixes` is None if none were looked for. `moves` are those that it was checked with.
    """

    name: str
    status: str
    report: Report | None = None
    message: str = ""
    fixes: Sequence[Fix] | None = None
    moves: Sequence[Move] = ()


def page_of(levels: Sequence[CheckedLevel]) -> str:
    """A page that loads nothing, and may run no script but its own."""
    images = ImageStore()
    data = {
        "levels": [_level_data(each, images) for each in sorted(levels, key=_rank)],
        "images": images.urls,
        "colours": {role: "#" + bytes(colour).hex() for role, colour in ROLE_COLOURS.items()},
    }
    # A file on disk cannot import modules, so they are joined into one.
    script = "".join(_IMPORT_OR_EXPORT.sub("", _asset(f"{name}.js")) for name in _SCRIPTS)
    style = _asset("page.css")
    return Template(_asset("page.html")).substitute(
        policy=f"default-src 'none'; img-src data:; script-src {_hash(script)}; "
        f"style-src {_hash(style)}",
        style=style,
        script=script,
        # With no "<" in it, no name can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
    )


def _rank(level: CheckedLevel) -> tuple[float, ...]:
    """Worst first: no route, then the most traps, then the tightest window."""
    status, report = ("error", "fail", "pass", "skip").index(level.status), level.report
    if report is None:
        return (status,)
    window = report.tightest.window_ms if report.tightest else float("inf")
    return status, report.passable, -len(report.traps), window


def _level_data(level: CheckedLevel, images: ImageStore) -> Data:
    data: Data = {"name": level.name, "status": level.status, "summary": level.message}
    report = level.report
    if report is None:
        return data | {"notes": [], "findings": [], "ways": []}
    art, art_notes = art_data(report.level, images)
    findings, ways = findings_and_ways(report, level.fixes or (), level.moves)
    notes = [
        _wording.advice(report),
        *(f"{note[:1].upper()}{note[1:]}." for note in report.notes),
        *art_notes,
    ]
    if level.status == "fail" and report.exhausted and not level.fixes:
        unasked = "To look for fixes, check again with --suggest."
        notes.insert(0, unasked if level.fixes is None else "No fix was found.")
    return data | {
        "summary": report.summary,
        "notes": list(filter(None, notes)),
        "needed": report.needed if report.exhausted else (),
        "tickRate": report.tick_rate,
        "map": map_data(report.level, report.tick_rate) | {"art": art},
        "findings": findings,
        "ways": ways,
    }


def _asset(name: str) -> str:
    return (files("surefoot._html") / "assets" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
