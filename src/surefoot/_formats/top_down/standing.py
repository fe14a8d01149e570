"""Work out the height at which each prop stands, and so its z."""

from statistics import mode
from typing import NamedTuple

from surefoot._formats.scene import Rectangle
from surefoot._formats.top_down.areas import AreaIndex, beside, grown, holds, middle_of
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import Form
from surefoot._formats.top_down.props import Prop
from surefoot._world.outlines import UprightPrism, prisms_of
from surefoot._world.shapes import Ramp

# Plain objects, the start and goals are places to be. The other roles are terrain.
_PLACES = ("", "start", "goal")

_OVER_HOLE = "these have no ground under them and no elevation, so they are level with the nearest"
_ON_FACE = "these are drawn on a cliff's face and have no elevation, so they stand at its foot"
_UNDERGROUND = "these have an elevation that is below the ground there, so they are inside it"
_NO_BANKS = "these have no elevation, and their two ends are not level, so their height is a guess"


class Stand(NamedTuple):
    """A prop's y, and how far south of where the editor shows it its footprint is."""

    y: float
    south: float
    over_hole: bool = False
    # What had to be guessed, as a note.
    doubt: str = ""

    def footprint(self, area: Rectangle) -> Rectangle:
        return area[0], area[1] + self.south, area[2], area[3]


class Footing:
    """The ground, and the slabs and stairs that have been built on it so far."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        # The top of each slab: by where the editor shows it, and by its footprint.
        self._shown: AreaIndex[float] = AreaIndex(ground.lookups)
        self._slabs: AreaIndex[float] = AreaIndex(ground.lookups)
        self._steps: AreaIndex[UprightPrism] = AreaIndex(ground.lookups)

    def add_slab(self, footprint: Rectangle, top: float) -> None:
        x, z, width, depth = footprint
        self._shown.add((x, z - self.ground.shift(top), width, depth), top)
        self._slabs.add(footprint, top)

    def add_ramp(self, ramp: Ramp) -> None:
        for step in prisms_of(ramp):
            self._steps.add((step.x0, step.z0, step.x1 - step.x0, step.z1 - step.z0), step)

    def stand(self, prop: Prop) -> Stand | None:
        """None for a plain object, the start or a goal that has nothing under it."""
        area, ground = prop.area, self.ground
        y, storey = prop.length("elevation"), prop.thing.layer.storey
        if storey is not None and not prop.climbs:
            return Stand(storey if y is None else y, storey)
        if y is not None:
            x, row = middle_of(area)
            top = ground.top_at(x, row + ground.shift(y))
            is_buried = top is not None and top > y
            return Stand(y, ground.shift(y), doubt=_UNDERGROUND if is_buried else "")
        if prop.form is Form.BRIDGE and (banks := self._banks(prop.span or area)):
            is_level = len(banks) == 2 and banks[0] == banks[1]
            return Stand(min(banks), ground.shift(min(banks)), doubt="" if is_level else _NO_BANKS)
        is_built = prop.climbs or prop.is_slab
        y = ground.shown_at(*middle_of(area)) if is_built else self.shown_under(area)
        if y is not None:
            stand = Stand(y, ground.shift(y))
            return self._up_any_stairs(area, stand) if prop.role in _PLACES else stand
        if ground.is_painted and (foot := ground.foot_of_face(*middle_of(area))):
            return _at_foot(prop, *foot)
        is_path = prop.thing.item is not None and prop.thing.item.is_drawn
        is_partly_on_ground = prop.role == "goal" and any(
            ground.shown_at(*at) is not None for at in ground.middles_in(area)
        )
        if prop.role in _PLACES and not (is_path or is_partly_on_ground or prop.form is Form.HOLE):
            return None
        y = ground.nearest(area)
        return Stand(y, ground.shift(y), True, _OVER_HOLE if prop.role else "")

    def shown_under(self, area: Rectangle) -> float | None:
        """The top under the middle of an area.

        A slab counts if all of the area is on it. On a painted map it hides any lower ground, and
        otherwise it counts only over a hole.
        """
        top = self.ground.shown_at(*middle_of(area))
        if top is not None and not self.ground.is_painted:
            return top
        corners = area[:2], (area[0] + area[2], area[1] + area[3])
        slabs = self._shown.at(*middle_of(area))
        tops = [y for slab, y in slabs if all(holds(grown(slab, 0.25), *at) for at in corners)]
        return max(tops if top is None else [top, *tops], default=None)

    def tops_at(self, x: float, z: float) -> list[float]:
        """Those of the column and the slabs here."""
        tops = [self.ground.top_at(x, z), *(top for _, top in self._slabs.at(x, z))]
        return [top for top in tops if top is not None]

    def _up_any_stairs(self, area: Rectangle, stand: Stand) -> Stand:
        x, z = middle_of(stand.footprint(area))
        tops = [step.top_at(x, z) for _, step in self._steps.at(x, z) if step.y0 <= stand.y]
        return stand._replace(y=max([stand.y, *tops]))

    def _banks(self, area: Rectangle) -> list[float]:
        """The ground at a bridge's ends, where it is higher than that under its middle."""
        below = self.ground.shown_at(*middle_of(area))
        spans: list[tuple[int, float, list[float]]] = [(0, 0, [])]
        for axis, length in zip("xz", area[2:], strict=True):
            ends = (self._bank(area, sign + axis, below) for sign in "+-")
            banks = [end for end in ends if end is not None]
            # A cliff along one side is no bank.
            if len(banks) == 2 or length == max(area[2:]):
                spans.append((len(banks), length, banks))
        return max(spans)[2]

    def _bank(self, area: Rectangle, side: str, below: float | None) -> float | None:
        for distance in (0.25, 0.75, -0.25):  # It may stop just short of its bank, or overlap it.
            shown = (self.ground.shown_at(*at) for at in beside(area, side, distance))
            if tops := [y for y in shown if y is not None and (below is None or y > below)]:
                return mode(tops)
        return None


def _at_foot(prop: Prop, y: float, z: float) -> Stand:
    """In front of a cliff. Stairs and ladders are cut to fit later, and tiles stay inside it."""
    if prop.climbs or not prop.thing.item:
        return Stand(y, y)
    _, row, _, depth = prop.area
    return Stand(y, z - row + max(1 - depth, 0) / 2, doubt=_ON_FACE)
