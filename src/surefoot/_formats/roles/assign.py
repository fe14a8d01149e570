"""Give each thing its roles: those that the user gave, and guesses for the rest."""

from collections import Counter
from collections.abc import Iterator

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.request import Request, Selectors, how_to_give
from surefoot._formats.roles import selectors
from surefoot._formats.roles.assignment import GIVEN, MOST_TITLES, Assignment
from surefoot._formats.roles.guesses import (
    Guesses,
    guess,
    is_unseen_geometry,
    layer_clue,
    selector_for,
)
from surefoot._formats.roles.ruled import ruled_labels
from surefoot._formats.roles.things import Thing, by_layer, inventory, things_in
from surefoot._formats.roles.words import (
    Hint,
    mentions_ground,
    names_obstacle,
    names_player,
    names_structure,
    read_label,
)
from surefoot._formats.roles.zone_effects import find_zones
from surefoot._formats.scene import Layer, Scene
from surefoot._formats.wording import tally

_INSTEAD_OF_SOLID = {"one_way", "slope_up", "slope_down", "moving_platform", "start", "zone"}


def assign(scene: Scene, request: Request, *, guessing: bool = True) -> Assignment:
    result = Assignment(things_in(scene))
    result.ruled = ruled_labels(result.things, request.rules)
    closeness = _give(scene, request, result)
    if guessing:
        guesses = guess(scene, result.things)
        given = set(request.roles or ())
        # A project's selector that finds nothing here leaves its role open to a guess.
        given -= {role for role in request.project_wide - {"solid"} if not result.having(role)}
        given |= {role for role, chosen in (request.roles or {}).items() if not chosen}
        _refine_solid_layers(result, closeness, guesses, given)
        _fill_in(result, guesses, given)
        result.clues = guesses.clues
        find_zones(result, request.zones)
        if doubted := [
            t.title for t in guesses.strangers if t in result.roles and t not in closeness
        ]:
            result.notes.append(f"taken for terrain only because of their layer: {tally(doubted)}")
        if parts := [t.title for t in result.having("solid") if _is_unknown_part(t, closeness)]:
            result.notes.append(
                f"these collision shapes are solid only because their tile is: {tally(parts)}"
            )
        if "solid" not in given and not (result.having("solid") or _has_footing(result)):
            raise InvalidValueError(_ask_for_solids(scene, result.things, guesses))
    else:
        find_zones(result, request.zones)
    _choose_start(scene, result, closeness)
    return result


def _is_unknown_part(thing: Thing, closeness: dict[Thing, int]) -> bool:
    """Whether it is one of a tile's several shapes, with a name that only the game understands."""
    label = thing.shape_label
    if not (label and thing.is_part and thing.count) or closeness.get(thing, 0) > selectors.EXACTLY:
        return False
    return bool(label.name or label.kind) and not (read_label(label) or names_structure(label))


def _give(scene: Scene, request: Request, result: Assignment) -> dict[Thing, int]:
    closest: dict[Thing, int] = {}
    for role, chosen in (request.roles or {}).items():
        matches, unmatched = _matches(scene, result, role, chosen)
        if role in ("start", "goal") and not any(thing.count for thing in matches):
            unmatched = list(chosen)
        if unmatched:
            problem = f"{role} is given as {brief(unmatched[0])}, which matches nothing"
            if role not in request.project_wide or (role == "solid" and not matches):
                raise InvalidValueError(f"{problem}. {inventory(scene, result.things)}")
            result.notes.append(f"in the settings file, {problem} in this level")
        for thing, closeness in matches.items():
            if closeness > closest.get(thing, 0):
                closest[thing], result.roles[thing] = closeness, {}
            if closeness == closest[thing]:
                result.roles[thing][role] = GIVEN
    for roles in result.roles.values():
        if roles.keys() & _INSTEAD_OF_SOLID:
            roles.pop("solid", None)
    return closest


def _matches(
    scene: Scene, result: Assignment, role: str, chosen: Selectors
) -> tuple[dict[Thing, int], list[str]]:
    """What the selectors match and how closely, and those of them that are mistakes."""
    matches: dict[Thing, int] = {}
    unmatched = []
    things, unused = result.things, selectors.unused_things(scene)
    for selector in (one for each in chosen for one in selectors.alternatives(things, each)):
        found = selectors.select(things, selector)
        if selectors.is_number(selector):
            found = _in_likeliest_grids(found, role, result.notes)
        for thing, closeness in found.items():
            matches[thing] = max(closeness, matches.get(thing, 0))
        if not found and not selectors.select(unused, selector):
            unmatched.append(selector)
    # One list of numbers serves a game's every level, so it is enough that one of them is here.
    return matches, [each for each in unmatched if not (matches and selectors.is_number(each))]


def _in_likeliest_grids(found: dict[Thing, int], role: str, notes: list[str]) -> dict[Thing, int]:
    """Several IntGrids can share a number. Keep the matches in those best named for `role`."""

    def fit(layer: Layer) -> tuple[bool, bool, bool]:
        hint = clue.hint if (clue := layer_clue(layer)) else None
        is_for_role = hint is not None and hint.role == role
        return is_for_role, hint in (Hint.COLLISION, Hint.GROUND), hint in (None, Hint.PLATFORM)

    fits = {layer: fit(layer) for layer in by_layer(found) if layer.kind == "intgrid"}
    if len(fits) < 2:
        return found
    best = max(fits.values())
    kept = {thing: closeness for thing, closeness in found.items() if fits.get(thing.layer) == best}
    if kept:
        taken = ", ".join(map(selector_for, list(kept)[:MOST_TITLES]))
        notes.append(f"several IntGrid layers have the number given as {role}. Taken: {taken}")
    return kept


def _refine_solid_layers(
    result: Assignment, closeness: dict[Thing, int], guesses: Guesses, given: set[str]
) -> None:
    """Where a whole layer or tile is given as solid, exempt its ladders, water and the like."""

    def is_exception(thing: Thing) -> bool:
        clue = guesses.clues.get(thing)
        as_a_whole = selectors.EXACTLY if thing.is_part else selectors.BROADLY
        if clue is None or not clue.is_own or closeness[thing] > as_a_whole:
            return False
        if clue.hint is Hint.PASSABLE:
            return thing.layer.kind == "intgrid"
        role = "one_way" if clue.hint is Hint.PLATFORM else clue.hint.role
        return role is not None and role not in given

    for things in by_layer(result.having("solid")).values():
        exceptions = [thing for thing in things if is_exception(thing)]
        for thing in exceptions if len(exceptions) < len(things) else ():
            del result.roles[thing]


def _fill_in(result: Assignment, guesses: Guesses, given: set[str]) -> None:
    def offer(thing: Thing, role: str, why: str) -> None:
        if role not in given and thing not in result.roles:
            result.roles[thing] = {role: why}

    for thing, (role, why) in guesses.roles.items():
        offer(thing, role, why)
    for thing, why in guesses.solids.items():
        offer(thing, "solid", why)
    platforms = guesses.hinted(Hint.PLATFORM)
    has_terrain = _has_terrain(result, guesses)
    for thing, why in platforms.items():
        if has_terrain or "solid" in given:
            offer(thing, "one_way", f"{why}, beside other solids")
        else:
            offer(thing, "solid", f"{why}, with no other terrain")
    if "solid" not in given:
        result.notes += [
            f"{what} was given no role. If it is solid, name it along with the other solids: "
            + how_to_give({"solid": selector})
            for what, selector in [*guesses.doubts, *_unexplained(result, guesses)][:MOST_TITLES]
        ]


def _has_terrain(result: Assignment, guesses: Guesses) -> bool:
    """Whether there is ground beside the platforms. Obstacles and a level's bounds are not."""
    are_objects = all(thing.item for thing in guesses.hinted(Hint.PLATFORM))

    def is_terrain(thing: Thing) -> bool:
        clue = guesses.clues.get(thing)
        if clue is None:
            return True
        if thing.is_part and clue.is_own:
            return False
        if names_obstacle(thing.label if clue.is_own else thing.layer.label):
            return clue.hint is not Hint.GROUND
        return are_objects or not (thing.item and clue.is_own)

    return any(is_terrain(thing) for thing in result.having("solid") if thing.count)


def _unexplained(result: Assignment, guesses: Guesses) -> Iterator[tuple[str, str]]:
    """The name and selector of each layer that got no role, but could well be solid."""
    if guesses.has_collision_layer:
        return
    solids = result.having("solid")
    found, used = sum(thing.count for thing in solids), {thing.layer for thing in solids}
    tiles_collide = not solids or not all(thing.item for thing in solids)
    known = guesses.clues.keys() | result.roles.keys() | result.ruled.keys()
    paths = {key for thing in result.things for _, key in thing.label.references if key}
    unknown = (t for t in result.things if t not in known and not (t.item and t.item.id in paths))
    for layer, things in by_layer(unknown).items():
        is_likely = layer.counts.total() > found or mentions_ground(layer.label)
        is_likely = is_likely and layer.kind == "tiles" and tiles_collide
        if layer not in used and (is_likely or is_unseen_geometry(layer)):
            yield f"layer {brief(layer.path)}", selector_for(things[0])


def _has_footing(result: Assignment) -> bool:
    """Whether the user has named something to stand on, so that no solids are needed."""
    return any(roles.get("one_way") == GIVEN for roles in result.roles.values())


def _choose_start(scene: Scene, result: Assignment, closeness: dict[Thing, int]) -> None:
    order = {room.name: index for index, room in enumerate(scene.rooms)}

    def rank(thing: Thing) -> tuple[bool, int, bool]:
        is_chosen = bool(scene.start_room and thing.item and thing.item.room == scene.start_room)
        return is_chosen, closeness.get(thing, 0), names_player(thing.label)

    starts = [thing for thing in result.having("start") if thing.count]
    starts.sort(key=lambda thing: order.get(thing.item.room, 0) if thing.item else 0)
    result.start = max(starts, key=rank, default=None)
    if result.start:
        rivals = sum(thing.count for thing in starts if rank(thing) == rank(result.start))
        if rivals > 1:
            result.notes.append(f"{rivals:,} places could be the start, and the first was taken")
    for thing in starts:
        if thing is not result.start:
            del result.roles[thing]["start"]


def _ask_for_solids(scene: Scene, things: list[Thing], guesses: Guesses) -> str:
    sizes: Counter[str] = Counter()
    likeliest: dict[str, tuple[bool, ...]] = {}
    backdrops = {layer for layer in scene.layers if scene.share_filled(layer) >= 1}
    for thing in things:
        clue = guesses.clues.get(thing)
        is_possible = clue is None or clue.hint in (Hint.GROUND, Hint.MATERIAL)
        sizes[selector_for(thing)] += thing.count
        likeliest[selector_for(thing)] = (
            is_possible and thing.count > 0,
            thing.number is not None,
            thing.layer not in backdrops,
        )
    example = max(sizes, key=lambda each: (likeliest[each], sizes[each]), default=None)
    advice = "" if example is None else f"\nSay what is, such as: {how_to_give({'solid': example})}"
    return f"nothing says what is solid. {inventory(scene, things)}{advice}"
