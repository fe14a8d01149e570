"""`surefoot check` and `surefoot reach`. The checker is imported when one of them runs."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from surefoot._base.errors import InvalidValueError, brief
from surefoot._cli.level_options import LevelOptions, feel_file_named, with_level_options
from surefoot._cli.move_option import MoveOption, load_moves
from surefoot._cli.output import (
    EXIT_BAD_INPUT,
    EXIT_FAILED,
    EXIT_INTERRUPTED,
    needs_play_extra,
    say,
    say_json,
)
from surefoot._cli.paths import with_home
from surefoot._formats.files import check_writable
from surefoot._motion.feel import Feel
from surefoot._motion.presets import PRESETS

if TYPE_CHECKING:
    from surefoot._cli.check_jobs import Result

app = typer.Typer()

_DURATION = re.compile(r"\s*(\d{1,9}(?:\.\d{0,9})?|\.\d{1,9})\s*(ms|s|ticks?)?\s*", re.IGNORECASE)
_LONGEST_WINDOW = 5.0

_Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]
_TickRate = Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Ticks a second.")]


def _option(help: str, metavar: str, **more: Any) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False, **more)


@app.command()
@with_level_options
def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="LEVEL...", help="Level files, or folders of them.")
    ],
    options: LevelOptions,
    move: MoveOption = None,
    min_window: Annotated[
        str, _option("Fail a jump with a smaller window, such as 100ms or 6ticks.", "TIME")
    ] = "0",
    allow_traps: Annotated[bool, typer.Option("--allow-traps", help="Do not fail a trap.")] = False,
    auto_jump_only: Annotated[
        bool, typer.Option("--auto-jump-only", help="Never press jump or dash.")
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Find any route: no windows, traps or unreached.")
    ] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Look for small fixes to each level that fails.")
    ] = False,
    as_json: _Json = False,
    in_full: Annotated[bool, typer.Option("--all", help="List every jump and miss.")] = False,
    picture: Annotated[
        Path | None, _option("Draw the report.", "OUT.png", callback=with_home)
    ] = None,
    replay: Annotated[
        Path | None,
        _option(
            "Save the route, or the way to the blocker, and to each trap.",
            "OUT.replay",
            callback=with_home,
        ),
    ] = None,
    html: Annotated[
        Path | None, _option("Write a page to look at.", "OUT.html", callback=with_home)
    ] = None,
    tick_rate: _TickRate = 60,
    budget: Annotated[int | None, _option("Ticks to search a level for.", "TICKS", min=1)] = None,
    jobs: Annotated[
        int | None, _option("Levels at once. By default, one a core.", "N", min=1)
    ] = None,
) -> None:
    """Find a way through each level, and say how exact each jump must be.

    Exits with 0 if all pass, 1 if any fails, and 2 for bad input.
    """
    from surefoot._cli.check_html import check_page_path, save_page
    from surefoot._cli.check_jobs import CheckOptions, jobs_for, run_all, with_fixes

    least = _seconds(min_window, tick_rate)
    if quick and least:
        raise InvalidValueError("--quick measures no windows. Leave out --quick or --min-window.")
    if quick and suggest:
        raise InvalidValueError("--suggest needs a whole check. Leave out --quick or --suggest.")
    load_moves(move)  # So that a bad one is refused once, and not for each level.
    checking = CheckOptions(least, auto_jump_only, tick_rate, budget, quick, tuple(move or ()))
    for path in filter(None, (picture, replay)):
        check_writable(path)
    if picture and replay and picture.resolve() == replay.resolve():
        raise InvalidValueError(f"--picture and --replay both name {picture}. Give each its own.")
    if html is not None:
        check_page_path(html, picture, replay)
    if picture is not None:
        with needs_play_extra("--picture"):
            import surefoot._playground.check_picture  # noqa: F401 (before the long part)
    try:
        levels, unchecked = jobs_for(paths, options)
        checked = run_all(levels, checking, jobs)
        if suggest:
            failed = [not _has_passed(result, allow_traps) for result in checked]
            checked = with_fixes(checked, failed, checking, jobs)
        results = checked + unchecked
        passed = [_has_passed(result, allow_traps) for result in results]
        try:  # The files first, as a closed pipe ends the command.
            _save(checked, picture, replay)
            if html is not None:
                save_page(html, results, passed, checking.moves)
        finally:
            if as_json:
                _print_json(results, passed)
            else:
                _show(results, passed, in_full)
    except KeyboardInterrupt:
        say("Stopped.", errors=True)
        raise typer.Exit(EXIT_INTERRUPTED) from None
    raise typer.Exit(_exit_code(results, passed))


@app.command()
def reach(
    feel: Annotated[
        str, _option(f"A feel file, or a preset: {', '.join(PRESETS)}.", "FILE_OR_PRESET")
    ] = "default",
    as_json: _Json = False,
    tick_rate: _TickRate = 60,
) -> None:
    """Show the highest ledge and the widest gap that a feel clears, with their windows."""
    from surefoot._cli.check_output import reach_facts, show_reach
    from surefoot.check._feel_reach import reach_of

    file = feel_file_named(feel)
    found = reach_of(Feel.load(file) if file else Feel.preset(feel), tick_rate)
    if as_json:
        say_json(reach_facts(found, tick_rate))
    else:
        show_reach(found, tick_rate)


def _seconds(text: str, tick_rate: int) -> float:
    found = _DURATION.fullmatch(text)
    if found is None or (not found[2] and float(found[1])):
        raise InvalidValueError(
            f"--min-window needs a time with its unit, such as 100ms, 0.1s or 6ticks, "
            f"not {brief(text)}"
        )
    seconds = float(found[1]) / {"ms": 1000, "s": 1}.get((found[2] or "").lower(), tick_rate)
    if seconds > _LONGEST_WINDOW:
        raise InvalidValueError(f"--min-window can be at most {_LONGEST_WINDOW:g}s, not {text}")
    return seconds


def _has_passed(result: "Result", allow_traps: bool) -> bool:
    report = result.report
    if report is None:
        return not result.error
    return report.passable and not report.too_tight if allow_traps else report.ok


def _exit_code(results: list["Result"], passed: list[bool]) -> int:
    errors = [result.error for result in results if result.error]
    if not errors and not any(result.report is not None for result in results):
        errors = ["no level has a start. Give one with --start: a point, or an object's name."]
    for error in dict.fromkeys(errors):
        say(f"Error: {error}", errors=True, style="red")
    return EXIT_BAD_INPUT if errors else 0 if all(passed) else EXIT_FAILED


def _show(results: list["Result"], passed: list[bool], in_full: bool) -> None:
    from surefoot._cli.check_output import show_fixes, show_reach, show_report
    from surefoot.check._feel_reach import reach_of

    users: dict[tuple[Feel, int], list[str]] = {}
    for result, is_ok in zip(results, passed, strict=True):
        if (report := result.report) is not None:
            show_report(result.job.name, report, is_ok, in_full)
            if result.fixes is not None:
                show_fixes(report, result.fixes)
            if not report.quick:
                users.setdefault((report.feel, report.tick_rate), []).append(result.job.name)
        elif result.skipped:
            say(f"SKIP {result.job.name}: {result.skipped}", style="yellow")
    for (feel, tick_rate), names in users.items():
        if len(users) > 1:
            say(f"With the feel of {names[0]}:")
        show_reach(reach_of(feel, tick_rate), tick_rate)
    if len(results) > 1:
        say(_last_line(results, passed), style="bold")


def _last_line(results: list["Result"], passed: list[bool]) -> str:
    counted = [ok for each, ok in zip(results, passed, strict=True) if not each.skipped]
    line = f"{sum(counted)} of {len(counted)} levels passed."
    skipped = [each.job.name for each in results if each.skipped]
    return f"{line} {len(skipped)} skipped: {'; '.join(skipped)}" if skipped else line


def _print_json(results: list["Result"], passed: list[bool]) -> None:
    from surefoot._cli.check_output import reach_facts, result_facts
    from surefoot.check._feel_reach import reach_of

    levels = [result_facts(*pair) for pair in zip(results, passed, strict=True)]
    for facts, result in zip(levels, results, strict=True):
        if (report := result.report) is not None and not report.quick:
            facts["reach"] = reach_facts(reach_of(report.feel, report.tick_rate), report.tick_rate)
    is_ok = all(passed) and not all(result.skipped for result in results)
    say_json({"ok": is_ok, "levels": levels})
    if any(result.skipped for result in results):
        say(_last_line(results, passed), errors=True)


def _save(results: list["Result"], picture: Path | None, replay: Path | None) -> None:
    from surefoot._cli.check_output import output_paths, replays_to_save

    jobs = [result.job for result in results]
    pictures = list(output_paths(picture, jobs)) if picture else []
    replays = list(replays_to_save(replay, results)) if replay else []
    inputs = {file.resolve() for result in results for file in (result.job.path, *result.files)}
    for option, paths in (("--picture", pictures), ("--replay", [each.path for each in replays])):
        for path in paths:
            if path.resolve() in inputs:
                raise InvalidValueError(
                    f"{option} would overwrite {path}, which the check reads. Give another name."
                )
    if picture is not None:
        from surefoot._playground.check_picture import picture_of

        for result, path in zip(results, pictures, strict=True):
            if result.report is not None:
                picture_of(result.report).save(path)
                say(f"Wrote {path}", errors=True)
    for path, run, what in replays:
        run.save(path)
        say(f"Wrote {path}{what}", errors=True)
