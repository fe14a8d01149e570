"""Arcade's sprites as geometry: their outlines, which are near a place, and how platforms move."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from arcade import LRBT, BasicSprite, Sprite, SpriteList
from arcade.geometry import are_polygons_intersecting

from surefoot import InvalidValueError
from surefoot._base.errors import brief

Outline = Sequence[tuple[float, float]]
Outlines = dict[BasicSprite, Outline]

_SHORT_LIST = 32  # Up to this many sprites, looking at each is as quick as a spatial hash.


class Bounds(NamedTuple):
    """An upright box, in pixels."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, outline: Outline) -> Self:
        xs, ys = zip(*outline, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def outline(self) -> Outline:
        left, bottom, right, top = self
        return (left, bottom), (right, bottom), (right, top), (left, top)

    def shifted(self, dx: float, dy: float) -> "Bounds":
        return Bounds(self.left + dx, self.bottom + dy, self.right + dx, self.top + dy)

    def grown(self, x: float, y: float) -> "Bounds":
        return Bounds(self.left - x, self.bottom - y, self.right + x, self.top + y)

    def swept(self, dx: float, dy: float) -> "Bounds":
        return self.shifted(dx / 2, dy / 2).grown(abs(dx) / 2, abs(dy) / 2)

    def overlaps(self, other: "Bounds") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )


def outline_of(sprite: BasicSprite) -> Outline:
    return sprite.hit_box.get_adjusted_points()


def overlapping(outline: Outline, others: Outlines) -> list[BasicSprite]:
    """The sprites that arcade itself would say collide with an outline."""
    bounds = Bounds.around(outline)
    return [
        sprite
        for sprite, other in others.items()
        if bounds.overlaps(Bounds.around(other)) and are_polygons_intersecting(outline, other)
    ]


def sprites_near(area: Bounds, lists: Iterable[Any], but: BasicSprite) -> Outlines:
    """The sprites whose hit boxes reach into `area`, in an order that is the same on every run."""
    found = []
    for sprites in lists:
        for sprite in _candidates(area, sprites):
            outline = outline_of(sprite)
            if len(outline) > 2 and sprite is not but:
                bounds = Bounds.around(outline)
                if bounds.overlaps(area):
                    found.append((bounds, sprite, outline))
    found.sort(key=lambda each: each[0])
    return {sprite: outline for _, sprite, outline in found}


def check_lists(name: str, lists: Iterable[Any]) -> None:
    for sprites in lists:
        if not hasattr(sprites, "spatial_hash"):
            raise InvalidValueError(
                f"{name} must be a SpriteList or a list of them, but it holds {brief(sprites)}. "
                "Put the sprites in an arcade.SpriteList."
            )


def _candidates(area: Bounds, sprites: SpriteList[Any]) -> Iterable[BasicSprite]:
    if len(sprites) <= _SHORT_LIST:
        return sprites
    if sprites.spatial_hash is None:
        sprites.enable_spatial_hashing()
    grid = sprites.spatial_hash
    assert grid is not None
    if area.width * area.height > len(sprites) * grid.cell_size**2:  # More cells than sprites.
        return sprites
    return grid.get_sprites_near_rect(LRBT(area.left, area.right, area.bottom, area.top))


def move_platform(platform: Sprite) -> None:
    """One frame of travel, turning round at the platform's boundaries as arcade does."""
    dx, platform.change_x = _turn(
        platform.left - _or(platform.boundary_left, -1),
        _or(platform.boundary_right, 1) - platform.right,
        platform.change_x,
    )
    dy, platform.change_y = _turn(
        platform.bottom - _or(platform.boundary_bottom, -1),
        _or(platform.boundary_top, 1) - platform.top,
        platform.change_y,
    )
    platform.position = platform.center_x + dx, platform.center_y + dy


def _or(boundary: float | None, side: int) -> float:
    return side * float("inf") if boundary is None else boundary


def _turn(room_below: float, room_above: float, speed: float) -> tuple[float, float]:
    """How far to move along one axis, and the speed from now on."""
    if room_above <= 0:
        return room_above - abs(speed), -abs(speed)
    if room_below <= 0:
        return abs(speed) - room_below, abs(speed)
    return speed, speed
