"""What could make a PASS false: a goal at the very start, and objects that the physics ignores."""

from surefoot import Box, Feel, Level, LevelObject, Shape, Simulation
from surefoot._formats.notes import objects_without_role
from surefoot._formats.places import editor_position
from surefoot._search.surfaces import footprints
from surefoot._world import tiles
from surefoot._world.level import box_of
from surefoot.check._findings import Findings
from surefoot.check._goals_and_objects import has_goal
from surefoot.check._route import ReplayedRoute, Replayer, played

_TOUCH = 1e-5  # In tiles.
_MOST_NAMED = 5


def without_goals_at_start(level: Level, feel: Feel, tick_rate: int) -> tuple[Level, list[str]]:
    """A goal that the start touches is the way in, as the door of a room is, and does not count."""
    sim = Simulation(level, tick_rate)
    player = sim.spawn(feel)
    x, y, z = player.position
    sim.step()
    if not any(event.kind == "reached_goal" for event in player.events):
        return level, []

    width, height = player.size
    low, fall = min(y, player.y), abs(y - player.y)
    body = Box(x - width / 2, low, width, height + fall, z - width / 2, width)
    where = editor_position(level, x, y, z).label
    level = level.replace(shapes=_shapes_apart(sim, body), _cells=_cells_apart(level, body))
    return level, [f"the start ({where}) touches a goal, which does not count"]


def objects_crossed(route: ReplayedRoute, replayer: Replayer) -> list[str]:
    """The game may stop a player at an object that has no role here, as it would at a door."""
    level = replayer.level
    objects = objects_without_role(level) if route.inputs else []
    if not objects:
        return []
    sim, player = replayer.new_game()
    by_zone = {sim.world.add(box_of(each, role="zone")): each for each in objects}
    crossed: dict[str, LevelObject] = {}
    for events in played(sim, player, route.inputs):
        for event in events:
            if event.kind == "entered_zone" and event.shape in by_zone:
                thing = by_zone[event.shape]
                crossed.setdefault(thing.name or thing.kind or thing.layer, thing)
    named = [
        f"{name!r} ({editor_position(level, thing.x, thing.y, thing.z).label})"
        for name, thing in list(crossed.items())[:_MOST_NAMED]
    ]
    if len(crossed) > _MOST_NAMED:
        named.append(f"{len(crossed) - _MOST_NAMED:,} more")
    if not named:
        return []
    verb = "has" if len(named) == 1 else "have"
    return [
        f"the route crosses {', '.join(named)}, which {verb} no role. Give a role, such as solid, "
        "to whatever stops a player in your game"
    ]


def doubts_of(found: Findings, replayer: Replayer) -> list[str]:
    """Where the search stopped short, and what it was not given."""
    level, notes = replayer.level, []
    if found.is_full:
        notes.append(
            "the search stopped at its limit of states in memory, which no budget raises. Check "
            "the level in parts"
        )
    if found.route and found.route.deaths:
        notes.append("the only route found has a death in it, after which the player respawns")
    for position in found.doubted_traps:
        notes.append(
            f"a player may get stuck at {editor_position(level, *position).label}, but no way "
            "into that could be played"
        )
    is_negative = found.traps or (found.route is None and has_goal(found.context))
    if replayer.moves and is_negative:
        notes.append(
            f"{', '.join(type(move).__name__ for move in replayer.moves)} got only simple presses "
            "and holds, and any check_inputs, so a way that takes other inputs may have been missed"
        )
    given = {type(move).__name__ for move in replayer.moves}
    if missing := sorted({name for rule in level.rules for name in rule.unlocks} - given):
        notes.append(
            f"rules unlock {', '.join(missing)}, which the check was not given. "
            "Add --move, or moves="
        )
    return notes


def _cells_apart(level: Level, body: Box) -> bytes:
    """The level's tiles, without each group of goals that the body touches."""
    cells = bytearray(level._cells)
    for group in footprints.tile_groups(level, tiles.GOAL):
        if any(_touch(body, Box(column, row, 1, 1), False) for column, row in group):
            for column, row in group:
                cells[row * level.size[0] + column] &= ~tiles.GOAL
    return bytes(cells)


def _shapes_apart(sim: Simulation, body: Box) -> list[Shape]:
    """The level's shapes, without the goals that the body touches and those that adjoin them."""
    kept, goals = dict(enumerate(sim.level.shapes)), {}
    for index, shape in sim.world.shapes.items():
        if shape.role == "goal":
            (x, y, z), box = sim.world.position_of(index), footprints.bounding_box(shape)
            goals[index] = Box(x, y, box.width, box.height, z, box.depth)
    touched = [body]
    for box in touched:
        for index in [i for i, goal in goals.items() if _touch(box, goal, sim.level.is_height_map)]:
            touched.append(goals.pop(index))
            del kept[index]
    return list(kept.values())


def _touch(a: Box, b: Box, has_depth: bool) -> bool:
    return all(
        a.bounds[axis] < b.bounds[axis + 3] + _TOUCH
        and b.bounds[axis] < a.bounds[axis + 3] + _TOUCH
        for axis in range(3 if has_depth else 2)
    )
