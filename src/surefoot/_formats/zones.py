"""The wind and feel that a settings file, or an editor's properties, give to a zone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from surefoot._base.frozen_map import NOTHING, FrozenMap
from surefoot._world.shapes import NO_WIND, Shape

AnyShape = TypeVar("AnyShape", bound=Shape)


class ZoneEffect(NamedTuple):
    wind: tuple[float, ...] = NO_WIND
    feel: FrozenMap[Any] = NOTHING

    def over(self, base: "ZoneEffect") -> "ZoneEffect":
        """This one, with the wind and the settings of `base` where it has none."""
        wind = self.wind if any(self.wind) else base.wind
        return ZoneEffect(wind, FrozenMap(base.feel | self.feel))

    def given_to(self, shape: AnyShape) -> AnyShape:
        """A zone keeps what it has of its own. Any other shape is left as it is."""
        if shape.role != "zone" or self == NO_EFFECT:
            return shape
        wind, feel = ZoneEffect(tuple(shape.wind), FrozenMap(shape.feel)).over(self)
        return replace(shape, wind=wind, feel=feel)


NO_EFFECT = ZoneEffect()


def by_name(zones: Mapping[str, ZoneEffect], shape: AnyShape) -> AnyShape:
    """`shape` with the effect of its name. The keys of `zones` are in lower case."""
    return zones.get(shape.name.casefold(), NO_EFFECT).given_to(shape)
