"""The names and properties that mean something only on a height map."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._formats.roles.words import HOLES, words_of
from surefoot._formats.scene import Label
from surefoot._world.shapes import RAMP_DIRECTIONS


class Form(Enum):
    """A solid that is more than a plain box, or a hole in the ground."""

    STAIRS = "stairs"
    RAMP = "ramp"
    BRIDGE = "bridge"
    LIFT = "lift"
    FENCE = "fence"
    HOLE = "hole"


_FORMS = {
    **dict.fromkeys(("stair", "staircase", "stairway"), Form.STAIRS),
    **dict.fromkeys(("ramp", "slope"), Form.RAMP),
    **dict.fromkeys(("bridge", "footbridge"), Form.BRIDGE),
    **dict.fromkeys(("lift", "elevator"), Form.LIFT),
    "fence": Form.FENCE,
}
_COMPASS = {"north": "-z", "south": "+z", "east": "+x", "west": "-x"}
_DIRECTIONS = {
    **_COMPASS,
    **{name[0]: side for name, side in _COMPASS.items()},
    **{"up": "-z", "down": "+z", "right": "+x", "left": "-x"},
    **{side: side for side in RAMP_DIRECTIONS},
}
# "bridge_left" and "StairsNorth" are still a bridge and stairs.
_PARTS = {*_DIRECTIONS, "top", "bottom", "middle", "horizontal", "vertical", "tile", "layer"}


def form_named(name: str) -> Form | None:
    """By the last word, so that a "rope bridge" is a bridge, and a "bridge switch" is not."""
    words = [word for word in words_of(name) if word not in _PARTS]
    return _FORMS.get(words[-1]) if words else None


def is_hole(label: Label) -> bool:
    """Whether it is called a hole, has that for its height, or has such a property that is true."""
    height = label.get("height")
    names = (label.name, label.kind, *label.tags, height if isinstance(height, str) else "")
    marks = (name for name, value in label.properties.items() if value is True)
    return any(len(words) == 1 and words[0] in HOLES for words in map(words_of, (*names, *marks)))


def length_in(label: Label, name: str) -> float | None:
    """A numeric property, which may be typed as text. None if it is absent or blank."""
    value = label.get(name)
    if isinstance(value, str):
        if not value.strip():
            return None
        with suppress(ValueError):
            value = float(value.replace(",", "."))
    limit = values.MAX_COORDINATE
    return None if value is None else values.number(name, value, -limit, limit)


def direction_in(labels: Iterable[Label]) -> str | None:
    """The property `rises`, as in `Ramp`."""
    given = str(next(filter(None, (label.get("rises") for label in labels)), "")).strip().casefold()
    if given and given not in _DIRECTIONS:
        choices = (*_COMPASS, *RAMP_DIRECTIONS)
        raise InvalidValueError(f"rises: {unknown_name('direction', given, choices)}")
    return _DIRECTIONS.get(given)
