"""Keep what rules do to a character's feel apart from the feel that is being tuned."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from surefoot import Event, Feel, Rule
from surefoot._motion.feel_per_tick import ticks_in


class PowerUp(NamedTuple):
    """A rule that changes the feel for good, from a tick on. The simulation ends the timed ones."""

    tick: int
    rule: Rule


def with_new(
    power_ups: tuple[PowerUp, ...], events: Iterable[Event], tick_rate: int
) -> tuple[PowerUp, ...]:
    """In the order in which they take effect, so that the latest holds."""
    for event in events:
        if event.kind == "triggered" and (rule := event.rule) and rule.feel and not rule.lasts:
            delay = max(1, ticks_in(rule.after, float(tick_rate))) if rule.after else 0
            new = PowerUp(event.tick + delay, rule)
            power_ups = tuple(sorted([*power_ups, new], key=lambda each: each.tick))
    return power_ups


def powered(feel: Feel, power_ups: Sequence[PowerUp], tick: int) -> Feel:
    in_force = (each.rule.feel for each in power_ups if each.tick <= tick)
    return feel.replace(**{name: value for changes in in_force for name, value in changes.items()})
