"""A last resort for floors too short to run up on: jump on from each fast landing on them.

The route search takes all landings on one tile to be alike, and stops looking for ways to a floor
once it has one. But at the limit of a jump, a tenth of a tile counts.
"""

import math
from collections.abc import Iterator

from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.link import CandidateLink
from surefoot._search.links.origin import Origin
from surefoot._search.pruning.targets import Targets
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.surface import Surface
from surefoot._search.work_queue import SearchStage
from surefoot._world.units import UNIT
from surefoot.check._arrivals import Arrival, ArrivalMeter, Step

_SHORT = 2 * UNIT
_FAST = 0.6  # As a share of the run speed.
_MOST_LANDINGS = 40  # On one floor.
_ALIKE = UNIT // 16


def is_short(surface: Surface) -> bool:
    """Whether it is too short to gain speed on. A floor that is cut at a door goes on past it."""
    bounds = surface.bounds
    return max(bounds.x1 - bounds.x0, bounds.z1 - bounds.z0) < _SHORT and not surface.borders


def jumps_from_landings(
    search_pass: SearchPass, meter: ArrivalMeter, sources: list[Arrival], floors: list[Surface]
) -> Iterator[tuple[Arrival, CandidateLink]]:
    """The plain moves towards the pass's targets, from landings on `floors` out of `sources`."""
    for step in _fast_landings(search_pass, sources, floors):
        arrival, _ = meter.measure(step, is_timed=False)
        afresh = SearchPass(search_pass.context, search_pass.targets)
        for candidate in _links(afresh, arrival, SearchStage.PLAIN):
            yield arrival, candidate


def _fast_landings(
    search_pass: SearchPass, sources: list[Arrival], floors: list[Surface]
) -> Iterator[Step]:
    context = search_pass.context
    to_floors = SearchPass(context, Targets(context.has_depth, floors))
    tried: dict[int, set[tuple[int, ...]]] = {floor.id: set() for floor in floors}
    for source in sources if floors else ():
        for candidate in _links(to_floors, source, SearchStage.COARSE):
            at, seen = candidate.link.landing, tried.get(candidate.link.target)
            key = at.x // _ALIKE, at.z // _ALIKE, round(at.vx), round(at.vz)
            is_fast = math.sqrt(at.vx * at.vx + at.vz * at.vz) >= _FAST * context.tuning.run_speed
            if is_fast and seen is not None and key not in seen and len(seen) < _MOST_LANDINGS:
                seen.add(key)
                yield Step(source, candidate, source.window)


def _links(search_pass: SearchPass, source: Arrival, stage: SearchStage) -> Iterator[CandidateLink]:
    generator = LinkGenerator(Origin(search_pass, source.surface, source.node, source.cost))
    for result in generator.work_alone(stage):
        yield from result.candidates
