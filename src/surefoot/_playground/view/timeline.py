"""The last second and a half, tick by tick: footing and presses against their windows."""

from collections.abc import Iterator, Sequence

import pygame

from surefoot._motion.feel_per_tick import grace_ticks
from surefoot._playground.game import Game
from surefoot._playground.jump_feedback import jump_feedback
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import TickRecord
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.text import fitted_words, plate, words

_TICKS = 90
_FEEDBACK_TICKS = 600
_CELL, _ROW, _PADDING = 7, 16, 12
_KEY = {
    "on ground": colours.GREEN,
    "coyote time": colours.GOLD,
    "press": colours.PINK,
    "buffer": colours.BLUE,
    "held": colours.MIST,
    "take-off": colours.WHITE,
}


def draw_timeline(surface: pygame.Surface, game: Game, corner: tuple[int, int], px: UiScale) -> int:
    """As wide as there is room for. Returns where its bottom is."""
    padding = px(_PADDING)
    cell = max(2, min(px(_CELL), (surface.width - 2 * corner[0] - 2 * padding) // _TICKS))
    inside = pygame.Rect(corner[0] + padding, corner[1] + px(6), _TICKS * cell, px(26))
    lanes = inside.move_to(top=inside.bottom + px(3), h=px(2 * _ROW + 3))
    key = _key_places(lanes.move(0, lanes.height + px(5)), px)
    bottom = max(rect.bottom for _, _, rect in key) + px(6)
    frame = pygame.Rect(corner, (inside.width + 2 * padding, bottom - corner[1]))
    plate(surface, frame, colours.NIGHT, px(8))

    _draw_heading(surface, game, inside, px)
    _draw_lanes(surface, game, lanes, px)
    for colour, text, rect in key:
        swatch = pygame.Rect(0, 0, px(9), px(9)).move_to(midleft=rect.midleft)
        surface.fill(colour, swatch)
        surface.blit(text, text.get_rect(topright=rect.topright))
    return bottom


def _draw_heading(surface: pygame.Surface, game: Game, rect: pygame.Rect, px: UiScale) -> None:
    feedback = jump_feedback(game.recent(_FEEDBACK_TICKS), game.player.feel, game.sim.tick_rate)
    feedback = feedback or "Jump, and see its timing here."
    tint = colours.ORANGE if feedback.startswith("no") else colours.CREAM
    text = fitted_words(feedback, px(16), tint, (rect.width, rect.height + px(8)))
    surface.blit(text, text.get_rect(midleft=rect.move(0, -px(2)).midleft))
    tick = words(f"tick {game.sim.tick}", px(13), colours.MIST, bold=False)
    if text.width + px(8) + tick.width <= rect.width:
        surface.blit(tick, tick.get_rect(midright=rect.move(0, -px(2)).midright))


def _draw_lanes(surface: pygame.Surface, game: Game, rect: pygame.Rect, px: UiScale) -> None:
    records, cell = game.recent(2 * _TICKS), rect.width // _TICKS
    coyote_ticks = grace_ticks(game.player.feel.coyote_time, game.sim.tick_rate)
    lanes = {rect.top: _footing(records, coyote_ticks), rect.bottom - px(_ROW): _button(records)}
    for top, lane in lanes.items():
        for index, colour in enumerate([*[colours.DUSK] * _TICKS, *lane][-_TICKS:]):
            surface.fill(colour, (rect.x + index * cell, top, cell - px(1), px(_ROW)))
    for age, record in enumerate(reversed(records[-_TICKS:]), 1):
        if record.event("jumped"):
            x = rect.right - age * cell + cell // 2 - px(1)
            surface.fill(_KEY["take-off"], rect.inflate(0, px(8)).move_to(x=x, w=px(2)))


def _key_places(area: pygame.Rect, px: UiScale) -> list[tuple[Colour, pygame.Surface, pygame.Rect]]:
    """Each colour with its name and its place, in lines as wide as `area`."""
    places, (x, y) = [], area.topleft
    for name, colour in _KEY.items():
        text = words(name, px(12), bold=False)
        width = px(13) + text.width
        if x + width > area.right:
            x, y = area.left, y + text.height
        places.append((colour, text, pygame.Rect(x, y, width, text.height)))
        x += width + px(14)
    return places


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
