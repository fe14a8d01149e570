"""Look for fixes to a checked level, go through them, and try one. No file is ever changed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from surefoot import Level
from surefoot._playground.checking import Check
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector

if TYPE_CHECKING:
    from surefoot.check import Fix, Report


class FixBrowser:
    """The `search` starts at once. `others` are the levels that share the feel."""

    def __init__(self, report: "Report", game: Game, others: Sequence[Level]) -> None:
        # With its source, so that fixes are described in the editor's coordinates.
        level = game.level.replace(start=report.level.start)
        self.search = Check(level, report.feel, game.moves, fixes_among=others)
        self.index = 0  # One past the last, none is shown.
        self._report, self._game = report, game

    @property
    def shown(self) -> "Fix | None":
        fixes = self.search.fixes or []
        return fixes[self.index] if self.index < len(fixes) else None

    def show_next(self) -> None:
        self.index = (self.index + 1) % (len(self.search.fixes or []) + 1)

    def place_of(self, fix: "Fix") -> Vector:
        from surefoot.check._captions import place_of_fix  # The checker is slow to import.

        return place_of_fix(self._report, fix)

    def trial_of(self, fix: "Fix") -> Game:
        """A game in the mended level. Its route has been played up to a floor before the fix."""
        from surefoot.check._captions import tick_before

        # The level's own art would go on showing the tiles that the fix removes.
        level = fix.level.replace(_source=None) if fix.cells else self._game.level
        game = Game(
            level, fix.feel, fix.level.start, script=fix.report.inputs, moves=self._game.moves
        )
        for _ in range(tick_before(fix, self.place_of(fix))):
            game.step({})
        while len(game.history) > 1 and not game.history[-1].has_footing:
            game.step_back()
        game.script = None
        game.player.spawn_point = game.player.position
        game.player.respawn()  # At rest, and with all that it holds.
        game.take_events()
        return game
