"""Decide the next move along a route. Each is tried on a copy, through to a safe stop."""

import math
from collections.abc import Iterator
from itertools import chain, islice, product, takewhile

from surefoot._simulation.trial import Actor, crumbles_after
from surefoot._world.units import UNIT
from surefoot.nav._field_search import is_settled
from surefoot.nav._graph_builder import GraphBuilder
from surefoot.nav._records import (
    BUMPER,
    CROUCHED,
    FLOOR,
    LADDER,
    PLAIN,
    WATER,
    FieldSearch,
    FlowField,
    Frame,
    Order,
    Place,
    Spot,
    SpotLink,
    Style,
)
from surefoot.nav._spot_map import DEEPEST, distance, distance_across
from surefoot.nav._steering import is_at_rest, play, stand

# In tiles.
_NEAR_ENOUGH = 0.25
_SLACK = 0.5  # Once it has arrived, the quarry may go this much further before it follows.
_LONGEST_WALK = 5
_LONGEST_CROSSING = 12  # Of exposed ground, in one move.
_RUN_UP = 2.5  # From how far before a link's start it tries to take it.
_RUN_ON = 3  # How far past a link's end it tries to land, to keep its speed.

_MOST_MOVES = 8  # In one plan.
_MOST_ESCAPES, _MOST_RETREATS = 6, 3
_CHANGE_PATIENCE_SECONDS = 5.0  # While the game moves a box, or a rule's time is running.
_LEAP = Style(jumps=True)
_ANY_MEANS = Style(jumps=True, air_jumps=True, dashes=True, wall_jumps=True)


class Follower:
    """One decision. `decide` gives the order a new plan, and returns the ticks that this took."""

    def __init__(self, graph: GraphBuilder, order: Order, actor: Actor, tick: int) -> None:
        self._graph, self._spots, self._trial = graph, graph.spots, graph.live_trial
        self._order, self._actor, self._tick = order, actor, tick
        self._here: Place = actor.x, actor.y, actor.z
        self._pause = graph.durations.least_margin
        self._is_crumbling = crumbles_after(graph.spots.live, actor.ground) >= 0
        self._spent = 0

    def decide(self, search: FieldSearch) -> int:
        order, spot = self._order, self._spots.spot_of(self._actor)
        if spot is None:
            self._escape()
            return self._spent
        order.spot = spot
        fields = search.found, search.interim, order.route
        order.route = next((each for each in fields if each and is_settled(each, spot)), None)
        if not self._go_on(spot, search):
            self._wait(spot)
        return self._spent

    def _go_on(self, spot: Spot, search: FieldSearch) -> bool:
        order, route, spots = self._order, self._order.route, self._spots
        place = spots.locate(search.place, self._tick)
        if route is None:
            order.status = "planning"
            return search.goal is not None and self._walk_towards(spot, place)
        if self._has_arrived(spot, route, search):
            order.status = "arrived"
            return False
        way, skid = route.ways[spot], self._graph.skid
        gets_there = way.end == route.goal
        if not gets_there:
            order.status = "planning" if route.is_interim else "no_route"
        else:
            order.status = "moving" if way.link or route.goal == search.goal else "planning"
        walks, link = self._ahead(route, spot, _LONGEST_WALK + round(2 * skid))
        if link and (not walks or distance(self._here, link.start) < _RUN_UP + skid):
            if self._take(link, route):
                return True

        stops = [*takewhile(lambda stop: not spots.is_exposed(stop), (w.end for w in walks))]
        if walks and not stops and (onward := self._way_out(spot, route)):
            # What moves along the floor itself has to be jumped.
            aim, style = onward
            if any(self._try(aim, each, route, way.cost) for each in (style, _LEAP)):
                return True
        last = stops[-1] if stops else spot
        if last == search.goal and (last.support == FLOOR or last.moves):
            stops.append(search.place)
        for index, stop in enumerate(stops if gets_there and order.distance else ()):
            if distance(spots.locate(stop, self._tick), place) <= order.distance - _SLACK:
                del stops[index + 1 :]
                break
        style = CROUCHED if any(walk.style.crouches for walk in walks[:2]) else PLAIN
        # The furthest first, which cuts corners.
        if any(self._walk(stop, style) for stop in dict.fromkeys(stops[::-2] + stops[:1])):
            return True
        if way.link:
            self._be_patient(way.link)
        elif spot == search.goal and is_at_rest(self._actor):
            order.status = "arrived"
        elif gets_there:
            return self._walk_towards(spot, place)
        return False

    def _has_arrived(self, spot: Spot, route: FlowField, search: FieldSearch) -> bool:
        order, way = self._order, route.ways[spot]
        if self._is_crumbling or (self._spots.is_exposed(spot) and spot != search.goal):
            return False
        if spot == search.goal and spot.support in (LADDER, WATER):
            return True
        near = max(order.distance, _NEAR_ENOUGH) + (_SLACK if order.status == "arrived" else 0.0)
        # Just behind a wall is not near, if there may be a way round.
        has_no_route = way.end != route.goal and not route.is_interim
        is_direct = has_no_route or way.cost <= self._graph.ticks_for(3 * near + 3)
        place = self._spots.locate(search.place, self._tick)
        return is_direct and distance(self._here, place) <= near

    def _ahead(
        self, route: FlowField, spot: Spot, most: int
    ) -> tuple[list[SpotLink], SpotLink | None]:
        """The walks that come next, and then the other link that they lead to, if any."""
        walks: list[SpotLink] = []
        link = route.ways[spot].link
        while link and link.aim is None:
            if len(walks) == most:
                return walks, None
            walks.append(link)
            link = route.ways[link.end].link
        return walks, link

    # Walking.

    def _walk_towards(self, spot: Spot, place: Place) -> bool:
        """With no route yet, only walk, and on firm ground: that can always be undone."""
        end, near = spot, max(1.0, self._order.distance)
        for _ in range(_RUN_ON + round(2 * self._graph.skid)):
            ahead = self._spots.step_towards(end, place)
            if not ahead or distance_across(ahead, place) < near or not self._spots.is_firm(ahead):
                break
            end = ahead
        return end != spot and self._walk(end, PLAIN)

    def _walk(self, stop: Spot, style: Style) -> bool:
        body = self._copy()
        move = play(self._trial, stop, style)
        self._spent += len(move.frames)
        end = body.x, body.y, body.z
        missed_by = distance(end, self._spots.locate(stop, self._trial.tick))
        if not move.is_safe or missed_by > 0.6 or distance(end, self._here) < 0.1:
            return False
        is_safe = body.grounded and is_at_rest(body) and not self._spots.is_swept(stop)
        tail = [] if is_safe else self._stop(stop)
        if tail is None:
            return False
        commit = move.cruise + 1 if move.cruise else len(move.frames)
        # A platform is one spot, so only looking again tells when it is near enough.
        self._commit(move.frames + tail, min(commit, self._pause) if stop.moves else commit)
        self._order.waited = 0
        return True

    # Other links.

    def _take(self, link: SpotLink, route: FlowField) -> bool:
        """Take a link from where it is, if that ends further along the route than it starts."""
        cost = route.ways[link.start].cost
        return any(self._try(*way, route, cost) for way in self._ways_to_take(link, route))

    def _try(self, aim: Spot, style: Style, route: FlowField, cost: int) -> bool:
        """Make a move, and go on past exposed spots, if the stop then costs less than `cost`."""
        self._copy()
        frames, end = self._fly(aim, style)
        for _ in range(_MOST_MOVES):
            if not (end and is_settled(route, end) and self._spots.is_exposed(end)):
                break
            if (onward := self._way_out(end, route)) is None:
                break
            more, end = self._fly(*onward)
            frames += more
        if not (end and is_settled(route, end) and route.ways[end].cost < cost):
            return False
        if (self._spots.is_exposed(end) and end != route.goal) or (tail := self._stop(end)) is None:
            return False
        self._commit(frames + tail, len(frames))
        self._order.spot, self._order.waited = end, 0
        return True

    def _way_out(self, spot: Spot, route: FlowField) -> tuple[Spot, Style] | None:
        """The next move: a walk to the first sheltered spot, or else the link that comes first."""
        walks, link = self._ahead(route, spot, _LONGEST_CROSSING)
        style = PLAIN
        for walk in walks:
            style = CROUCHED if walk.style.crouches else style
            if not self._spots.is_exposed(walk.end):
                return walk.end, style
        if link:
            *_, plainest = self._ways_to_take(link, route)
            return plainest
        return (walks[-1].end, style) if walks else None

    def _ways_to_take(self, link: SpotLink, route: FlowField) -> Iterator[tuple[Spot, Style]]:
        """The link was played from rest. At a run, it may do to jump sooner and land further on."""
        assert link.aim is not None
        aims, style, actor = [link.aim], link.style, self._actor
        if link.aim.moves or link.start.moves:
            yield link.aim, style
            return
        most = _RUN_ON + round(self._graph.skid)
        if link.end.support == FLOOR and (walks := self._ahead(route, link.end, most)[0]):
            aims.insert(0, walks[-1].end)
        # How many tiles past the link's start it jumps.
        past = max(0.0, distance_across(link.aim, link.start) - style.takeoff)
        for aim in aims:
            takeoff = distance_across(aim, link.start) - past
            if style.jumps and link.end.y > link.start.y:
                speed = math.sqrt(actor.vx * actor.vx + actor.vz * actor.vz)
                sooner = 0.6 * speed * actor.tuning.feel.time_to_apex
                if sooner > 1.0:
                    yield aim, style._replace(takeoff=takeoff + sooner)
            yield aim, style._replace(takeoff=takeoff)

    def _be_patient(self, link: SpotLink) -> None:
        """A link has failed. Line up and try again, for longer if things move; then give it up."""
        order, graph, spots = self._order, self._graph, self._spots
        order.waited += self._pause
        patience = 3 * self._pause
        if spots.has_gliders or spots.live.timers:
            patience = round(_CHANGE_PATIENCE_SECONDS * graph.tuning.rate)
        if spots.has_movers:
            near = spots.period_near(link.start, link.end, graph.tuning.feel.jump_height)
            rounds = near + sum(map(spots.period, (link.start, link.end, link.aim or link.end)))
            patience += rounds
        if order.waited > patience:
            if links := graph.state.links_from.get(link.start):
                graph.set_links(link.start, tuple(each for each in links if each != link))
            order.route, order.waited = None, 0

    # Staying safe.

    def _wait(self, spot: Spot) -> None:
        """Stay on a spot: in its middle if it has a link to take from there."""
        if self._is_crumbling or self._spots.is_exposed(spot):
            self._copy()
            if self._spots.is_swept(spot) and (frames := self._stay_then_leave()):
                self._commit(frames, self._pause)
            else:
                self._escape()
            return
        middle = self._spots.locate(spot, self._tick)
        if not (self._order.waited and distance_across(self._here, middle) > 0.1):
            body = self._copy()
            may_move = self._spots.has_movers or body.vx or body.vz
            move = stand(self._trial, 4 * self._pause if may_move else self._pause)
            self._spent += len(move.frames)
            has_stayed = (body.x, body.y, body.z) == self._here
            if move.is_safe and (has_stayed or self._spots.spot_of(body) == spot):
                self._commit(move.frames, self._pause)
                return
        self._copy()
        if frames := self._stop(spot):
            self._commit(frames, len(frames))
        else:
            self._escape()

    def _stay_then_leave(self) -> list[Frame] | None:
        """Have the copy stand for a moment where a mover will come, and then get to firm ground."""
        stay = stand(self._trial, 2 * self._pause)
        self._spent += len(stay.frames)
        if not stay.is_safe:
            return None
        body, tick = self._trial.body.twin(), self._trial.tick
        near = chain(filter(None, [self._order.spot]), self._nearest_spots(body, tick))
        firm = [*islice(filter(self._spots.is_firm, near), _MOST_RETREATS)]
        way = self._flee(body, tick, firm)
        return way and stay.frames + way[0]

    def _escape(self) -> None:
        """It is falling, or in harm's way. Go on as planned, or else to the nearest safe spot."""
        order, actor, spots = self._order, self._actor, self._spots
        if self._plan_is_still_safe():
            order.commit = order.played + self._pause if actor.grounded else len(order.frames)
            return
        near = [] if actor.fallen else self._nearest_spots(actor, self._tick)
        planned = [order.spot] if order.spot and not (actor.grounded or actor.fallen) else []
        firm = [*islice(filter(spots.is_firm, planned + near), _MOST_ESCAPES)]
        others = [spot for spot in near[:_MOST_ESCAPES] if spot not in firm]
        if way := self._flee(actor, self._tick, firm) or self._flee(actor, self._tick, others):
            frames, order.spot = way
        else:
            self._copy()
            frames = stand(self._trial, self._pause).frames
        self._commit(frames, len(frames))

    def _plan_is_still_safe(self) -> bool:
        """Whether the rest of it goes as it did, and ends in a landing or on firm ground."""
        body, frames = self._copy(), self._order.frames[self._order.played :]
        for x, y, z, steer_x, steer_z, buttons in frames:
            if (x, y, z) != (body.x, body.y, body.z):
                return False
            self._trial.step(steer_x, steer_z, buttons)
            self._spent += 1
            if self._trial.is_lost:
                return False
        end = self._spots.spot_of(body) if frames else None
        return end is not None and (not self._actor.grounded or self._spots.is_firm(end))

    def _flee(self, body: Actor, tick: int, refuges: list[Spot]) -> tuple[list[Frame], Spot] | None:
        for style, aim in product((PLAIN, _ANY_MEANS), refuges):
            self._trial.copy(body, tick)
            frames, end = self._fly(aim, style)
            if end and (self._spots.is_firm(end) or not self._spots.is_firm(aim)):
                tail = [] if end.support == BUMPER else self._stop(end, must_get_away=False)
                if tail is not None:
                    return frames + tail, end
        return None

    def _nearest_spots(self, body: Actor, tick: int) -> list[Spot]:
        spots = self._spots
        ahead = body.x + round(0.2 * UNIT * body.vx), body.y, body.z + round(0.2 * UNIT * body.vz)
        near = spots.around(ahead, 3 if spots.has_depth else 6, DEEPEST, 2) + spots.platforms
        self._spent += len(near)
        return sorted(near, key=lambda spot: distance(spots.locate(spot, tick), ahead))

    # The copy.

    def _copy(self) -> Actor:
        self._trial.copy(self._actor, self._tick)
        return self._trial.body

    def _fly(self, aim: Spot, style: Style) -> tuple[list[Frame], Spot | None]:
        move = play(self._trial, aim, style)
        self._spent += len(move.frames)
        return move.frames, self._spots.spot_of(self._trial.body) if move.is_safe else None

    def _stop(self, spot: Spot, *, must_get_away: bool = True) -> list[Frame] | None:
        """Bring the copy to rest on a spot. None if it would slide off, die, or be cornered."""
        stop, stays = self._graph.stop_on(self._trial, spot)
        self._spent += len(stop.frames)
        if stays and must_get_away and self._spots.is_swept(spot):
            return (rest := self._stay_then_leave()) and stop.frames + rest
        # A diver is still sinking when it passes its aim.
        if not (stays and (self._spots.has_movers or spot.support == WATER)):
            return stop.frames if stays else None
        move = stand(self._trial, self._pause * (6 if spot.support == WATER else 2))
        self._spent += len(move.frames)
        return stop.frames + move.frames if move.is_safe else None

    def _commit(self, frames: list[Frame], commit: int) -> None:
        self._order.frames, self._order.commit, self._order.played = tuple(frames), commit, 0
