# compiled by mypyc
"""What rules give a character: items, settings and moves, for good or for a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._simulation.actor import Actor
from surefoot._simulation.placement import retune
from surefoot._world.rules import MAX_COUNT
from surefoot._world.things import ItemCounts, Trigger, lends_items

if TYPE_CHECKING:
    from mypy_extensions import i64


def holds(body: Actor, needs: ItemCounts) -> bool:
    held = dict(body.items)
    return all(held.get(item, 0) >= count for item, count in needs)


def add_items(body: Actor, counts: ItemCounts, sign: int) -> None:
    held = dict(body.items)
    for item, count in counts:
        held[item] = min(held.get(item, 0) + sign * count, MAX_COUNT)
    body.items = tuple(sorted([(item, count) for item, count in held.items() if count > 0]))


def grant(body: Actor, trigger: Trigger, ticks: i64) -> None:
    """Give what a rule gives, for `ticks` or else for good. A second boost renews the first."""
    rule = trigger.rule
    settings, moves = tuple(rule.feel.items()), tuple(rule.unlocks)
    lent = trigger.gives if lends_items(trigger) else ()
    if ticks and (settings or moves or lent):
        others = [boost for boost in body.boosts if boost[1:] != (settings, moves, lent)]
        is_renewal = bool(lent) and len(others) < len(body.boosts)
        add_items(body, _lacking(body, lent) if is_renewal else trigger.gives, 1)
        body.boosts = (*others, (body.level_state.tick + ticks, settings, moves, lent))
    else:
        add_items(body, trigger.gives, 1)
        body.own_tuning = body.own_tuning.changed(settings)
        body.locked = tuple([name for name in body.locked if name not in moves])
    if settings or moves:
        retune(body)
    if rule.refill:
        body.refill()


def _lacking(body: Actor, counts: ItemCounts) -> ItemCounts:
    held = dict(body.items)
    return tuple([(item, max(0, count - held.get(item, 0))) for item, count in counts])


def end_boosts(body: Actor, tick: i64) -> None:
    """End those that are due by `tick`."""
    ended = [boost for boost in body.boosts if boost[0] <= tick]
    if ended:
        body.boosts = tuple([boost for boost in body.boosts if boost[0] > tick])
        for boost in ended:
            add_items(body, boost[3], -1)
        retune(body)
