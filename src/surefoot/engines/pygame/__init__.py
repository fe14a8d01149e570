"""Surefoot in pygame's terms: pixels, y down, rects, sprites and groups. Any pygame 2 will do."""

from surefoot.engines._importing import needing

with needing("pygame"):
    import pygame  # noqa: F401

from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._controls import Controls
from surefoot.engines.pygame._platformer import Platformer

__all__ = ["Body", "Controls", "Platformer"]
