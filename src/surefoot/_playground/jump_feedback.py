"""Say in a line why the character jumped, or why it did not."""

import math
from collections.abc import Sequence
from itertools import takewhile

from surefoot import Event, Feel
from surefoot._motion.feel_per_tick import grace_ticks
from surefoot._playground.tick_record import TickRecord

_DECLINED = {
    "vetoed": "jumping is vetoed",
    "waiting": "keep pushing",
    "brushing": "only brushing the wall",
    "too_high": "too high",
    "no_headroom": "no headroom",
    "no_landing": "nowhere to land",
    "refused": "this shape refuses it",
}
_KINDS = {
    "ground": "on time",
    "air": "an air jump",
    "wall": "off the wall",
    "ladder": "off the ladder",
    "ledge": "auto-jump, up a ledge",
    "edge": "auto-jump, off an edge",
}
# A press further than this from its window was not meant for it.
_NEAR_MISS_SECONDS = 0.4


def jump_feedback(records: Sequence[TickRecord], feel: Feel, tick_rate: int) -> str:
    """About the last jump or press in `records`. Empty if there is none."""
    for index in reversed(range(len(records))):
        if jump := records[index].event("jumped"):
            return f"jumped: {_how(jump)}"
        if records[index].event("stroked"):
            return "no jump: under water, a press is a stroke"
        if records[index].pressed:
            return _about_press(records[:index], records[index:], feel, tick_rate)
    return ""


def footing_feedback(records: Sequence[TickRecord], declined: str | None) -> str:
    """Why the character is not jumping or walking on. Empty if nothing holds it back."""
    lines = [f"no auto-jump: {_DECLINED[declined]}"] if declined else []
    here = records[-1].position
    since_it_moved = takewhile(lambda record: record.position == here, reversed(records))
    if any(record.event("stopped_at_edge") for record in since_it_moved):
        lines.append("stopped at the edge: no safe landing")
    return "\n".join(lines)


def _how(jump: Event) -> str:
    if jump.jump == "coyote":
        return f"{_ticks(jump.ticks_late)} late, saved by coyote time"
    if jump.ticks_early:
        return f"{_ticks(jump.ticks_early)} early, saved by the buffer"
    return _KINDS[jump.jump or "ground"]


def _about_press(
    before: Sequence[TickRecord], since: Sequence[TickRecord], feel: Feel, rate: int
) -> str:
    if not feel.manual_jump:
        return "no jump: manual_jump is off"
    expired = next((i for i, record in enumerate(since) if record.event("missed_jump")), None)
    if expired is None:
        return "pressed: waiting in the buffer"
    if all(record.pose == "dash" for record in since[:expired]):
        return "no jump: a dash vetoes jumping"
    buffer = grace_ticks(feel.jump_buffer, rate)
    if expired <= buffer:
        return "no jump: let go before landing, with release_cancels_buffer"
    early = next((i + 1 for i, record in enumerate(since) if record.has_footing), math.inf)
    late = _ticks_since_edge(before) - grace_ticks(feel.coyote_time, rate)
    misses = [(by, way) for by, way in ((early - buffer, "early"), (late, "late")) if by > 0]
    by, way = min(misses, default=(math.inf, ""))
    if by > _NEAR_MISS_SECONDS * rate:
        return "no jump: in the air, with no air jump left"
    return f"no jump: {_ticks(int(by))} too {way}"


def _ticks_since_edge(before: Sequence[TickRecord]) -> float:
    """From the tick that walked off an edge to the press. Infinite if it left another way."""
    for ticks, record in enumerate(reversed(before)):
        if record.has_footing:
            return ticks
        if any(event.kind in ("jumped", "bounced", "dropped_through") for event in record.events):
            break
    return math.inf


def _ticks(count: int) -> str:
    return "1 tick" if count == 1 else f"{count} ticks"
