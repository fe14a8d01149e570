"""The last second and a half, tick by tick: footing and presses against their windows."""

from collections.abc import Iterator, Sequence

import pygame

from surefoot._motion.feel_per_tick import grace_ticks
from surefoot._playground.game import Game
from surefoot._playground.moment import Moment
from surefoot._playground.remarks import remark_on
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.text import plate, words

_TICKS = 90
_REMARK_TICKS = 600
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

    remark = remark_on(game.recent(_REMARK_TICKS), feel, rate) or "Jump, and see its timing here."
    tint = colours.ORANGE if remark.startswith("no") else colours.CREAM
    surface.blit(words(remark, 16, tint), (left, frame.y + 6))
    tick = words(f"tick {game.sim.tick}", 13, colours.MIST, bold=False)
    surface.blit(tick, tick.get_rect(topright=(frame.right - 12, frame.y + 9)))

    moments = game.recent(2 * _TICKS)
    lanes = _footing(moments, grace_ticks(feel.coyote_time, rate)), _button(moments)
    for row, lane in enumerate(lanes):
        for index, colour in enumerate([*[colours.DUSK] * _TICKS, *lane][-_TICKS:]):
            surface.fill(colour, (left + index * cell, frame.y + 35 + row * 19, cell - 1, _ROW))
    for age, moment in enumerate(reversed(moments[-_TICKS:]), 1):
        if moment.event("jumped"):
            x = left + (_TICKS - age) * cell + cell // 2
            pygame.draw.line(
                surface, _KEY["take-off"], (x - 1, frame.y + 31), (x - 1, frame.y + 73), 2
            )
    for name, colour in _KEY.items():
        surface.fill(colour, (left, frame.y + 80, 9, 9))
        left = surface.blit(words(name, 12, bold=False), (left + 13, frame.y + 75)).right + 14
    return frame.bottom


def _footing(moments: Sequence[Moment], coyote_ticks: int) -> Iterator[Colour]:
    """Whether each tick began on the ground, or in coyote time."""
    left = 0
    for before in moments[:-1]:
        if before.has_footing:
            left = coyote_ticks
            yield _KEY["on ground"]
            continue
        spent = any(e.kind in ("jumped", "bounced", "dropped_through") for e in before.events)
        left = -1 if spent else left - 1
        yield _KEY["coyote time"] if left >= 0 else colours.DUSK


def _button(moments: Sequence[Moment]) -> Iterator[Colour]:
    waiting = False
    for moment in moments:
        waiting = moment.pressed or (waiting and not moment.event("missed_jump"))
        if waiting:
            yield _KEY["press" if moment.pressed else "buffer"]
        else:
            yield _KEY["held"] if moment.controls.get("jump") else colours.DUSK
        waiting = waiting and not moment.event("jumped") and not moment.event("died")
