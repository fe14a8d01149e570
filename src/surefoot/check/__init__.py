"""Check that a level can be finished, how exact each input must be, and how to mend it."""

from surefoot.check._check_level import check_level
from surefoot.check._fixes.fix import Fix
from surefoot.check._fixes.suggest import suggest_fixes
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Blocker, Jump, Report, Timing, Trap, Unreached

__all__ = [
    "Blocker",
    "CheckProgress",
    "Fix",
    "Jump",
    "Report",
    "Timing",
    "Trap",
    "Unreached",
    "check_level",
    "suggest_fixes",
]
