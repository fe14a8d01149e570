"""`surefoot check --html`: the results as one web page."""

from collections.abc import Sequence
from pathlib import Path

from surefoot._base.errors import InvalidValueError
from surefoot._cli.check_jobs import Result
from surefoot._cli.move_option import blaming, load_moves
from surefoot._cli.output import say
from surefoot._formats.files import check_writable, write_atomically
from surefoot._html.page import CheckedLevel, page_of


def check_page_path(path: Path, *other_outputs: Path | None) -> None:
    """Refuse a bad name before checking. Requiring the suffix stops it overwriting a level."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InvalidValueError(f"--html needs a name that ends in .html, not {path}")
    if any(other and other.resolve() == path.resolve() for other in other_outputs):
        raise InvalidValueError(f"--html and another option both name {path}. Give each its own.")
    check_writable(path)


def save_page(
    path: Path, results: Sequence[Result], passed: Sequence[bool], move_options: Sequence[str]
) -> None:
    if any(path.resolve() == file.resolve() for r in results for file in (r.job.path, *r.files)):
        raise InvalidValueError(
            f"--html would overwrite {path}, which the check reads. Give another name."
        )
    moves, levels = load_moves(move_options), []
    for result, is_ok in zip(results, passed, strict=True):
        verdict = "pass" if is_ok else "fail"
        status = "error" if result.error else "skip" if result.skipped else verdict
        message = result.error or result.skipped
        report, fixes = result.report, result.fixes
        levels.append(CheckedLevel(result.job.name, status, report, message, fixes, moves))
    with blaming(moves):
        write_atomically(path, page_of(levels))
    say(f"Wrote {path}", errors=True)
