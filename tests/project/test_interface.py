"""Every public name, argument and flag is a promise. interface.txt lists those made so far.

After adding one, list it with: python tests/project/test_interface.py
"""

import ast
import dataclasses
import importlib
import inspect
from pathlib import Path

import typer

from surefoot._cli.main import app

PINNED = Path(__file__).with_name("interface.txt")
MODULES = [
    "",
    ".check",
    ".nav",
    ".engines.pygame",
    ".engines.arcade",
    ".engines.pymunk",
    ".engines.ursina",
]
NOT_MADE_BY_USERS = ("World", "Move", "TopDownBody")


def arguments(path, function):
    """One line each, so that adding an optional argument changes no line."""
    parameters = inspect.signature(function).parameters.values()
    for index, each in enumerate(p for p in parameters if p.name != "self"):
        if not each.name.startswith("_"):
            place = "keyword" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else index
            is_plain = isinstance(each.default, bool | int | float | str | tuple | None)
            default = f" = {each.default!r}" if is_plain else ""
            yield f"{path}({place}: {each.name}{default})"


def assigned_attributes(cls):
    """The names that a class's methods set on `self`."""
    return {
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(cls)))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    }


def members(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("surefoot")]
    names = {name for base in ours for name in vars(base)}
    for base in ours:
        if base.__module__.startswith("surefoot.engines"):
            names |= assigned_attributes(base) - set(dir(base.__base__))
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    # A Motor's signatures cannot be read once it is compiled.
    has_signatures = cls.__name__ != "Motor"
    if has_signatures and "__init__" in names and cls.__name__ not in NOT_MADE_BY_USERS:
        yield from arguments(path, cls.__init__)
    for name in sorted(name for name in names if not name.startswith("_")):
        yield f"{path}.{name}"
        if has_signatures and inspect.isroutine(getattr(cls, name, None)):
            yield from arguments(f"{path}.{name}", getattr(cls, name))


def interface():
    for module in (importlib.import_module(f"surefoot{name}") for name in MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(value):
                yield from members(path, value)
            elif inspect.isfunction(value):
                yield from arguments(path, value)
    for name, command in typer.main.get_command(app).commands.items():
        yield f"$ surefoot {name}"
        for parameter in command.params:
            yield from (
                f"$ surefoot {name} {flag}" for flag in parameter.opts + parameter.secondary_opts
            )


def test_the_interface_is_the_one_promised():
    promised, present = set(PINNED.read_text().splitlines()), set(interface())
    assert not promised - present, "these were promised, and are gone"
    assert not present - promised, "these are new: list them if they are to be kept for good"


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(set(interface()))) + "\n")
