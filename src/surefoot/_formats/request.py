"""What the user asked of a level's reader."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._formats.zones import ZoneEffect
from surefoot._world.rules import Rule
from surefoot._world.text_map import GRID_ROLES

ROLE_NAMES = GRID_ROLES
Selectors = tuple[str, ...]
HeightsOption = bool | Literal["layers"]


@dataclass(frozen=True)
class Request:
    """`roles` is None where none were given, which is not the same as an empty legend.

    The roles in `project_wide` come from a settings file and serve many levels, so they need not
    match anything in this one. With `adds`, a grid keeps its default legend beside the roles.
    """

    roles: Mapping[str, Selectors] | None = None
    project_wide: frozenset[str] = field(default_factory=frozenset)
    adds: bool = False
    # The scale at which an arcade game loads the map.
    scaling: float = 1.0
    # The cells that these name become objects.
    rules: tuple[Rule, ...] = ()
    # By name, in lower case.
    zones: Mapping[str, ZoneEffect] = field(default_factory=dict)


def checked_roles(roles: object) -> dict[str, Selectors]:
    """`roles` with each role's selectors as a tuple of strings."""
    if not isinstance(roles, Mapping):
        raise InvalidValueError(
            f'roles must be a mapping such as {{"solid": ["Terrain"]}}, not {brief(roles)}'
        )
    for role in roles:
        if role not in ROLE_NAMES:
            raise InvalidValueError(unknown_name("role", role, ROLE_NAMES))
    return {role: checked_selectors(role, chosen) for role, chosen in roles.items()}


def checked_selectors(role: str, chosen: object) -> Selectors:
    if isinstance(chosen, set | frozenset):
        chosen = sorted(chosen, key=str)
    parts = [chosen] if isinstance(chosen, str | Integral) else chosen
    selectors = values.sequence(f"roles[{role!r}]", parts, "names, numbers or characters")
    for selector in selectors:
        if isinstance(selector, bool) or not isinstance(selector, str | Integral):
            raise InvalidValueError(
                f"{role} takes names, whole numbers or characters, not {brief(selector)}"
            )
        if not isinstance(selector, str):
            values.number(role, selector, -(2**63), 2**63)
    return tuple(str(selector) for selector in selectors if selector != "")


def how_to_give(roles: Mapping[str, str]) -> str:
    """The exact options, and the exact argument, that give each role to its selector."""
    options = (f"--{role.replace('_', '-')} {_quoted(each)}" for role, each in roles.items())
    argument = json.dumps({role: [each] for role, each in roles.items()}, ensure_ascii=False)
    return f"{' '.join(options)} (in Python, roles={argument})"


def checked_heights(heights: object) -> HeightsOption:
    if not isinstance(heights, str):
        return values.flag("heights", heights)
    if heights != "layers":
        raise InvalidValueError(f'heights must be true, false or "layers", not {brief(heights)}')
    return "layers"


def checked_scaling(scaling: object) -> float:
    return values.number("scaling", scaling, 0.001, 1_000)


def _quoted(text: str) -> str:
    # Double quotes suit every shell, unless the text holds something that they expand.
    if re.fullmatch(r"[\w/:,.-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
