"""A level with all that moves taken out, and where two such differ. Navigation maps this."""

from collections.abc import Iterator
from typing import Any

from surefoot._base.persistent_map import PersistentMap
from surefoot._base.values import in_space
from surefoot._collision.level_state import EditKey, LevelState
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._world.shapes import Box, Shape
from surefoot._world.things import object_key
from surefoot._world.units import to_tiles

# A level's edits, with two more kinds of key:
#   ("route", id)  a box that was taken out because it follows a route
#   GLIDING        True while the game is moving a box, which is taken out too
StillEdits = dict[EditKey, Any]
GLIDING = ("gliding",)
Area = tuple[float, ...]
"""The lowest x, y and z, and then the highest, in tiles."""

_REST_SECONDS = 0.25  # A box that the game has not moved for this long is scenery again.
_ENDLESS = 1e9


def added_hazards(state: LevelState) -> list[int]:
    added = (key[1] for key, shape in state.saved_edits().items() if key[0] == "shape" and shape)
    return [owner for owner in added if state.shapes[owner].role == "hazard"]


def still_edits(state: LevelState, added_at: dict[int, int]) -> StillEdits:
    """A hazard that has only just been added is left out too, as it may well be a shot."""
    edits: StillEdits = {}
    rest = ticks_in(_REST_SECONDS, float(state.tick_rate))
    for key, value in state.saved_edits().items():
        if key[0] in ("tile", "shape", "object", "bottom"):
            edits.setdefault(key, value)
        elif key[0] == "glide":
            start, ticks, _, _, offset = value
            if state.tick < start + ticks + rest:
                edits["shape", key[1]], edits[GLIDING] = None, True
            else:
                edits[key] = -2, 1, offset, offset, offset  # A glide that ended before tick 0.
    for owner, tick in added_at.items():
        if state.tick < tick + rest:
            edits["shape", owner], edits[GLIDING] = None, True
    for owner, shape in state.shapes.items() if state.has_movers else ():
        if isinstance(shape, Box) and shape.route:
            edits["shape", owner], edits["route", owner] = None, shape
    return edits


def routed_boxes(edits: StillEdits) -> dict[int, Box]:
    return {key[1]: edits[key] for key in sorted(key for key in edits if key[0] == "route")}


def area_swept(box: Box) -> Area:
    """By a box that follows a route."""
    assert box.route is not None
    offsets = [(0.0, 0.0, 0.0), *(in_space(tuple(each)) for each in box.route.offsets)]
    shifts = *map(min, *offsets), *map(max, *offsets)
    return tuple(at + shift for at, shift in zip(box.bounds, shifts, strict=True))


def apply_edits(state: LevelState, edits: StillEdits) -> None:
    own = {key: value for key, value in edits.items() if key[0] != "route" and key != GLIDING}
    state.restore(PersistentMap(own))


def areas_changed(state: LevelState, old: StillEdits, new: StillEdits) -> Iterator[Area]:
    """Of each difference that can bear on movement."""
    for key in sorted(old.keys() | new.keys()):
        if (key in old, old.get(key)) == (key in new, new.get(key)):
            continue
        if key[0] == "tile":
            _, column, row = key
            low, high = (-_ENDLESS, _ENDLESS) if state.has_depth else (row, row + 1)
            yield column, low, row, column + 1, high, row + 1
        elif key[0] == "route":
            yield area_swept(old.get(key) or new[key])
        elif key[0] in ("shape", "glide"):
            yield from _areas_of_shape(state, key[1], old, new)
        elif key[0] == "object" and _teleports(state, thing := object_key(key[1]), ""):
            yield from (shape.bounds for _, shape in state.shapes_of(thing, None))


def _areas_of_shape(state: LevelState, owner: int, *versions: StillEdits) -> Iterator[Area]:
    shapes = state.level.shapes
    for edits in versions:
        shape = edits.get(("shape", owner), shapes[owner] if owner < len(shapes) else None)
        if shape is not None and (
            _bears_on_movement(shape) or _teleports(state, owner, shape.name)
        ):
            *_, offset = edits.get(("glide", owner), [(0, 0, 0)])
            yield tuple(at + to_tiles(offset[i % 3]) for i, at in enumerate(shape.bounds))


def _teleports(state: LevelState, owner: int, name: str) -> bool:
    triggers = state.things.triggers_on(state.things.key_of_shape.get(owner, owner), name)
    return any(each.teleport is not None for each in triggers)


def _bears_on_movement(shape: Shape) -> bool:
    is_plain_zone = shape.role in ("zone", "goal") and not shape.feel and not any(shape.wind)
    return not is_plain_zone or shape.name.lower() == "water"
