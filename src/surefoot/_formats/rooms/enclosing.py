"""Finish a level that was built from a joined scene: its rooms, doorways and outer walls."""

from collections.abc import Iterator, Mapping

from surefoot._formats.roles.words import names_door
from surefoot._formats.rooms.bounds import Plot, column_plots, side_plot
from surefoot._formats.rooms.doorways import DOORWAY_RULE, Doorway, doorway_objects, find_doorways
from surefoot._formats.rooms.outside import walled_height_map, walled_side_view
from surefoot._formats.scene import Label, Scene
from surefoot._formats.source import source_of, with_source
from surefoot._formats.wording import some
from surefoot._simulation.simulation import Simulation
from surefoot._world.level import Level
from surefoot._world.rooms import Room


def enclosed(level: Level) -> Level:
    source = source_of(level)
    scene = source.scene
    assert scene is not None
    from_above = level.is_height_map
    plots = column_plots(scene) if from_above else [side_plot(scene, each) for each in scene.rooms]
    by_name = {room.name: plot for room, plot in zip(scene.rooms, plots, strict=True)}
    doorways = _doorways(level, scene, by_name)
    openings = [opening for doorway in doorways for opening in doorway]
    rooms = list(_rooms(level, scene, plots))
    if from_above:
        level = walled_height_map(level, plots, [(o.alcove, o.ground or 0.0) for o in openings])
    else:
        level = walled_side_view(level, plots, [opening.alcove for opening in openings])
    level = level.replace(
        rooms=rooms,
        objects=[*level.objects, *doorway_objects(doorways)],
        rules=[*level.rules, *[DOORWAY_RULE] * bool(doorways)],
    )
    return with_source(level, notes=(*source.notes, *_doorway_notes(doorways)))


def _rooms(level: Level, scene: Scene, plots: list[Plot]) -> Iterator[Room]:
    for room, (x0, v0, x1, v1) in zip(scene.rooms, plots, strict=True):
        if level.heights:
            lines = (line[int(x0) : int(x1)] for line in level.heights[int(v0) : int(v1)])
            tops = [top for top in set().union(*lines) if top is not None] or [0.0]
            yield Room(room.name, (x0, min(tops), v0, x1, max(tops), v1), room.properties)
        else:
            yield Room(room.name, (x0, v0, 0, x1, v1, 0), room.properties)


def _doorways(level: Level, scene: Scene, plots: Mapping[str, Plot]) -> list[Doorway]:
    if not scene.borders:
        return []
    # A door in an opening may be opened, so it does not count as wall.
    lasting = [shape for shape in level.shapes if not names_door(Label(shape.name))]
    world = Simulation(level.replace(shapes=lasting, objects=(), rules=())).world
    return list(find_doorways(scene, plots, world, level.is_height_map))


def _doorway_notes(doorways: list[Doorway]) -> Iterator[str]:
    pairs = dict.fromkeys(f"{a.edge.room} and {b.edge.room}" for a, b in doorways)
    if pairs:
        yield f"the openings between these rooms were joined by teleports: {some(pairs, '; ')}"
