"""The game's rects, sprites and groups, kept in step with the shapes that stand for them."""

from dataclasses import dataclass, field
from typing import Any

import pygame

from surefoot import Box, InvalidValueError, World
from surefoot._base.errors import brief
from surefoot.engines.pygame._pixels import Area, Pixels, area_of, is_rect

LONGEST_MOVE = 4  # In tiles. A longer move in one frame is a teleport, and carries no rider.


@dataclass
class RectSource:
    """A rect or sprite of the game's, or a group of them, and the `Box` options for each."""

    things: Any
    options: dict[str, Any]
    moving: bool = False
    members: list[Any] = field(init=False)

    def __post_init__(self) -> None:
        self.members = members_of(self.things)


@dataclass
class _TrackedRect:
    thing: Any
    source: RectSource
    area: Area


class RectTracker:
    """Knows which shapes stand for each of the game's rects, and passes changes on to them."""

    def __init__(self, world: World, pixels: Pixels) -> None:
        self._world = world
        self._pixels = pixels
        self._groups: list[RectSource] = []
        self._entries: dict[int, _TrackedRect] = {}
        self._moving: dict[int, _TrackedRect] = {}
        # Keyed by identity, as rects cannot be hashed. The entries keep the things alive.
        self._shapes: dict[int, list[int]] = {}

    def add(self, source: RectSource, ids: list[int] | None = None) -> None:
        """With `ids`, the shapes are in the level already."""
        if ids is None:
            boxes = [self._pixels.box(area_of(each), **source.options) for each in source.members]
            ids = [self._world.add(box) for box in boxes]
        for shape, thing in zip(ids, source.members, strict=True):
            self._enter(shape, thing, source)
        if isinstance(source.things, pygame.sprite.AbstractGroup):
            self._groups.append(source)

    def remove(self, things: Any) -> None:
        members = members_of(things)
        for thing in members:
            if id(thing) not in self._shapes:
                raise InvalidValueError(
                    f"{brief(thing)} is not in this level. Pass the very object that was added."
                )
        for thing in members:
            for shape in list(self._shapes.get(id(thing), ())):
                self._drop(shape)
        self._groups = [source for source in self._groups if source.things is not things]

    def thing_of(self, shape: int | None) -> Any:
        return self._entries[shape].thing if shape in self._entries else None

    def follow(self, seconds: float) -> None:
        """Catch up with groups that changed, and with platforms that moved over `seconds`."""
        for source in self._groups:
            members = source.things.sprites()
            if members != source.members:
                self._regroup(source, members)
        for shape, entry in list(self._moving.items()):
            area = area_of(entry.thing)
            if area != entry.area:
                self._move(shape, entry, area, seconds)

    def moving_corners(self) -> dict[int, tuple[float, float]]:
        """The top left pixel of each platform that the game moves, by its shape's id."""
        return {shape: entry.area[:2] for shape, entry in self._moving.items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Copied rects and sprites have new identities, so they are keyed again."""
        vars(self).update(state)
        self._shapes = {}
        for shape, entry in self._entries.items():
            self._shapes.setdefault(id(entry.thing), []).append(shape)

    def _regroup(self, source: RectSource, members: list[Any]) -> None:
        before, now = set(source.members), set(members)
        for sprite in before - now:
            for shape in list(self._shapes.get(id(sprite), ())):
                if self._entries[shape].source is source:
                    self._drop(shape)
        for sprite in members:
            if sprite not in before:
                self._put(sprite, source)
        source.members = members

    def _move(self, shape: int, entry: _TrackedRect, area: Area, seconds: float) -> None:
        old, new = self._pixels.box(entry.area), self._pixels.box(area)
        near = max(abs(new.x - old.x), abs(new.y - old.y)) <= LONGEST_MOVE
        if near and area[2:] == entry.area[2:] and shape in self._world.shapes:
            self._world.move(shape, (new.x, new.y), seconds)
            entry.area = area
        else:
            self._drop(shape)
            self._put(entry.thing, entry.source)

    def _put(self, thing: Any, source: RectSource) -> None:
        box: Box = self._pixels.box(area_of(thing), **source.options)
        self._enter(self._world.add(box), thing, source)

    def _enter(self, shape: int, thing: Any, source: RectSource) -> None:
        self._entries[shape] = _TrackedRect(thing, source, area_of(thing))
        self._shapes.setdefault(id(thing), []).append(shape)
        if source.moving:
            self._moving[shape] = self._entries[shape]

    def _drop(self, shape: int) -> None:
        key = id(self._entries.pop(shape).thing)
        self._moving.pop(shape, None)
        self._shapes[key].remove(shape)
        if not self._shapes[key]:
            del self._shapes[key]
        if shape in self._world.shapes:
            self._world.remove(shape)


def members_of(things: Any) -> list[Any]:
    """The rects or sprites in a group or list, or the one that was given alone."""
    if is_rect(things) or hasattr(things, "rect") or not hasattr(things, "__iter__"):
        return [things]
    members = list(things)
    return [things] if members and isinstance(members[0], int | float) else members
