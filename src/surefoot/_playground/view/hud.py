"""The words around the game: its keys, its state, and messages."""

from collections.abc import Iterator

import pygame

from surefoot import COMPILED
from surefoot._playground.checking import Check
from surefoot._playground.session import SLOW_MOTION, Session
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.text import label, plate, words
from surefoot._playground.view.timeline import draw_timeline

KEY_BAR_HEIGHT = 36
_MARGIN = 12
_ALARM = colours.darker(colours.RED, 0.35)
_BANNER_SECONDS = 6
_HELP = {
    "Play": (
        ("Arrows, WASD", "move, climb, crouch"),
        ("Space, Z", "jump"),
        ("X, Shift", "dash"),
        ("E, Q", "up, down on a height map"),
        ("J", "manual, auto-jump or both"),
        ("Tab", "next world"),
        ("R", "back to the checkpoint"),
        ("Enter", "start again"),
        ("Right click", "put the checkpoint there"),
        ("+ -", "zoom"),
        ("M", "mute"),
    ),
    "Tune": (
        ("T", "tuning panel"),
        ("O", "overlay and timeline"),
        ("P", "pause"),
        (", .", "one tick back, forward"),
        ("L", "slow motion"),
        ("Backspace", "hold to rewind"),
        ("N", "record a replay"),
        ("K", "check the level"),
        ("V", "watch the checker's route"),
        ("H", "these keys"),
        ("Esc", "quit"),
    ),
}


def draw_key_bar(surface: pygame.Surface, session: Session) -> None:
    surface.fill(colours.NIGHT)
    if session.game.script is None:
        keys = [("Arrows", "move"), ("Space", "jump")]
        keys += [("X", "dash")] if session.feel.dash_charges else []
        keys += [("J", f"jump: {session.jump_mode}")]
    else:
        keys = [("P", "pause"), ("Backspace", "rewind"), ("L", "slow"), ("Enter", "again")]
    keys += [("Tab", "world")] if len(session.levels) > 1 else []
    keys += [("T", "tune"), ("O", "overlay"), ("K", "check"), ("R", "respawn")]
    x = _MARGIN
    for key, meaning in [*keys, ("H", "all keys")]:
        if key == "H" or x < surface.width - 260:
            x = _draw_key(surface, key, meaning, x, surface.height // 2) + 18


def draw_hud(surface: pygame.Surface, session: Session) -> None:
    x = _MARGIN
    for text, colour in _states(session):
        x = label(surface, words(text, 15, colour), topleft=(x, _MARGIN)).right + 6
    y = _MARGIN + 34
    if session.show_overlay:
        y = draw_timeline(surface, session.game, _MARGIN, y) + 6
    for text, colour in _messages(session):
        wrapped = words(text, 15, colours.WHITE, width=max(100, surface.width - 6 * _MARGIN))
        y = label(surface, wrapped, colour, topleft=(_MARGIN, y)).bottom + 6
    _draw_banner(surface, session)
    if session.show_help:
        _draw_help(surface)


def _states(session: Session) -> Iterator[tuple[str, Colour]]:
    game = session.game
    progress = game.rules.progress
    ticks = game.sim.tick if progress.finished_at is None else progress.finished_at
    minutes, seconds = divmod(ticks // game.sim.tick_rate, 60)
    yield (
        f"{(game.level.name or session.current.name)[:40]}   {minutes}:{seconds:02}",
        colours.CREAM,
    )
    if game.rules.gems:
        yield f"Gems {len(progress.gems)}/{len(game.rules.gems)}", colours.TEAL
    flags = (
        (session.recording, "Recording: N saves", colours.RED),
        (game.script is not None, "End of the replay" if game.over else "Replay", colours.GOLD),
        (session.rewinding, "Rewinding", colours.GOLD),
        (session.paused, "Paused", colours.GOLD),
        (session.slow, f"Slow motion ×{SLOW_MOTION}", colours.GOLD),
        (session.muted, "Muted", colours.MIST),
    )
    yield from ((text, colour) for shown, text, colour in flags if shown)


def _messages(session: Session) -> Iterator[tuple[str, Colour]]:
    check = session.check
    if session.current.error:
        yield f"{session.current.error}\nPlaying the last good version.", _ALARM
    if session.game.player.stuck:
        yield "Stuck inside a solid. Right-click an open place.", _ALARM
    if check:
        yield _about(check)
    if session.notice:
        yield session.notice.text, _ALARM if session.notice.is_error else colours.NIGHT


def _about(check: Check) -> tuple[str, Colour]:
    if check.error:
        return check.error, _ALARM
    if check.report is None:
        warning = "" if COMPILED else " This can take minutes, as Surefoot is not compiled here."
        return f"Checking the level...{warning}", colours.NIGHT
    watch = " V watches the route." if check.report.passable else ""
    return f"Check: {check.report.summary}.{watch}", colours.NIGHT if check.report.ok else _ALARM


def _draw_banner(surface: pygame.Surface, session: Session) -> None:
    game = session.game
    progress, rate = game.rules.progress, game.sim.tick_rate
    if (
        progress.finished_at is None
        or game.sim.tick > progress.finished_at + _BANNER_SECONDS * rate
    ):
        return
    title = words(f"Finished in {progress.finished_at / rate:.1f} s!", 40, colours.GOLD)
    rect = label(surface, title, midtop=(surface.width // 2, surface.height // 7))
    falls = {0: "No falls", 1: "1 fall"}.get(progress.falls, f"{progress.falls} falls")
    then = ", and Tab goes on to the next world" if len(session.levels) > 1 else ""
    text = words(f"{falls}. Enter starts again{then}.", 16)
    label(surface, text, midtop=(rect.centerx, rect.bottom + 6))


def _draw_help(surface: pygame.Surface) -> None:
    frame = pygame.Rect(0, 0, 680, 430).move_to(center=surface.get_rect().center)
    plate(surface, frame, colours.NIGHT, 255)
    for column, (title, keys) in enumerate(_HELP.items()):
        x = frame.x + 26 + column * 340
        surface.blit(words(title, 20, colours.GOLD), (x, frame.y + 16))
        for row, (key, meaning) in enumerate(keys):
            _draw_key(surface, key, meaning, x, frame.y + 66 + row * 29, indent=112)
    pad = "Gamepad: stick or D-pad moves, A jumps, X dashes, Y jump mode, Back world, Start pause"
    surface.blit(words(pad, 14, colours.MIST, bold=False), (frame.x + 26, frame.bottom - 42))


def _draw_key(
    surface: pygame.Surface, key: str, meaning: str, x: int, y: int, indent: int = 0
) -> int:
    """Returns where it ends."""
    cap = label(surface, words(key, 12, colours.INK), colours.CREAM, midleft=(x, y))
    text = words(meaning, 14, bold=False)
    return surface.blit(text, text.get_rect(midleft=(max(cap.right + 6, x + indent), y))).right
