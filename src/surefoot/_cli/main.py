"""The entry point: gathers the commands, and turns errors into messages."""

import io
import sys
from typing import Annotated

import typer

from surefoot._base.errors import SurefootError
from surefoot._cli import check, info, play
from surefoot._cli.output import EXIT_BAD_INPUT, say

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for commands in (play.app, info.app, check.app):
    app.add_typer(commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from surefoot import COMPILED

        say(f"surefoot {version('surefoot')} ({'compiled' if COMPILED else 'uncompiled'})")
        raise typer.Exit


@app.callback()
def _surefoot(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play platformer levels, tune how they feel, and check that they can be finished."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A narrow encoding must not crash on a name.
            stream.reconfigure(errors="backslashreplace")
    try:
        # On Windows, typer would expand * and ~ in every argument, such as a selector or a name.
        app(prog_name="surefoot", windows_expand_args=False)
    except SurefootError as error:
        say(f"Error: {error}", errors=True, style="red")
        sys.exit(EXIT_BAD_INPUT)
