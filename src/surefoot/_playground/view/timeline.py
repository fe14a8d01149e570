"""The last second and a half, tick by tick: footing and presses against their windows."""

from collections.abc import Iterator, Sequence

import pygame

from surefoot._motion.feel_per_tick import grace_ticks
from surefoot._playground.game import Game
from surefoot._playground.jump_feedback import jump_feedback
from surefoot._playground.tick_record import TickRecord
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.text import plate, words

_TICKS = 90
_FEEDBACK_TICKS = 600
_ROW = 16
_KEY = {
    "on ground": colours.GREEN,
    "coyote time": colours.GOLD,
    "press": colours.PINK,
    "buffer": colours.BLUE,
    "held": colours.MIST,
    "take-off": colours.WHITE,
}


def draw_timeline(surface: pygame.Surface, game: Game, left: int, top: int) -> int:
    """Returns where its bottom is."""
    cell = max(5, min(7, (surface.width - 60) // _TICKS))
    frame = pygame.Rect(left, top, _TICKS * cell + 24, 98)
    plate(surface, frame, colours.NIGHT)
    feel, rate, left = game.player.feel, game.sim.tick_rate, frame.x + 12

    feedback = (
        jump_feedback(game.recent(_FEEDBACK_TICKS), feel, rate) or "Jump, and see its timing here."
    )
    tint = colours.ORANGE if feedback.startswith("no") else colours.CREAM
    surface.blit(words(feedback, 16, tint), (left, frame.y + 6))
    tick = words(f"tick {game.sim.tick}", 13, colours.MIST, bold=False)
    surface.blit(tick, tick.get_rect(topright=(frame.right - 12, frame.y + 9)))

    records = game.recent(2 * _TICKS)
    lanes = _footing(records, grace_ticks(feel.coyote_time, rate)), _button(records)
    for row, lane in enumerate(lanes):
        for index, colour in enumerate([*[colours.DUSK] * _TICKS, *lane][-_TICKS:]):
            surface.fill(colour, (left + index * cell, frame.y + 35 + row * 19, cell - 1, _ROW))
    for age, record in enumerate(reversed(records[-_TICKS:]), 1):
        if record.event("jumped"):
            x = left + (_TICKS - age) * cell + cell // 2
            pygame.draw.line(
                surface, _KEY["take-off"], (x - 1, frame.y + 31), (x - 1, frame.y + 73), 2
            )
    for name, colour in _KEY.items():
        surface.fill(colour, (left, frame.y + 80, 9, 9))
        left = surface.blit(words(name, 12, bold=False), (left + 13, frame.y + 75)).right + 14
    return frame.bottom


def _footing(records: Sequence[TickRecord], coyote_ticks: int) -> Iterator[Colour]:
    """Whether each tick began on the ground, or in coyote time."""
    left = 0
    for before in records[:-1]:
        if before.has_footing:
            left = coyote_ticks
            yield _KEY["on ground"]
            continue
        spent = any(e.kind in ("jumped", "bounced", "dropped_through") for e in before.events)
        left = -1 if spent else left - 1
        yield _KEY["coyote time"] if left >= 0 else colours.DUSK


def _button(records: Sequence[TickRecord]) -> Iterator[Colour]:
    waiting = False
    for record in records:
        waiting = record.pressed or (waiting and not record.event("missed_jump"))
        if waiting:
            yield _KEY["press" if record.pressed else "buffer"]
        else:
            yield _KEY["held"] if record.controls.get("jump") else colours.DUSK
        waiting = waiting and not record.event("jumped") and not record.event("died")
