# compiled by mypyc
"""A route as a chain of arrivals, and the measuring that makes one of a candidate link."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from surefoot._search.context import SearchContext
from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.rollout.inputs import changes_in
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.recorded_move import RecordedMove
from surefoot._search.rollout.windows import TimedMove
from surefoot._search.surfaces.surface import Surface

# A route's cost is its length in ticks, plus these for its flaws.
_SECONDS_A_CHANGE_OF_INPUT = 0.3
_TICKS_A_TICK_OF_WINDOW_LOST = 10


class GoalContact(IntEnum):
    """Whether a route touched a goal on its way somewhere else. A game would have ended there."""

    NONE = 0
    GRAZED = 1  # By a move that could also have been timed to miss it.
    CROSSED = 2  # By a move that always touches it. Such routes are searched last, and not timed.


@dataclass(frozen=True)
class Arrival:
    """A way on to `surface`, by a move from `previous` that began on `takeoff_tick`.

    `window` is the tightest on the whole way.
    """

    surface: Surface
    node: SearchNode
    window: int
    cost: int
    goal_contact: GoalContact = GoalContact.NONE
    previous: "Arrival | None" = None
    takeoff_tick: int = 0

    @property
    def is_past_goal(self) -> bool:
        return self.goal_contact is GoalContact.CROSSED


class Step(NamedTuple):
    """A candidate link out of an arrival. The route's tightest window would be `hope` at best.

    It is of no use unless its own is wider than `to_beat`.
    """

    source: Arrival
    candidate: CandidateLink
    hope: int
    to_beat: int = 0

    @property
    def target(self) -> int:
        return self.candidate.link.target

    @property
    def is_past_goal(self) -> bool:
        return self.source.is_past_goal or self.candidate.link.crosses_destination


def timed_move(context: SearchContext, link: Link, arrival: SearchNode, cap: int) -> TimedMove:
    """A link out of `arrival`, to be measured roughly, as the search does, up to `cap`."""
    rollout, stride = context.rollout, context.durations.rough_shift
    return TimedMove(
        rollout, link.script, link.source, link.target, arrival.tick, context.start, stride, cap
    )


class ArrivalMeter:
    """Windows count only while `needs_windows`. Once there is a route, any way will do."""

    def __init__(self, context: SearchContext, needs_windows: bool) -> None:
        self._context = context
        self.needs_windows = needs_windows

    def penalty(self, window: int, changes: int) -> int:
        lost = max(0, self._context.durations.max_window - window) if self.needs_windows else 0
        for_changes = round(changes * _SECONDS_A_CHANGE_OF_INPUT * self._context.tuning.rate)
        return lost * _TICKS_A_TICK_OF_WINDOW_LOST + for_changes

    def measure(
        self, step: Step, *, is_timed: bool = True, centres: bool = True
    ) -> tuple[Arrival, int]:
        """The arrival, and the window of its last move. `centres` lets its inputs be moved."""
        context, source, link = self._context, step.source, step.candidate.link
        window = context.durations.max_window
        if is_timed and self.needs_windows and not step.is_past_goal:
            timed = timed_move(context, link, source.node, source.window)
            if centres and step.candidate.is_rough:
                timed.simplify()
            window = timed.widen(step.hope, step.to_beat) if centres else timed.window()
            window, move = timed.confirmed(window), timed.move
        else:
            move = RecordedMove(context.rollout, link.script, link.source, link.target, 0)

        goal_contact = source.goal_contact
        if step.is_past_goal:
            goal_contact = GoalContact.CROSSED
        elif move.touches_destination:
            goal_contact = GoalContact.GRAZED
        script = move.script
        changes = changes_in(script.inputs[max(0, script.begins - 1) :])
        arrival = Arrival(
            surface=context.surfaces[link.target],
            node=move.landing_node(),
            window=min(window, source.window),
            cost=step.candidate.cost + self.penalty(window, changes),
            goal_contact=goal_contact,
            previous=source,
            takeoff_tick=script.start.tick + script.begins,
        )
        return arrival, window
