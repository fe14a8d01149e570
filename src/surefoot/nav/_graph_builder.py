"""Grow the links of one feel, a small piece of work at a time, and renew them after an edit."""

from collections.abc import Iterator

from surefoot import Feel
from surefoot._search.durations import Durations
from surefoot._simulation.probe import UP, Tuning
from surefoot._simulation.still_level import Area, StillEdits, areas_changed
from surefoot._simulation.trial import BOUNCED, LevelState, Trial
from surefoot._world.units import UNIT
from surefoot.nav._candidates import FURTHEST, WALL_CLIMB, AimFinder
from surefoot.nav._records import (
    BUMPER,
    CROUCHED,
    FLOOR,
    LADDER,
    PLAIN,
    WATER,
    GraphState,
    Spot,
    SpotLink,
    SpotProgress,
    UntriedLink,
)
from surefoot.nav._spot_map import DEEPEST, SpotMap, distance
from surefoot.nav._steering import PlayedMove, play

# Work that runs no ticks is charged as if it ran this many, for each direction looked in.
_LOOK_COST = 15
_EXPOSURE_SECONDS = 1.0  # The extra cost of a link to an exposed spot.


class GraphBuilder:
    """It acts on `state`, and keeps nothing else that matters. Work returns its cost in ticks."""

    def __init__(self, live: LevelState, state: GraphState) -> None:
        self.state = state
        self.tuning = tuning = Tuning(_unassisted(state.feel), live.tick_rate)
        self.durations = Durations(tuning, 0.0)
        feel = state.feel
        # The tiles that it takes to stop from a run.
        self.skid = min(
            8.0,
            feel.run_speed * feel.run_speed / max(1.0, 1.6 * feel.acceleration, 1.6 * feel.braking),
        )
        self.spots = SpotMap(live, tuning)
        self.spots.show(state.edits)
        self.live_trial = Trial(live, tuning)
        self._still_trial = Trial(self.spots.still, tuning)
        self._finder = AimFinder(self.spots, tuning)
        self._saved: GraphState | None = None  # A copy of `state`, until that changes.

    def save(self) -> GraphState:
        self._saved = self._saved or self.state.copy()
        return self._saved

    def load(self, saved: GraphState) -> None:
        if saved is not self._saved:
            self.spots.show(saved.edits, saved.edits != self.state.edits)
            self.state, self._saved = saved.copy(), saved

    def ticks_for(self, tiles_run: float) -> int:
        return max(1, round(tiles_run * self.tuning.rate / max(self.tuning.run_speed, 0.1)))

    def add(self, spot: Spot) -> None:
        if spot not in self.state.links_from and spot not in self.state.frontier:
            self.state.frontier[spot] = self._saved = None

    def take_edits(self, edits: StillEdits) -> bool:
        """Put the spots that have a change in reach back on the frontier. False if none has."""
        state, version = self.state, self.state.version
        areas = list(areas_changed(self.spots.live, state.edits, edits))
        state.edits, self._saved = edits, None
        self.spots.show(edits, bool(areas))
        for spot in [*state.links_from, *state.frontier] if areas else ():
            if spot.moves or any(self._is_in_reach(spot, area) for area in areas):
                self.set_links(spot, ())
                del state.links_from[spot]
                state.frontier[spot] = None
        return state.version != version

    def set_links(self, spot: Spot, links: tuple[SpotLink, ...]) -> None:
        state, self._saved = self.state, None
        for link in state.links_from.get(spot, ()):
            state.links_to[link.end] = tuple(e for e in state.links_to[link.end] if e.start != spot)
        state.links_from[spot] = links
        state.frontier.pop(spot, None)
        for link in links:
            state.links_to[link.end] = (*state.links_to.get(link.end, ()), link)
            self.add(link.end)
        state.version += 1

    def explore(self, spot: Spot) -> int:
        """Do the next piece of work on a spot of the frontier. The last takes it off."""
        progress, self._saved = self.state.frontier[spot], None
        cost = _LOOK_COST * len(self._finder.directions)
        if progress is None:
            (untried, links), phases = self._begin(spot), self.spots.phases(spot)[1:]
        elif progress.phases:
            links, phases = progress.links, progress.phases[1:]
            untried = [*progress.untried, *self._finder.from_spot(spot, progress.phases[0])]
            untried = untried if phases else self._finder.at_best_times(spot, untried)
        else:
            (first, *untried), links, phases = progress
            move, end = self._play(spot, first, 0)
            link, cost = self._link(spot, first, move, end)
            if link and all(link.cost < other.cost for other in links if other.end == link.end):
                links = (*(other for other in links if other.end != link.end), link)
            aim = first.aim
            if link and link.end.support == aim.support and distance(link.end, aim) < 1.5:
                untried = [each for each in untried if each.aim != aim]
            elif first.styles[1:]:
                untried.insert(0, first._replace(styles=first.styles[1:]))
            if move.was_hit or (move.has_teleported and move.takeoff):
                untried += self._finder.further(spot, first)
        if untried or phases:
            self.state.frontier[spot] = SpotProgress(tuple(untried), links, phases)
        else:
            self.set_links(spot, tuple(map(self._with_risk, links)))
        return cost

    def grow(self, budget: float) -> None:
        """Explore the frontier in the order that it was found, whoever needs it."""
        while budget > 0 and self.state.frontier:
            budget -= self.explore(next(iter(self.state.frontier)))

    def stop_on(self, trial: Trial, spot: Spot) -> tuple[PlayedMove, bool]:
        """Bring a trial to rest on a spot. False if it slides off, or dies."""
        move = play(trial, spot, PLAIN)
        end = self.spots.spot_of(trial.body) if move.is_safe else None
        return move, end is not None and end.support == spot.support and distance(end, spot) < 1.1

    def _with_risk(self, link: SpotLink) -> SpotLink:
        """Routes should go round where things move, if that is not much further."""
        if link.end.support == BUMPER or not self.spots.is_exposed(link.end):
            return link
        return link._replace(cost=link.cost + round(_EXPOSURE_SECONDS * self.tuning.rate))

    def _is_in_reach(self, spot: Spot, area: Area) -> bool:
        finder, (x0, y0, z0, x1, y1, z1) = self._finder, area
        aside = FURTHEST if spot.support == BUMPER else finder.tiles_across(spot, finder.reach) + 3
        x, y, z = (each / UNIT for each in spot.place)
        if self.spots.has_depth and not z0 - aside <= z <= z1 + aside:
            return False
        rise = max(WALL_CLIMB, finder.reach.charged.rise) + self.tuning.feel.height
        return x0 - aside <= x <= x1 + aside and y0 - rise <= y <= y1 + DEEPEST

    def _begin(self, spot: Spot) -> tuple[list[UntriedLink], tuple[SpotLink, ...]]:
        """The links to try from a spot; and its walks and swims, which need no trying."""
        spots, trial = self.spots, self._still_trial
        if spot.support == FLOOR and not spots.can_stand(spot.place):
            return [], ()
        if spot.support == BUMPER:
            self._put_on(trial, spot, 0)
        untried, walks = self._finder.from_spot(spot, 0, trial.body.vy), []
        if trial.has_teleports:
            untried += self._finder.to_portals(spot)
        for end in filter(None, self._neighbours(spot)):
            feel, style, kind = self.tuning.feel, PLAIN, "walk"
            speed = feel.run_speed
            if spot.support == WATER:
                speed, kind = feel.swim_speed or speed / 2, "swim"
            elif spots.must_crouch(end):
                speed, style = self.tuning.crouch_speed, CROUCHED
            ticks = max(1, round(distance(spot, end) * self.tuning.rate / max(speed, 0.1)))
            walks.append(SpotLink(spot, end, ticks, ticks, None, style, kind))
        return untried, tuple(walks)

    def _neighbours(self, spot: Spot) -> Iterator[Spot | None]:
        yield from (self.spots.step(spot, *way) for way in self._finder.directions)
        if spot.support == WATER:
            yield from (self.spots.water_beside(spot, way) for way in (1, -1))

    def _link(
        self, spot: Spot, untried: UntriedLink, move: PlayedMove, end: Spot | None
    ) -> tuple[SpotLink | None, int]:
        ticks = len(move.frames)
        spent = ticks + _LOOK_COST
        # A move that misses the platform it aims for would go elsewhere at any other time.
        if end is None or end == spot or (untried.aim.moves and end != untried.aim):
            return None, spent
        has_jumped_in = move.has_teleported and move.takeoff
        if has_jumped_in and self.spots.step_towards(spot, untried.aim.place):
            return None, spent  # A portal is better entered from nearer, and perhaps on foot.
        if end != untried.aim and end.support == FLOOR and not self.spots.is_exposed(end):
            # It came down away from its aim, and so may be too fast to stay on this floor.
            stop, stays = self.stop_on(self._trial_for(spot, untried), end)
            spent += len(stop.frames)
            if not stays:
                return None, spent
        ticks += (self.spots.period(spot) + self.spots.period(end)) // 2
        kind = _kind_of(spot, end, move)
        link = SpotLink(spot, end, ticks, ticks, untried.aim, untried.styles[0], kind)
        if move.takeoff is None:
            return link, spent
        # A jump that still works when it is late is a forgiving one, and costs less.
        late = self.durations.least_margin
        again, other = self._play(spot, untried, late)
        forgives = other and abs(other.y - end.y) < UNIT // 2 and distance(other, end) < 2.5
        link = link._replace(
            cost=ticks + (late if forgives else 3 * late),
            span=(move.takeoff, again.takeoff if forgives and again.takeoff else move.takeoff),
            entry_speed=move.entry_speed,
            window=1 + late if forgives else 1,
        )
        return link, spent + len(again.frames)

    def _play(self, spot: Spot, untried: UntriedLink, late: int) -> tuple[PlayedMove, Spot | None]:
        trial = self._trial_for(spot, untried)
        self._put_on(trial, spot, untried.tick)
        move = play(trial, untried.aim, untried.styles[0], late)
        is_blind = trial is self._still_trial  # To all that moves.
        if move.is_safe and is_blind and not self.spots.is_ever_clear(move.frames):
            move.is_safe, move.was_hit = False, True
        return move, self.spots.spot_of(trial.body) if move.is_safe else None

    def _trial_for(self, spot: Spot, untried: UntriedLink) -> Trial:
        return self.live_trial if spot.moves or untried.aim.moves else self._still_trial

    def _put_on(self, trial: Trial, spot: Spot, tick: int) -> None:
        trial.place(*self.spots.locate(spot, tick), tick)
        if spot.support in (LADDER, WATER):
            trial.step(0.0, 0.0, UP)
            trial.step(0.0, 0.0, 0)
        for _ in range(self.durations.phase if spot.support == BUMPER else 0):
            trial.step(0.0, 0.0, 0)
            if trial.body.happened & BOUNCED:
                break


def _unassisted(feel: Feel) -> Feel:
    """Assists that look ahead make a tick many times dearer, and one who can jump needs none."""
    if not feel.manual_jump:
        return feel
    return feel.replace(auto_jump_ledges=False, auto_jump_edges=False, stop_at_edges=False)


def _kind_of(start: Spot, end: Spot, move: PlayedMove) -> str:
    if move.has_teleported:
        return "teleport"
    if start.support == BUMPER:
        return "bounce"
    if move.feat or move.takeoff:
        return move.feat or "jump"
    if start.moves:
        return "ride"
    if LADDER in (start.support, end.support):
        return "climb"
    heights = [y for _, y, *_ in move.frames]
    if move.has_flown:  # It may rise with no press: by an auto-jump, or out of water.
        return "jump" if max(heights) > heights[0] + UNIT // 4 else "drop"
    return "swim" if WATER in (start.support, end.support) else "walk"
