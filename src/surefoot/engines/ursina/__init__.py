"""Surefoot in ursina: a character on a height map, or auto-jump for your own controller.

One tile is one unit, and the axes are the same: `heights[z][x]` stands at ursina's (x, z).
That shows a map mirrored, unless its `LevelEntity` has `flip_z=True`.
"""

from surefoot.engines._importing import needing

with needing("ursina"):
    import ursina  # type: ignore[import-untyped]  # noqa: F401

from surefoot.engines.ursina._auto_jump import ledge_ahead_of
from surefoot.engines.ursina._entities import CharacterEntity, LevelEntity

__all__ = ["CharacterEntity", "LevelEntity", "ledge_ahead_of"]
