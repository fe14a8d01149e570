"""A side view drawn in a plain text file."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from string import digits

from surefoot._base.errors import InvalidValueError
from surefoot._formats.limits import Budgets
from surefoot._formats.request import Request, how_to_give
from surefoot._formats.source import LayerSummary, Reason, source_of, with_source
from surefoot._formats.toml.legend import Meaning, legend_reasons, placed_by, tile_roles
from surefoot._formats.zones import by_name
from surefoot._world.level import Level
from surefoot._world.limits import check_size
from surefoot._world.text_map import EMPTY, LEGEND, find_runs, refuse_second_start, split_rows

# A first line is a title if it has words, and this many characters that nothing else has.
_TITLE_CHARACTERS = 3
_MOST_LISTED = 30
# A drawing with more characters than this that the legend lacks has a legend of its own.
_FEW_STRANGERS = 2
# One of these is the empty space, even in a level that has more ground than air.
_USUAL_SKIES = ". 0-"
_ZERO_IS_EMPTY = "0 is taken for empty, and the rest is not"


def read_drawing(text: str, request: Request, project_legend: Mapping[str, Meaning]) -> Level:
    """The level that `text` draws, by the default legend or by the roles given.

    The project's legend adds to either, but leaves a character the role that it is given.
    """
    given = {
        role: "".join(_characters(selector, text) for selector in chosen)
        for role, chosen in (request.roles or {}).items()
    }
    is_default = request.roles is None or request.adds
    legend = LEGEND | given if is_default else given
    taken = "".join(given.values())
    added = {
        key: each for key, each in project_legend.items() if len(key) == 1 and key not in taken
    }
    text, notes = _without_title(_plain(text), "".join([*legend.values(), *added]))
    drawing = text.lstrip("\n")
    first_line = len(text) - len(drawing) + 1
    rows, _ = split_rows(drawing)
    check_size(max(map(len, rows)), len(rows))
    counts = Counter("".join(rows))
    filled = sum(count for character, count in counts.items() if character not in EMPTY)
    added = {key: each for key, each in added.items() if key in counts}
    added_counts = {key: counts.pop(key) for key in added}
    why = dict.fromkeys(LEGEND, "the default legend") | dict.fromkeys(given, "given")
    if is_default and (solid := _solid_digits(counts, "".join(given.values()))):
        legend, why["solid"] = given | {"solid": solid}, _ZERO_IS_EMPTY
    elif is_default:
        _refuse_unknown(rows, first_line, counts, "".join(given.values()))
        _refuse_sky_of_platforms(rows, counts)
    roles = {
        role: characters
        for role, characters in legend.items()
        if counts.keys() & set(characters)
        or (role in given and (role == "solid" or role not in request.project_wide))
    }
    reasons = [
        Reason(role, f"character {each}", counts[each], why[role], why[role] == _ZERO_IS_EMPTY)
        for role, characters in roles.items()
        for each in dict.fromkeys(characters)
        if each in counts
    ]
    reasons += legend_reasons(added, "character", added_counts)
    roles = {role: "".join(c for c in each if c not in added) for role, each in roles.items()}
    for role, characters in tile_roles(added).items():
        roles[role] = roles.get(role, "") + "".join(characters)
    refuse_second_start(rows, first_line, roles.get("start", ""))
    _count_boxes(rows, roles)
    level = Level.from_text(_blanked(drawing, added.keys(), counts, roles), roles)
    if added or request.zones:
        shapes, objects = placed_by(added, rows, Budgets())
        own = (by_name(request.zones, shape) for shape in level.shapes)
        level = level.replace(shapes=[*own, *shapes], objects=objects)
    if roles.get("moving_platform"):
        notes += ("moving platforms stand still, as a drawing does not say where they go",)
    return with_source(
        level,
        format="text",
        layers=(LayerSummary("", "grid", filled),),
        reasons=tuple(reasons),
        notes=(*notes, *source_of(level).notes),
        rows=rows,
        row_lines=range(first_line, first_line + len(rows)),
    )


def _blanked(drawing: str, added: Set[str], counts: Counter[str], roles: Mapping[str, str]) -> str:
    """The drawing with its own empty space in place of the `added` characters that are no tile."""
    claimed = set("".join(roles.values()))
    blank = next((each for each, _ in counts.most_common() if each not in claimed), " ")
    return drawing.translate(dict.fromkeys(map(ord, added - claimed), blank))


def _characters(selector: str, text: str) -> str:
    """In a drawing of digits, 1-3 is a range. Anywhere else it is three characters."""

    def spelt_out(span: re.Match[str]) -> str:
        return digits[int(span[1]) : int(span[2]) + 1] or span[0]

    return selector if "-" in text else re.sub("([0-9])-([0-9])", spelt_out, selector)


def _solid_digits(counts: Counter[str], given: str) -> str:
    """In a drawing of nothing but digits, as in a CSV, all but 0 are solid."""
    drawn = counts.keys() - set(given)
    return "".join(sorted(drawn - {"0"})) if "0" in drawn and drawn <= set(digits) else ""


def _plain(text: str) -> str:
    """The drawing without stray white space, or the separators that a spreadsheet adds."""
    text = text.replace("\u00a0", " ")
    lines = text.split("\n")
    filled = [line.rstrip() for line in lines if line.strip()]
    for separator in ",;\t":
        cell = f'(?:[^{separator}]|"."|)'
        if all(separator in line for line in lines if line.strip()) and all(
            re.fullmatch(f"{cell}(?:{separator}{cell})*+", line) for line in filled
        ):
            rows = (line.split(separator) if line else [] for line in lines)
            lines = ["".join(each.strip('"') or " " for each in row) for row in rows]
            filled = [line.rstrip() for line in lines if line.strip()]
            break
    # Where spaces are not how the drawing shows an empty cell, those that end a line are stray.
    if not any(" " in line for line in filled):
        lines = [line.rstrip() for line in lines]
    return "\n".join(lines)


def _without_title(text: str, legend: str) -> tuple[str, tuple[str, ...]]:
    blank_above = len(text) - len(text.lstrip("\n"))
    title, _, rest = text[blank_above:].partition("\n")
    strange = set(title).difference(rest, legend, EMPTY)
    if len(strange) < _TITLE_CHARACTERS or not re.search(r"[^\W\d_]{3}", title) or not rest.strip():
        return text, ()
    if len(title) == len(rest.partition("\n")[0]) and " " not in title:
        return text, ()
    return "\n" * (blank_above + 1) + rest, (f"line {blank_above + 1} was skipped as a title",)


def _refuse_unknown(rows: list[str], first_line: int, counts: Counter[str], given: str) -> None:
    for index, run in find_runs(rows, counts.keys() - {*EMPTY, *LEGEND.values(), *given}):
        legend = ", ".join(f"{character} {role}" for role, character in LEGEND.items())
        listed = ", ".join(f"{each!r} ({n:,})" for each, n in counts.most_common(_MOST_LISTED))
        raise InvalidValueError(
            f"line {first_line + index}, column {run.start() + 1}: unknown character "
            f"{run[0][0]!r}. The legend is {legend}, and . or space for empty.\n"
            f"The file has: {listed}\n"
            "To place keys, doors and the like, add a [legend] to surefoot.toml.\n"
            f"For a legend of your own, give each role its characters, such as: "
            f"{how_to_give(_likely_roles(rows, counts))}"
        )


def _refuse_sky_of_platforms(rows: list[str], counts: Counter[str]) -> None:
    """Many collections of levels draw empty space with the legend's one-way character."""
    dash = LEGEND["one_way"]
    if rows[2:] and counts.keys().isdisjoint(EMPTY) and 2 * counts[dash] > counts.total():
        raise InvalidValueError(
            f"most of the drawing is {dash!r}, which the legend takes for one-way platforms. "
            f"If it is empty space, say what is solid: "
            f"{how_to_give(_likely_roles(rows, counts))}"
        )


def _likely_roles(rows: list[str], counts: Mapping[str, int]) -> dict[str, str]:
    """Roles replace the legend, so advice must repeat the part of it that the drawing uses.

    Solid is the commonest character of the bottom row, unless that is the empty space.
    """
    sky = max(counts, key=lambda each: counts[each] * (4 if each in _USUAL_SKIES else 1))
    kept = {role: each for role, each in LEGEND.items() if each in counts and each != sky}
    if len(counts.keys() - {*EMPTY, *LEGEND.values()}) > _FEW_STRANGERS:
        kept = {role: kept[role] for role in ("hazard", "start", "goal") if role in kept}
    if counts.get(LEGEND["start"], 0) > 1:
        kept.pop("start", None)
    marks = (*EMPTY, *(kept.get(role) for role in ("start", "goal", "hazard")))
    solid = max(counts, key=lambda each: (each not in marks, each != sky, rows[-1].count(each)))
    others = {role: each for role, each in kept.items() if each != solid}
    return {"solid": solid + others.pop("solid", "")} | others


def _count_boxes(rows: list[str], roles: Mapping[str, str]) -> None:
    """Each run of a zone or a moving platform becomes a shape."""
    budget = Budgets().shapes
    for characters in (roles.get("moving_platform", ""), *set(roles.get("zone", ""))):
        for _ in find_runs(rows, characters):
            budget.spend()
