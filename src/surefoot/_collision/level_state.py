# compiled by mypyc
"""A level as it is at one tick: where its platforms are, and the edits that the game has made."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Final

from surefoot._base.persistent_map import ABSENT, PersistentMap
from surefoot._collision.broadphase import Broadphase, Candidates
from surefoot._collision.collider import TILE, Collider
from surefoot._collision.platform_path import Offset, PlatformPath, Segment, path_along
from surefoot._collision.room_map import RoomMap
from surefoot._collision.shape_colliders import cut_shape, sensor_around
from surefoot._collision.spatial_hash import Rect
from surefoot._world.level import Level, box_of
from surefoot._world.shapes import Box, Shape, steps_in
from surefoot._world.things import ThingIndex, base_of, object_key
from surefoot._world.tiles import LADDER, ONE_WAY, SOLID, TRIGGER
from surefoot._world.units import FAR, UNIT, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

# Edits are one flat mapping. Saved games hold it, so these keys are for good.
#   ("tile", column, row)  the tile's bits, or the column's height
#   ("shape", id)          the shape that was added, or None for one of the level's that was removed
#   ("glide", id)          the last `BoxMove` that the game asked for
#   ("count",)             how many ids have been given out
#   ("bottom",)            the level's bottom, where an edit has lowered it
#   ("object", index)      True for one of the level's objects that a rule has removed
#   ("timers",)            the `Timer`s that rules have set, soonest first
EditKey = tuple[Any, ...]
# The tick when it is due, what it does, the thing's key, the character's number, and a detail.
Timer = tuple[int, str, int, int, Any]
Place = tuple[int, int, int]
# The tick when it begins, its length in ticks, and the offsets a tick before, then, and after.
BoxMove = tuple[int, int, Offset, Offset, Offset]

_INTANGIBLE: Final = ("hazard", "goal", "zone")
_ROAM: Final = 8 * UNIT  # Room around a box that the game moves, so that it is rarely filed again.
_ABYSS: Final = 4 * UNIT  # How far below its lowest top a height map ends.
_AROUND: Final = 20 * UNIT  # How far around it a low edit keeps bodies from falling out.


class LevelState:
    """A level with its edits. Making or undoing an edit costs only what it touches."""

    def __init__(self, level: Level, tick_rate: int) -> None:
        self.tick: i64 = 0
        # A body falls out below `level_bottom`. Near an edit that can be as low as `bottom`.
        self.level_bottom: i64 = 0
        self.bottom: i64 = 0
        # These stay set once there has been one, which at worst costs a search in vain.
        self.has_movers = False
        self.has_moving_zones = False
        self.has_fences = False  # Shapes that refuse auto-jump.
        self.has_zone_effects = False
        self.has_rules = bool(level.rules)
        self.has_depth: bool = level.is_height_map
        self.level = level
        self.size: tuple[int, int] = level.size
        self.tick_rate = tick_rate
        self.revision: i64 = 0
        # Is told the area of each edit that could bury a body or take its floor.
        self.on_edit: Callable[[Rect], None] | None = None
        self.broadphase = Broadphase(level)
        self.shapes: dict[int, Shape] = {}
        self.steps = 0  # Of all the stairs among `shapes`.
        self.colliders: dict[int, list[Collider]] = {}
        self.ids_by_name: dict[str, set[int]] = {}
        self._added_by_name: dict[str, set[int]] = {}  # The game's own, by name in lower case.
        self.things = ThingIndex(level)
        self.rooms = RoomMap(level) if level.rooms else None
        self.timers: tuple[Timer, ...] = ()
        # The edits as of the last snapshot or restore, and those made since.
        self._saved = PersistentMap()
        self._unsaved: dict[EditKey, Any] = {}
        for owner, shape in enumerate(level.shapes):
            self._put_shape(owner, shape)
        self.bottom = self.level_bottom = self._find_bottom()
        for key, thing in self.things.things.items():
            if not thing.shapes and self.things.has_rules(key):
                shape = self.shapes_of(key, None)[0][1]
                self.broadphase.add([sensor_around(shape, key, self.has_depth)], 0)
        for key in self.things.absent_at_first():
            self.set_present(key, False, None)

    def candidates_in(self, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> Candidates:
        """The colliders that may meet a box, where they are at this tick."""
        v0, v1 = (z0, z1) if self.has_depth else (y0, y1)
        candidates = self.broadphase.candidates_in(x0, v0, x1, v1)
        candidates.seek(self.tick)
        return candidates

    def surface_of(self, owner: i64) -> Collider | None:
        """A collider of the shape with this id, as it is now. All of them move and grip alike."""
        colliders = self.colliders.get(owner)
        if not colliders:
            return None
        collider = colliders[0]
        collider.seek(self.tick)
        return collider

    def is_deepened_to(self, x: i64, y: i64, z: i64) -> bool:
        """Whether an edit nearby takes the level down to this point under `level_bottom`."""
        if y < self.bottom:
            return False
        x0, z0, x1, z1 = x - _AROUND, z - _AROUND, x + _AROUND, z + _AROUND
        for collider in self.candidates_in(x0, self.bottom, z0, x1, y + 1, z1).colliders:
            if self._bottom_for(collider) <= y and collider.distance_from(x, z) < _AROUND:
                return True
        return False

    def set_cell(self, column: int, row: int, value: Any) -> None:
        """`value` is a tile's bits, or a column's height."""
        is_put_back = value == self.broadphase.tiles.original(column, row)
        self._unsaved["tile", column, row] = ABSENT if is_put_back else value
        if self.has_depth and value is not None:
            self._deepen(to_units(value) - _ABYSS)
        self._announce(self.broadphase.set_cell(column, row, value))

    def add_shape(self, shape: Shape) -> int:
        count = self._edit_at(("count",))
        owner = len(self.level.shapes) if count is ABSENT else int(count)
        self._unsaved["shape", owner] = shape
        self._unsaved[("count",)] = owner + 1
        self._announce(self._put_shape(owner, shape), shape.role)
        self._deepen(self._bottom_under(owner))
        return owner

    def remove_shape(self, owner: int) -> None:
        if owner < len(self.level.shapes):
            self._unsaved["shape", owner] = None
        else:
            self._forget(("shape", owner))
        self._forget(("glide", owner))
        role = self.shapes[owner].role
        self._announce(self._take_shape(owner), role)

    def move_box(self, owner: int, move: BoxMove) -> None:
        self._unsaved["glide", owner] = move
        self._follow(owner, move)
        self._deepen(self._bottom_under(owner))

    # Things, by their keys in `things`. A shape that the game has added is a thing too.

    def is_present(self, key: int) -> bool:
        if key >= 0:
            return key in self.shapes
        owners = self.things.things[key].shapes
        if owners:
            return any(owner in self.shapes for owner in owners)
        return self._edit_at(("object", object_key(key))) is ABSENT

    def set_present(self, key: int, present: bool, added: Shape | None) -> None:
        """To put back a shape that the game had added, give it as `added`."""
        if key < 0:
            self._unsaved["object", object_key(key)] = ABSENT if present else True
            self.revision += 1
        for owner in self.things.things[key].shapes if key < 0 else (key,):
            if not present and owner in self.shapes:
                self.remove_shape(owner)
            elif present and owner not in self.shapes:
                shape = added or self.level.shapes[owner]
                self._unsaved["shape", owner] = added or ABSENT
                self._announce(self._put_shape(owner, shape), shape.role)

    def shapes_of(self, key: int, added: Shape | None) -> list[tuple[int, Shape]]:
        """Present or not, with their ids. An object that has none gives the zone that it fills."""
        thing = self.things.things.get(key)
        if thing is None:
            shape = added or self.shapes.get(key)
            return [(key, shape)] if shape else []
        if thing.object is not None and not thing.shapes:
            return [(key, box_of(thing.object, role="zone"))]
        return [(owner, self.level.shapes[owner]) for owner in thing.shapes]

    def added_shape(self, key: int) -> Shape | None:
        return self.shapes.get(key) if key >= len(self.level.shapes) else None

    def added_shapes_named(self, names: Iterable[str]) -> list[int]:
        """In any letter case, as a rule's names are."""
        named = [self._added_by_name.get(name.casefold(), ()) for name in names]
        return sorted({owner for ids in named for owner in ids})

    def name_of(self, key: int) -> str:
        thing = self.things.things.get(key)
        return self.shapes[key].name if thing is None else thing.name

    def base_of(self, key: int) -> Place:
        """The middle of a thing's base, where it is now."""
        owner, shape = self.shapes_of(key, None)[0]
        x, y, z = base_of(shape, self.has_depth)
        collider = self.surface_of(owner)
        if collider is None:
            return to_units(x), to_units(y), to_units(z)
        dx, dy, dz = collider.offset_x, collider.offset_y, collider.offset_z
        return to_units(x) + dx, to_units(y) + dy, to_units(z) + dz

    def footing_of(self, key: int, otherwise: Place) -> Place:
        """Where to put a character that is sent to a thing: in it, or on it if it is a floor."""
        shapes = self.shapes_of(key, None)
        if not shapes:
            return otherwise
        (x, y, z), shape = self.base_of(key), shapes[0][1]
        is_floor = shape.role in ("solid", "one_way")
        return x, y + to_units(shape.bounds[4]) - to_units(shape.bounds[1]) if is_floor else y, z

    def set_timers(self, timers: list[Timer]) -> None:
        self.timers = tuple(sorted(timers, key=itemgetter(0)))
        self._unsaved[("timers",)] = self.timers or ABSENT

    def colliders_for(self, owner: int, shape: Shape) -> list[Collider]:
        """The colliders that a shape would have, on its route if any. None is put in the level."""
        return self._on_route(cut_shape(shape, owner, self.has_depth, self.tick_rate), shape)

    # Snapshots.

    def saved_edits(self) -> PersistentMap:
        """All the edits so far, at the cost of those since the last call."""
        if self._unsaved:
            self._saved = self._saved.updated(self._unsaved)
            self._unsaved = {}
        return self._saved

    def restore(self, edits: PersistentMap) -> None:
        """Go to the `saved_edits` of another time, at the cost of what differs."""
        before = self.saved_edits()
        if edits is before:
            return
        self._saved = edits
        owners: set[int] = set()
        for key in before.keys_that_differ(edits):
            value = edits.get(key)
            if key[0] == "tile":
                original = self.broadphase.tiles.original(key[1], key[2])
                self.broadphase.set_cell(key[1], key[2], original if value is ABSENT else value)
                self.revision += 1
            elif key[0] == "bottom":
                self.bottom = self.level_bottom if value is ABSENT else value
            elif key[0] == "timers":
                self.timers = () if value is ABSENT else value
            elif key[0] == "object":
                self.revision += 1
            elif key[0] != "count":
                owners.add(key[1])
        for owner in sorted(owners):
            self._restore_shape(owner)

    def _announce(self, area: Rect, role: str = "solid") -> None:
        self.revision += 1
        if self.on_edit is not None and role not in _INTANGIBLE:
            self.on_edit(area)

    def _edit_at(self, key: EditKey) -> Any:
        return self._unsaved[key] if key in self._unsaved else self._saved.get(key)

    def _forget(self, key: EditKey) -> None:
        """Drop an edit, so that short-lived shapes such as bullets do not pile up in snapshots."""
        self._unsaved.pop(key, None)
        if self._saved.get(key) is not ABSENT:
            self._unsaved[key] = ABSENT

    def _restore_shape(self, owner: int) -> None:
        shape, move = self._saved.get(("shape", owner)), self._saved.get(("glide", owner))
        if shape is ABSENT:
            shape = self.level.shapes[owner] if owner < len(self.level.shapes) else None
        if shape is not self.shapes.get(owner) or move is ABSENT:
            self.revision += 1
            if owner in self.shapes:
                self._take_shape(owner)
            if shape is not None:
                self._put_shape(owner, shape)
        if move is not ABSENT:
            self._follow(owner, move)

    def _put_shape(self, owner: int, shape: Shape) -> Rect:
        colliders = self.colliders_for(owner, shape)
        if self.has_rules and colliders:
            if self.things.has_rules(self.things.key_of_shape.get(owner, owner), shape.name):
                colliders += self._on_route([sensor_around(shape, owner, self.has_depth)], shape)
        self.has_zone_effects = self.has_zone_effects or bool(shape.feel) or any(shape.wind)
        self.has_fences = self.has_fences or not shape.auto_jump
        self.shapes[owner], self.colliders[owner] = shape, colliders
        self.steps += steps_in(shape)
        self.ids_by_name.setdefault(shape.name, set()).add(owner)
        if owner >= len(self.level.shapes):
            self._added_by_name.setdefault(shape.name.casefold(), set()).add(owner)
        return self.broadphase.add(colliders, 0)

    def _on_route(self, colliders: list[Collider], shape: Shape) -> list[Collider]:
        if isinstance(shape, Box) and shape.route is not None:
            self._set_path(colliders, path_along(shape.route, self.tick_rate, self.has_depth))
        return colliders

    def _take_shape(self, owner: int) -> Rect:
        self.steps -= steps_in(self.shapes[owner])
        name = self.shapes.pop(owner).name
        _unlist(self.ids_by_name, name, owner)
        if owner >= len(self.level.shapes):
            _unlist(self._added_by_name, name.casefold(), owner)
        return self.broadphase.remove(self.colliders.pop(owner))

    def _follow(self, owner: int, move: BoxMove) -> None:
        start, ticks, before, origin, target = move
        # The tick before is kept, as drawing still shows the way from there.
        segments = [Segment(start - 1, 1, before, origin), Segment(start, ticks, origin, target)]
        colliders = self.colliders[owner]
        last_path = colliders[0].path
        self._set_path(colliders, PlatformPath(segments, 0, 0))
        was_moved_before = last_path is not None and not last_path.period
        if not (was_moved_before and self.broadphase.has_room_for(colliders)):
            self.broadphase.remove(colliders)
            self.broadphase.add(colliders, _ROAM)

    def _set_path(self, colliders: list[Collider], path: PlatformPath) -> None:
        self.has_movers = True
        for collider in colliders:
            collider.follow(path)
            if not collider.role & (SOLID | ONE_WAY | LADDER):
                self.has_moving_zones = True

    def _deepen(self, bottom: i64) -> None:
        """Make room under something that an edit has put lower than all else."""
        if bottom < self.bottom:
            self._unsaved[("bottom",)] = self.bottom = bottom

    def _bottom_under(self, owner: int) -> i64:
        """Where the level would have to end, for a shape to be inside it wherever it goes."""
        lowest: i64 = FAR
        for collider in self.colliders[owner]:
            lowest = min(lowest, self._bottom_for(collider))
        return lowest

    def _bottom_for(self, collider: Collider) -> i64:
        if collider.owner == TILE and self.has_depth:
            return collider.y1 - _ABYSS
        if collider.owner < 0 or collider.role == TRIGGER:
            return FAR
        dip = 0 if collider.path is None else collider.path.bounds(False).v0
        return collider.y0 - collider.offset_y + dip - (_ABYSS if self.has_depth else 0)

    def _find_bottom(self) -> i64:
        bottom: i64 = 0
        if self.level.heights is not None:
            tops = (top for row in self.level.heights for top in row if top is not None)
            bottom = to_units(min(tops, default=0.0)) - _ABYSS
        for owner in self.colliders:
            bottom = min(bottom, self._bottom_under(owner))
        return bottom


def _unlist(ids_by_name: dict[str, set[int]], name: str, owner: int) -> None:
    ids_by_name[name].remove(owner)
    if not ids_by_name[name]:
        del ids_by_name[name]
