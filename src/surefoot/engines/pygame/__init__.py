"""Surefoot in pygame's terms: pixels, y down, rects, sprites and groups. Any pygame 2 will do."""

from surefoot.engines._importing import needing

with needing("pygame"):
    import pygame  # noqa: F401

from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._camera import Camera
from surefoot.engines.pygame._controls import Controls
from surefoot.engines.pygame._platformer import Platformer
from surefoot.engines.pygame._top_down import TopDown
from surefoot.engines.pygame._top_down_body import TopDownBody

__all__ = ["Body", "Camera", "Controls", "Platformer", "TopDown", "TopDownBody"]
