"""The words around the game: its keys, its state, and messages."""

from collections.abc import Iterator

import pygame

from surefoot import COMPILED
from surefoot._playground.checking import Check
from surefoot._playground.fix_browser import FixBrowser
from surefoot._playground.game import Game
from surefoot._playground.layout import UiScale
from surefoot._playground.session import SLOW_MOTION, Session
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.text import fitted_words, label, label_rect, plate, words
from surefoot._playground.view.timeline import draw_timeline

_MARGIN = 12
_ALARM = colours.darker(colours.RED, 0.35)
_BANNER_SECONDS = 6
_LONGEST_NAME, _MOST_HOLDINGS = 24, 8
_HELP = {
    "Play": (
        ("Arrows, WASD", "move, climb, crouch"),
        ("Space, Z", "jump"),
        ("X, Shift", "dash"),
        ("C", "action"),
        ("E, Q", "up, down on a height map"),
        ("J", "manual, auto-jump or both"),
        ("Tab", "next world"),
        ("R", "back to the checkpoint"),
        ("Enter", "start again"),
        ("Left click", "find the way there"),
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
        ("V", "watch the route, and traps"),
        ("F, G", "show a fix, try it"),
        ("B, I", "add a chaser, show its ways"),
        ("H", "these keys"),
        ("Esc", "quit"),
    ),
}


def draw_key_bar(surface: pygame.Surface, session: Session, px: UiScale) -> None:
    surface.fill(colours.NIGHT)
    if session.game.script is None:
        keys = [("Arrows", "move"), ("Space", "jump")]
        keys += [("X", "dash")] if session.game.player.feel.dash_charges else []
        has_action = any(rule.when == "action" for rule in session.game.level.rules)
        keys += [("C", "action")] if has_action or session.game.moves else []
        keys += [("J", f"jump: {session.jump_mode}")]
    else:
        keys = [("P", "pause"), ("Backspace", "rewind"), ("L", "slow"), ("Enter", "again")]
    keys += [("Tab", "world")] if len(session.levels) > 1 else []
    keys += [("T", "tune"), ("O", "overlay"), ("K", "check"), ("R", "respawn"), ("B", "chaser")]
    x, last = px(_MARGIN), ("H", "all keys")
    end = surface.width - x - _key_width(*last, px)
    for key in [*keys, last]:
        after = x + _key_width(*key, px) + px(18)
        if key is last or after <= end:
            _draw_key(surface, *key, (x, surface.height // 2), px)
            x = after


def draw_hud(surface: pygame.Surface, session: Session, px: UiScale) -> int:
    """Draw the state, timeline, messages and banner downwards. Returns the first free row."""
    margin, gap = px(_MARGIN), px(6)
    width = surface.width - 2 * margin - px(20)  # For words, inside their plate.

    def fitted(text: str, size: int, colour: Colour, top: int, parts: int = 1) -> pygame.Surface:
        height = (surface.height - top) // parts - 3 * gap
        return fitted_words(text, px(size), colour, (width, height))

    rect = pygame.Rect(margin - gap, margin, 0, 0)
    for state, colour in _states(session):
        text, corner = fitted(state, 15, colour, rect.bottom), (rect.right + gap, rect.top)
        if rect.width and corner[0] + label_rect(text, px).width > surface.width - margin:
            corner = margin, rect.bottom + gap
        rect = label(surface, text, px, topleft=corner)
    y = rect.bottom + gap
    if session.show_overlay:
        y = draw_timeline(surface, session.game, (margin, y), px) + gap
    messages = list(_messages(session))
    for index, (message, colour) in enumerate(messages):
        text = fitted(message, 15, colours.WHITE, y, len(messages) - index)
        y = label(surface, text, px, colour, topleft=(margin, y)).bottom + gap
    for line, size, colour in _banner(session):
        y = max(y, surface.height // 7)
        text = fitted(line, min(size, round(width / px.factor / 11)), colour, y)
        if y + label_rect(text, px).height <= surface.height:
            y = label(surface, text, px, midtop=(surface.width // 2, y)).bottom + gap
    return y


def draw_help(surface: pygame.Surface, game: pygame.Rect, px: UiScale) -> None:
    """Over the `game`, and over the panel too if it needs the room."""
    frame, window = pygame.Rect(0, 0, px(700), px(430)), surface.get_rect()
    frame.center = (game if game.width >= frame.width else window).center
    plate(surface, frame, colours.darker(colours.DUSK), px(8), 255)
    for column, (title, keys) in enumerate(_HELP.items()):
        x = frame.x + px(26 + column * 345)
        surface.blit(words(title, px(20), colours.GOLD), (x, frame.y + px(16)))
        for row, (key, meaning) in enumerate(keys):
            _draw_key(surface, key, meaning, (x, frame.y + px(64 + row * 25)), px, px(116))
    pad = "Gamepad: stick or D-pad moves, A jumps, X dashes, Y jump mode, Back world, Start pause"
    text = words(pad, px(14), colours.MIST, bold=False)
    surface.blit(text, (frame.x + px(26), frame.bottom - px(42)))


def _states(session: Session) -> Iterator[tuple[str, Colour]]:
    game = session.game
    ticks = game.sim.tick if game.attempt.finished_at is None else game.attempt.finished_at
    minutes, seconds = divmod(ticks // game.sim.tick_rate, 60)
    yield (
        f"{(game.level.name or session.current.name)[:40]}   {minutes}:{seconds:02}",
        colours.CREAM,
    )
    if (room := game.player.room) and room.name not in ("", game.level.name):
        yield room.name[:40], colours.CREAM
    yield from _holdings(game)
    flags = (
        (session.recording, "Recording: N saves", colours.RED),
        (game.script is not None, "End of the replay" if game.over else "Replay", colours.GOLD),
        (session.rewinding, "Rewinding", colours.GOLD),
        (session.paused, "Paused", colours.GOLD),
        (session.slow, f"Slow motion ×{SLOW_MOTION}", colours.GOLD),
        (game.guide.status == "no_route", "No route: going as near as it can", colours.ORANGE),
        (session.muted, "Muted", colours.MIST),
    )
    yield from ((text, colour) for shown, text, colour in flags if shown)


def _holdings(game: Game) -> Iterator[tuple[str, Colour]]:
    """Its items, those that are only collected out of their totals, and then its power-ups."""
    held, totals = game.player.items, game.looks.totals
    items = [
        f"{item[:_LONGEST_NAME]} {held.get(item, 0)}/{totals[item]}"
        if item in totals
        else f"{item[:_LONGEST_NAME]} ×{held[item]}".removesuffix(" ×1")
        for item in {**totals, **held}
    ]
    power_ups = dict.fromkeys(each.rule.on[:_LONGEST_NAME] for each in game.power_ups)
    for names, colour in ((items, colours.TEAL), (list(power_ups), colours.ORANGE)):
        yield from ((name, colour) for name in names[:_MOST_HOLDINGS])
        if len(names) > _MOST_HOLDINGS:
            yield f"+{len(names) - _MOST_HOLDINGS} more", colour


def _messages(session: Session) -> Iterator[tuple[str, Colour]]:
    check = session.check
    if session.current.error:
        yield f"{session.current.error}\nPlaying the last good version.", _ALARM
    if session.game.player.stuck:
        yield "Stuck inside a solid. Right-click an open place.", _ALARM
    if session.fixes and (session.fixes.shown or not session.fixes.search.fixes):
        yield _about_fixes(session.fixes, session.is_trying_fix)
    elif check:
        yield _about(check)
    if session.notice:
        yield session.notice.text, _ALARM if session.notice.is_error else colours.NIGHT


def _about(check: Check) -> tuple[str, Colour]:
    if check.error:
        return check.error, _ALARM
    if check.report is None:
        warning = "" if COMPILED else " This can take minutes, as Surefoot is not compiled here."
        done = f" {check.progress}." if check.progress else ""
        return f"Checking the level...{done}{warning}", colours.NIGHT
    report = check.report
    way = "the route" if report.passable else "the way" if report.blocker or report.traps else ""
    keys = (way and f" V watches {way}.") + ("" if report.ok else " F finds fixes.")
    found = f"no route, as {report.blocker.description}" if report.blocker else report.summary
    return f"Check: {found}.{keys}", colours.NIGHT if report.ok else _ALARM


def _about_fixes(browser: FixBrowser, is_trying: bool) -> tuple[str, Colour]:
    search, fix = browser.search, browser.shown
    if search.error:
        return search.error, _ALARM
    if search.fixes is None:
        return f"Looking for fixes... {search.progress or ''}", colours.NIGHT
    if fix is None:
        return "No fix was found within the budget.", _ALARM
    name = f"{browser.index + 1} of {len(search.fixes)}: {fix.description}"
    if is_trying:
        return f"Trying fix {name}. Your files are unchanged. G goes back.", colours.NIGHT
    return f"Fix {name}. G tries it, and F goes on.", colours.NIGHT


def _banner(session: Session) -> list[tuple[str, int, Colour]]:
    """The lines that greet a finish, each with its font size."""
    attempt, sim = session.game.attempt, session.game.sim
    end = attempt.finished_at
    if end is None or sim.tick > end + _BANNER_SECONDS * sim.tick_rate:
        return []
    falls = {0: "No falls", 1: "1 fall"}.get(attempt.falls, f"{attempt.falls} falls")
    then = ", and Tab goes on to the next world" if len(session.levels) > 1 else ""
    return [
        (f"Finished in {end / sim.tick_rate:.1f} s!", 40, colours.GOLD),
        (f"{falls}. Enter starts again{then}.", 16, colours.CREAM),
    ]


def _key_words(key: str, meaning: str, px: UiScale) -> tuple[pygame.Surface, pygame.Surface]:
    return words(key, px(12), colours.INK), words(meaning, px(14), bold=False)


def _key_width(key: str, meaning: str, px: UiScale) -> int:
    cap, text = _key_words(key, meaning, px)
    return label_rect(cap, px).width + px(6) + text.width


def _draw_key(
    surface: pygame.Surface,
    key: str,
    meaning: str,
    midleft: tuple[int, int],
    px: UiScale,
    indent: int = 0,
) -> None:
    cap, text = _key_words(key, meaning, px)
    left = label(surface, cap, px, colours.CREAM, midleft=midleft).right + px(6)
    surface.blit(text, text.get_rect(midleft=(max(left, midleft[0] + indent), midleft[1])))
