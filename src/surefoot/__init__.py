"""Platformer movement for Python games, in side view and on height maps."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot._base.errors import FileError, InvalidValueError, SurefootError
    from surefoot._collision.hit import Hit
    from surefoot._formats.load import level_names, load_level, load_rooms, save_level
    from surefoot._formats.progress import load_progress, save_progress
    from surefoot._formats.replay_file import Replay
    from surefoot._motion.feel import Feel
    from surefoot._motion.jump_timers import JumpKind
    from surefoot._motion.jumper import Jumper
    from surefoot._motion.ledge_rule import LedgeAnswer, ledge_ahead
    from surefoot._motion.motor import Motor
    from surefoot._motion.move import Move
    from surefoot._motion.overlap import Overlap
    from surefoot._simulation.character import Character
    from surefoot._simulation.events import Event
    from surefoot._simulation.is_compiled import COMPILED
    from surefoot._simulation.simulation import Simulation
    from surefoot._simulation.snapshot import Snapshot
    from surefoot._simulation.world import World
    from surefoot._world.level import Level, LevelObject
    from surefoot._world.rooms import Room
    from surefoot._world.rules import Rule
    from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Route, Shape

__all__ = [
    "COMPILED",
    "Box",
    "Character",
    "Event",
    "Feel",
    "FileError",
    "Hit",
    "InvalidValueError",
    "JumpKind",
    "Jumper",
    "LedgeAnswer",
    "Level",
    "LevelObject",
    "Motor",
    "Move",
    "Overlap",
    "Polygon",
    "Polyline",
    "Ramp",
    "Replay",
    "Room",
    "Route",
    "Rule",
    "Shape",
    "Simulation",
    "Snapshot",
    "SurefootError",
    "World",
    "ledge_ahead",
    "level_names",
    "load_level",
    "load_progress",
    "load_rooms",
    "save_level",
    "save_progress",
]

# Each name is imported when it is first used, so that a game pays only for what it needs.
_HOMES = {
    "_base.errors": ("FileError", "InvalidValueError", "SurefootError"),
    "_collision.hit": ("Hit",),
    "_formats.load": ("level_names", "load_level", "load_rooms", "save_level"),
    "_formats.progress": ("load_progress", "save_progress"),
    "_formats.replay_file": ("Replay",),
    "_motion.feel": ("Feel",),
    "_motion.jump_timers": ("JumpKind",),
    "_motion.jumper": ("Jumper",),
    "_motion.ledge_rule": ("LedgeAnswer", "ledge_ahead"),
    "_motion.motor": ("Motor",),
    "_motion.move": ("Move",),
    "_motion.overlap": ("Overlap",),
    "_simulation.is_compiled": ("COMPILED",),
    "_simulation.character": ("Character",),
    "_simulation.events": ("Event",),
    "_simulation.simulation": ("Simulation",),
    "_simulation.snapshot": ("Snapshot",),
    "_world.level": ("Level", "LevelObject"),
    "_world.rooms": ("Room",),
    "_world.rules": ("Rule",),
    "_world.shapes": ("Box", "Polygon", "Polyline", "Ramp", "Route", "Shape"),
    "_simulation.world": ("World",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"surefoot.{home}"), name)
                return value
        raise AttributeError(f"module 'surefoot' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
