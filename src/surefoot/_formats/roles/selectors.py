"""Selectors: the plain names and numbers with which users say what has a role."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from surefoot._formats.roles.things import Thing, playable_layers, things_in
from surefoot._formats.roles.words import is_set
from surefoot._formats.scene import Label, Layer, Rectangle, Scene

# How closely a selector picks a thing out. Where two roles claim a thing, the closer one has it.
BROADLY = 1
EXACTLY = 2
BY_SHAPE = 3

_QUALIFIERS = ("layer", "name", "class", "property", "value")
_RANGE = re.compile(r"(-?[0-9]{1,18})(?:(?:-|\.\.)(-?[0-9]{1,18}))?")
_Fold = Callable[[str], str]


def select(things: list[Thing], selector: str) -> dict[Thing, int]:
    """The things that `selector` matches, and how closely.

    A name may itself hold a slash or a comma, so those only divide a selector that matches
    nothing whole. Letter case counts only where it makes a difference.
    """
    if is_number(selector) and (layers := _select_term(things, f"layer:{selector}", str)):
        return layers
    for fold in (str, _loosely):
        found = _select_term(things, selector, fold) or _select_path(things, selector, fold)
        if found:
            return found
    return {}


def alternatives(things: list[Thing], selector: str) -> list[str]:
    """A selector such as "Terrain,Walls" as several."""
    if "," not in selector or select(things, selector):
        return [selector]
    return [part.strip() for part in selector.split(",") if part.strip()]


def is_number(selector: str) -> bool:
    return all(_RANGE.fullmatch(part.strip()) for part in selector.split(","))


def unused_things(scene: Scene) -> list[Thing]:
    """Placeholders for empty layers and unused classes, so that selecting one is no error."""
    nowhere = Layer(Label("\0"), "objects")
    layers = [Thing(layer, Label()) for layer in playable_layers(scene)]
    return layers + [Thing(nowhere, label) for label in scene.defined]


def selected_rectangles(scene: Scene, selector: str) -> Iterator[Rectangle]:
    """Where the things that `selector` matches are, closest match first."""
    found = select(things_in(scene), selector)
    for thing in sorted(found, key=lambda each: -found[each]):
        yield from thing.rectangles()


def _select_path(things: list[Thing], selector: str, fold: _Fold) -> dict[Thing, int]:
    if "/" not in selector:
        return {}
    found = dict.fromkeys(things, 0)
    for term in selector.split("/"):
        matches = _select_term(list(found), term.strip(), fold)
        found = {thing: max(closeness, found[thing]) for thing, closeness in matches.items()}
    return found


def _select_term(things: list[Thing], term: str, fold: _Fold) -> dict[Thing, int]:
    if term == "has:shapes":
        return {thing: BROADLY for thing in things if thing.outlines}
    qualifier, colon, text = term.partition(":")
    kinds = (qualifier,) if colon and qualifier in _QUALIFIERS else _QUALIFIERS
    text = fold(text if len(kinds) == 1 else term)
    ranges = _ranges(text) if "value" in kinds else []

    @cache
    def in_layer(layer: Layer) -> bool:
        labels = (*layer.groups, layer.label)
        if "layer" in kinds and text in (fold(layer.path), *(fold(each.name) for each in labels)):
            return True
        others = tuple(kind for kind in kinds if kind != "name")
        return any(_describes(label, others, text, fold) for label in labels)

    def closeness(thing: Thing) -> int:
        if thing.shape_label and _describes(thing.shape_label, kinds, text, fold):
            return BY_SHAPE if thing.is_part else EXACTLY
        spans = [high - low for low, high in ranges if _within(thing.number, low, high)]
        if 0 in spans or _describes(thing.label, kinds, text, fold):
            return EXACTLY
        return BROADLY if spans or in_layer(thing.layer) else 0

    return {thing: rank for thing in things if (rank := closeness(thing))}


def _loosely(text: str) -> str:
    """Without letter case, and with an accent the same however it was typed."""
    return unicodedata.normalize("NFC", text).casefold().strip()


def _within(number: int | None, low: int, high: int) -> bool:
    return number is not None and low <= number <= high


def _ranges(text: str) -> list[tuple[int, int]]:
    matches = [_RANGE.fullmatch(part.strip()) for part in text.split(",")]
    return [(int(m[1]), int(m[2] or m[1])) for m in matches if m] if all(matches) else []


def _describes(label: Label, kinds: tuple[str, ...], text: str, fold: _Fold) -> bool:
    if not text:
        return False
    if "name" in kinds and text == fold(label.name):
        return True
    if "class" in kinds and (text == fold(label.kind) or text in map(fold, label.tags)):
        return True
    if "property" not in kinds or not label.properties:
        return False
    name, equals, wanted = text.partition("=")
    return any(
        _spelt(value) == wanted.casefold() if equals else is_set(value)
        for key, value in label.properties.items()
        if fold(key) == name
    )


def _spelt(value: object) -> str:
    return str(value).casefold().removesuffix(".0" if isinstance(value, float) else "")
