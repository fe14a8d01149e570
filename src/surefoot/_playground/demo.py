"""The two levels that come with Surefoot, each with its feel and a run through it."""

from functools import partial
from pathlib import Path

from surefoot import Feel, Replay, load_level
from surefoot._playground.watched_level import LoadedLevel, WatchedLevel

WORLDS = ("side", "height")
FOLDER = Path(__file__).parent / "levels"


def load_world(world: str) -> LoadedLevel:
    """It names no `feel_file`, so that a tuned feel is never saved into the package."""
    level, feel = FOLDER / f"{world}.toml", FOLDER / f"{world}.feel.toml"
    loaded = load_level(level, settings=False)
    return LoadedLevel(loaded, Feel.load(feel), (level, feel), has_companion=True)


def demo_levels() -> list[WatchedLevel]:
    return [WatchedLevel(world, partial(load_world, world)) for world in WORLDS]


def bundled_run(world: str) -> Replay:
    return Replay.load(FOLDER / f"{world}.replay")
