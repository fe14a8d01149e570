"""The work of a link generator, as plain records, and what doing a piece of it gives."""

from dataclasses import dataclass
from typing import NamedTuple

from surefoot._search.links.link import CandidateLink
from surefoot._search.links.refine import NearestMiss
from surefoot._search.links.runs import Run, RunPlan
from surefoot._search.links.templates import TemplateSet
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.work_queue import SearchStage


@dataclass(slots=True)
class LinkJob:
    """Within a stage, the job with the lowest `cost` is done first."""

    stage: SearchStage
    cost: int


@dataclass(slots=True)
class MakeRun(LinkJob):
    plan: RunPlan


@dataclass(slots=True)
class TurnAt(LinkJob):
    """Run from a node in each of the other directions."""

    node: SearchNode
    is_between_lanes: bool = False


@dataclass(slots=True)
class TurnAlong(LinkJob):
    """Turn at each of these offsets of a run. They lie between the lanes of a wide floor."""

    run: Run
    offsets: list[int]


@dataclass(slots=True)
class WaitAt(LinkJob):
    node: SearchNode


@dataclass(slots=True)
class Retime(LinkJob):
    """Set off a few ticks sooner or later, on a run that a mover stopped."""

    run: Run


@dataclass(slots=True)
class ThreadGaps(LinkJob):
    """Line up with each narrow gap near the surface."""


@dataclass(slots=True)
class TryTemplates(LinkJob):
    run: Run
    templates: TemplateSet
    targets: TargetIndex


@dataclass(slots=True)
class ClimbWalls(LinkJob):
    run: Run


@dataclass(slots=True)
class PlanAirSearch(LinkJob):
    """Put the air search in line, by how near a target is once its stage has come."""


@dataclass(slots=True)
class SearchAir(LinkJob):
    is_first: bool


@dataclass(slots=True)
class PlanRefining(LinkJob):
    """Add a `RefineTowards` for each target that is still in reach once its stage has come."""


@dataclass(slots=True)
class RefineTowards(LinkJob):
    target: int


Finding = CandidateLink | LinkJob | NearestMiss


class JobResult(NamedTuple):
    candidates: list[CandidateLink]
    jobs: list[LinkJob]
    misses: list[NearestMiss]
