# compiled by mypyc
"""Give characters the controls that were planned for them. It runs for each, on every tick."""

from __future__ import annotations

from surefoot._simulation.trial import Actor, set_controls
from surefoot.nav._records import Order


def play_plans(actors: list[Actor], orders: dict[int, Order]) -> tuple[list[Actor], int]:
    """Returns the characters that need a decision instead, and how many have an order."""
    undecided: list[Actor] = []
    count = 0
    for actor in actors:
        order = orders.get(actor.number)
        if order is not None:
            count += 1
            if order.played < order.commit and is_on_plan(actor, order):
                play_frame(actor, order)
            else:
                undecided.append(actor)
    return undecided, count


def is_on_plan(actor: Actor, order: Order) -> bool:
    frames, played = order.frames, order.played
    if played >= len(frames):
        return False
    x, y, z, _, _, _ = frames[played]
    return x == actor.x and y == actor.y and z == actor.z


def play_frame(actor: Actor, order: Order) -> None:
    played = order.played
    _, _, _, x, z, buttons = order.frames[played]
    set_controls(actor, x, z, buttons)
    order.played = played + 1
