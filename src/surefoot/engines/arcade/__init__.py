"""A replacement for arcade's `PhysicsEnginePlatformer`: change the import, and keep the game."""

from surefoot.engines._importing import needing

with needing("arcade"):
    import arcade  # noqa: F401

from surefoot.engines.arcade._engine import PhysicsEnginePlatformer

__all__ = ["PhysicsEnginePlatformer"]
