"""Check that a level can be finished, and how exact each input must be."""

from surefoot.check._check_level import check_level
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Jump, Report, Timing, Trap, Unreached

__all__ = ["CheckProgress", "Jump", "Report", "Timing", "Trap", "Unreached", "check_level"]
