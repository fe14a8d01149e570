"""Write docs/api.md from the docstrings of the names that tests/project/interface.txt pins."""

import ast
import dataclasses
import importlib
import inspect
import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "api.md"
PINNED = (ROOT / "tests/project/interface.txt").read_text(encoding="utf-8").splitlines()
INTRODUCTION = """# API reference

Every public name, with its docstring. Lengths are in tiles and times in seconds, except where an
adapter says pixels. The [guide](guide.md) has the conventions.

<!-- Made by scripts/make_api_page.py. -->
"""
# Names whose values cannot carry a docstring.
CONSTANTS = {
    "COMPILED": "Whether the core is [compiled](install.md).",
    "JumpKind": "The type of an event's `jump`.",
}
MADE_FOR_YOU = ("Body", "Snapshot")
MISSING = "Not described yet."


def packages():
    """Those of the pinned names. A path with a capital letter before its last dot is a member's."""
    paths = (line for line in PINNED if re.fullmatch(r"[a-z_.]+\.\w+", line))
    return sorted({path.rpartition(".")[0] for path in paths})


def prose(value):
    """A docstring's paragraphs, each on one line, without its examples."""
    text = inspect.cleandoc(value.__doc__ or MISSING)
    return [" ".join(each.split()) for each in text.split("\n\n") if not each.startswith(">>>")]


def is_plain(default):
    """Whether it reads well, as a sentinel or a tuple of key codes does not."""
    if isinstance(default, tuple):
        return all(isinstance(each, float) for each in default)
    return default is inspect.Parameter.empty or isinstance(default, int | float | str | None)


def arguments(function):
    shown = []
    for each in inspect.signature(function).parameters.values():
        if each.name not in ("self", "cls") or each.default is not each.empty:
            default = each.default if is_plain(each.default) else ...
            shown.append(each.replace(annotation=each.empty, default=default))
    public = [each for each in shown if not each.name.startswith("_")]
    return str(inspect.Signature(public)).replace("Ellipsis", "...")


def result(function):
    """The return type as the source spells it, which is the same in every Python."""
    returns = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0].returns
    return ast.unparse(returns).strip("'") if returns else "None"


def signature(name, function):
    return f"{name}{arguments(function)} -> {result(function)}".removesuffix(" -> None")


def member(cls, name):
    """A method's or a property's line. None for a plain attribute."""
    value = inspect.getattr_static(cls, name, None)
    if getter := getattr(value, "fget", None):
        settable = " (settable)" if value.fset else ""
        return f"- `{name}: {result(getter)}`{settable}. {' '.join(prose(value))}"
    if inspect.isfunction(getattr(value, "__func__", value)):
        method = getattr(cls, name)
        kind = " (class method)" if inspect.ismethod(method) else ""
        return f"- `{signature(name, method)}`{kind}. {' '.join(prose(method))}"
    return None


def class_section(path, cls):
    base = next(each for each in cls.__mro__[1:] if is_exported(each))
    is_made = cls.__name__ not in MADE_FOR_YOU and any(n.startswith(f"{path}(") for n in PINNED)
    call = arguments(cls.__init__) if is_made else ""
    names = [line[len(path) + 1 :] for line in PINNED if re.fullmatch(rf"{path}\.\w+", line)]
    fields = (
        [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    )
    lines = {
        name: member(cls, name)
        for name in names
        if not (call and name in fields) and not is_inherited(cls, base, name)
    }
    if cls.__name__ == "Feel":
        yield "`Feel(**settings)` takes the [settings](settings.md)."
    elif call:
        yield f"`{cls.__name__}{call}`"
    yield from prose(cls)
    if base is not object:
        package = base.__module__.partition(".")[0]
        prefix = "" if package in ("surefoot", "builtins") else f"{package}."
        yield f"A subclass of `{prefix}{base.__name__}`."
    if attributes := [f"`{name}`" for name, line in lines.items() if not line]:
        yield f"Attributes: {', '.join(attributes)}."
    if described := list(filter(None, lines.values())):
        yield "\n".join(described)


def is_exported(cls):
    """Whether users know it: it is public, or else not Surefoot's at all."""
    is_ours = cls.__module__.startswith("surefoot")
    is_pinned = any(line.endswith(f".{cls.__name__}") for line in PINNED)
    return is_pinned if is_ours else cls.__module__ not in ("typing", "abc")


def is_inherited(cls, base, name):
    """Whether the base class says all that there is to say about it."""
    own, bases = (inspect.getattr_static(each, name, None) for each in (cls, base))
    return bases is not None and (own is bases or not own.__doc__)


def page():
    parts = [INTRODUCTION.rstrip(), " · ".join(f"[{p}](#{p.replace('.', '')})" for p in packages())]
    for package in map(importlib.import_module, packages()):
        parts += [f"## {package.__name__}", *prose(package)]
        for name in sorted(package.__all__):
            value = getattr(package, name)
            parts.append(f"### {name}")
            if name in CONSTANTS:
                parts.append(CONSTANTS[name])
            elif inspect.isclass(value):
                parts += class_section(f"{package.__name__}.{name}", value)
            else:
                parts += [f"`{signature(name, value)}`", *prose(value)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
