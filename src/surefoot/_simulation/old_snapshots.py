"""Bring a snapshot that an earlier release pickled up to date. A pickled game holds one."""

from typing import Any

from surefoot._base.errors import FileError
from surefoot._base.persistent_map import PersistentMap

FORMAT = 2
"""Raise it when a saved value changes its meaning. A body may gain fields without that."""

# Format 1 stored a body's state by position alone, in this order.
_BODY_FIELDS_1 = """
    auto_jump blocked can_cut can_jump climbing crouching crushed declined drift_x drift_z dropping
    edge_y facing fallen gravity_scale ground grounded half happened happened_before has_depth
    has_moves heading_x heading_z height held input_x input_z jumping last_x last_y last_z
    lift_speed max_gradient min_peak pace passing pose pressed push_ticks retry_ticks steering_lock
    step_height stuck stuck_reported stun suspended touching triggers vx vy vz wall wall_grace
    wall_sliding will_land x y z zone_names zones
"""


def migrated(state: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """A pickled snapshot's fields as they are today. `defaults` is a new body's state, in order."""
    state = dict(state)
    version = state.pop("format", 1)
    if version > FORMAT:
        raise FileError(
            f"this game was pickled in format {version} by a newer Surefoot, and this one reads "
            f"up to {FORMAT}. Upgrade Surefoot."
        )
    if version == 1:
        state["body_fields"] = _BODY_FIELDS_1.split()
        state["_edits"] = PersistentMap(state["_edits"])
        # Format 1 had one `disturbed` flag for all bodies.
        defaults = defaults | {"disturbed": state.pop("_disturbed")}

    names = state.pop("body_fields")
    if unknown := sorted(set(names) - defaults.keys()):
        raise FileError(
            f"this game was pickled by a newer Surefoot: its characters have {', '.join(unknown)}. "
            "Upgrade Surefoot."
        )
    state["_characters"] = [
        saved._replace(body=tuple((defaults | dict(zip(names, saved.body, strict=True))).values()))
        for saved in state["_characters"]
    ]
    return state
