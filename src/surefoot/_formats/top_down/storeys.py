"""Read the columns from a map as artists paint it: a layer for each storey."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.roles.words import Hint, names_scenery, names_wall, read_label, words_of
from surefoot._formats.rooms.bounds import column_plots
from surefoot._formats.scene import Label, Layer, Scene, Tile
from surefoot._formats.top_down.ground import Ground, Heights
from surefoot._formats.top_down.labels import Form, form_named, is_hole, length_in
from surefoot._formats.top_down.unpainted import fill_unpainted
from surefoot._formats.wording import Doubts, some
from surefoot._world.limits import check_size

# A hyphen that joins, as in "floor-2", is no minus sign. LDtk's names can only spell one out.
_NUMBER_AT_END = re.compile(
    r"((?<![^\W_])[-\u2212]|minus[ _]?)?(\d{1,6}(?:[.,]\d{1,6})?)\s*$", re.I
)
_EDITORS_OWN = re.compile(r"(tile layer|group( layer)?|tiles|int_?grid|auto_?layer)[ _]?\d+", re.I)
_GROUND_FLOOR = frozenset({"ground", "floor", "terrain"})
_BUILT = frozenset({Hint.LADDER, Hint.ONE_WAY, Hint.MOVING_PLATFORM})
_MOST_SAMPLES = 500

_TOPS = (
    "these were taken for tops, to stand on. Give any that shows a cliff's face the class cliff, "
    "and keep decoration off the storeys"
)
_NO_CLIFF = (
    "these layers have faces where no cliff is, so a character walks through them. Paint each "
    "one's top above it, on the storey of its height"
)
_WALL_IS_HOLE = (
    "these layers have walls with no higher top above them, so they are holes, which a jump may "
    "cross. Paint their tops on a higher storey"
)

Cell = tuple[int, int]


def with_storeys(scene: Scene, *, editors_names: bool = False) -> Scene:
    """The scene with each layer's storey set.

    With `editors_names`, a name that the editor made up, such as "Tile Layer 2", counts too.
    """
    painted = [layer for layer in scene.layers if layer.tiles]
    own = {layer: _storey_of([layer.label], editors_names) for layer in painted}
    # A group of storeys, such as "World 1", is not one itself.
    worlds = {id(group) for layer in painted if own[layer] is not None for group in layer.groups}

    def storey(layer: Layer) -> float | None:
        groups = (g for g in reversed(layer.groups) if id(g) not in worlds or _has_property(g))
        return _storey_of([layer.label, *groups], editors_names)

    layers = (replace(each, storey=storey(each)) if each in own else each for each in scene.layers)
    return replace(scene, layers=tuple(layers))


def with_matching_storeys(scene: Scene, ground: Ground) -> Scene:
    """The scene with the storey of each layer of art that shows the tops of these columns."""

    def matches(layer: Layer) -> bool:
        tops = [ground.top_at(x, z) for x, z in _claims(scene, layer)]
        if not tops:
            return any(tile.is_face for tile in layer.tiles.values())
        return 2 * tops.count(layer.storey) >= len(tops)

    layers = scene.layers
    with suppress(InvalidValueError):  # Here a layer's own property may mean anything.
        layers = with_storeys(scene).layers
    kept = (
        new if old not in ground.layers and new.storey is not None and matches(new) else old
        for old, new in zip(scene.layers, layers, strict=True)
    )
    return replace(scene, layers=tuple(kept))


def storey_layers(scene: Scene) -> list[Layer]:
    """The layers whose tiles are the tops of columns. In a group, decoration is not."""
    return [
        layer
        for layer in scene.layers
        if layer.storey is not None and layer.kind != "art"
        if _storey_of([layer.label], True) is not None or not names_scenery(layer.label)
    ]


def read_storeys(scene: Scene) -> tuple[Scene, Ground]:
    """The scene, with its storeys and on their grid, and the columns that they paint."""
    scene = _on_grid_of_storeys(_with_any_storeys(scene))
    layers = sorted(storey_layers(scene), key=lambda layer: layer.storey or 0)
    columns, rows = scene.size
    check_size(columns, rows)
    heights: Heights = [[None] * columns for _ in range(rows)]
    faces: dict[int, dict[int, float]] = {}
    notes, lost = list(_storey_notes(scene, layers)), 0
    for layer in layers:
        for x, z in _claims(scene, layer):
            if not (0 <= x < columns and z >= 0):
                lost += 1
                continue
            if z >= len(heights):
                check_size(columns, z + 1)
                heights += [[None] * columns for _ in range(z + 1 - len(heights))]
            heights[z][x] = layer.storey
        for x, row in _cells(scene, layer, (v for v, tile in layer.tiles.items() if tile.is_face)):
            faces.setdefault(x, {})[round(row)] = layer.storey or 0.0
    for layer in layers:
        _lay_ground_under_stairs(scene, layer, heights)
    hidden = fill_unpainted(heights, faces, _painted_rows(scene), is_cropped=not scene.is_infinite)
    if lost:
        notes.append(f"{lost:,} tops lie beyond the level's edges, and were left out")
    if len(heights) > rows:
        notes.append(
            f"raised tops in the map's last rows stand south of it, so the level is {len(heights)} "
            f"tiles deep, not {rows}. Beside them are holes"
        )
    if hidden.cut_off:
        notes.append("cliffs that touch the top of the map are taken to go on to its north edge")
    ground = Ground(heights, layers, True, hidden.continued)
    notes += (*_doubted_tops(layers), *_stray_faces(scene, ground))
    if pictures := some(brief(x.path) for x in scene.layers if _is_over_holes(scene, ground, x)):
        notes.append(f"these layers are no storeys, so what only they paint is a hole: {pictures}")
    return replace(scene, is_painted=True, notes=(*scene.notes, *notes)), ground


def _painted_rows(scene: Scene) -> list[list[range]]:
    """For each column of the map, the runs of rows that are in some room."""
    columns, rows = scene.size
    if not scene.rooms:
        return [[range(rows)]] * columns
    runs: list[list[range]] = [[] for _ in range(columns)]
    for plot in sorted(column_plots(scene), key=lambda plot: plot.v0):
        for line in runs[int(plot.x0) : int(plot.x1)]:
            first = line.pop().start if line and line[-1].stop >= plot.v0 else int(plot.v0)
            line.append(range(first, min(int(plot.v1), rows)))
    return runs


def _is_over_holes(scene: Scene, ground: Ground, layer: Layer) -> bool:
    """Whether a layer with no storey looks like ground: most of it is over nothing."""
    if layer.storey is not None or layer.kind != "tiles" or names_scenery(layer.label):
        return False
    tops = (value for value, tile in layer.tiles.items() if _is_top(tile, layer))
    cells = islice(_cells(scene, layer, tops), 0, None, 1 + layer.counts.total() // _MOST_SAMPLES)
    middles = ((x + 0.5, row + 0.5) for x, row in cells)
    bare = [ground.drawn_at(*at) is None and not ground.foot_of_face(*at) for at in middles]
    return 2 * sum(bare) > len(bare)


def _lay_ground_under_stairs(scene: Scene, layer: Layer, heights: Heights) -> None:
    """Stairs that are painted in place of a storey's tops stand on that storey."""
    stairs = (
        v for v, tile in layer.tiles.items() if _forms(tile, layer) & {Form.STAIRS, Form.RAMP}
    )
    for x, row in sorted(_cells(scene, layer, stairs), reverse=True):
        z = round(row + (layer.storey or 0))
        is_inside = 0 <= x < scene.size[0] and 0 <= z < len(heights) - 1
        if is_inside and heights[z][x] is None and heights[z + 1][x] == layer.storey:
            heights[z][x] = layer.storey


def _forms(tile: Tile, layer: Layer) -> set[Form | None]:
    label = tile.label
    return {form_named(name) for name in (label.name, label.kind, *label.tags, layer.label.name)}


def _is_top(tile: Tile, layer: Layer) -> bool:
    """Faces, holes, and what is built between the columns are no tops."""
    label = tile.label
    forms = _forms(tile, layer)
    hints = {clue[0] for each in (label, layer.label) if (clue := read_label(each))}
    return not (tile.is_face or is_hole(label) or forms - {None, Form.FENCE} or hints & _BUILT)


def _has_property(label: Label) -> bool:
    return label.get("height") is not None or label.get("elevation") is not None


def _storey_of(labels: list[Label], editors_names: bool) -> float | None:
    """By the first property, or else by the first name that ends in a number."""
    for label in labels:
        for name in ("height", "elevation"):
            try:
                if (height := length_in(label, name)) is not None:
                    return height
            except InvalidValueError as error:
                raise InvalidValueError(f"layer {brief(label.name)}: {error}") from None
    for label in labels:
        found = _NUMBER_AT_END.search(label.name[-40:])
        if found and (editors_names or not _EDITORS_OWN.fullmatch(label.name)):
            return values.number(
                "storey", float(found[2].replace(",", ".")) * (-1 if found[1] else 1)
            )
    return None


def _with_any_storeys(scene: Scene) -> Scene:
    found = with_storeys(scene)
    if not storey_layers(found):
        found = with_storeys(scene, editors_names=True)
    if not storey_layers(found):
        names = some(brief(layer.path) for layer in scene.layers if layer.tiles) or "none"
        raise InvalidValueError(
            "no tile layer is a storey. End each one's name in its height, as in 'Level 2', or "
            f"give it a property called height. The tile layers are: {names}"
        )
    if any(layer.storey == 0 for layer in found.layers):
        return found
    grounds = [
        layer
        for layer in found.layers
        if layer.tiles and layer.storey is None
        if not _GROUND_FLOOR.isdisjoint(words_of(layer.label.name)[-1:])
    ]
    notes = (
        f"layer {brief(x.path)} has no height, and was taken for storey 0" for x in grounds[:1]
    )
    layers = (replace(each, storey=0.0) if each in grounds else each for each in found.layers)
    return replace(found, layers=tuple(layers), notes=(*found.notes, *notes))


def _on_grid_of_storeys(scene: Scene) -> Scene:
    """The storey nearest to 0 sets the grid. An infinite map is as large as its columns."""
    layers = storey_layers(scene)
    base = min(layers, key=lambda layer: abs(layer.storey or 0))
    across, down = base.cell_size
    if scene.pixel_size:
        size = math.ceil(scene.pixel_size[0] / across), math.ceil(scene.pixel_size[1] / down)
        scene = replace(scene, size=size, tile_size=base.cell_size)
    if base.storey == 0:
        origin = scene.origin[0] + base.offset[0], scene.origin[1] + base.offset[1]
        scene = replace(scene, origin=origin)
    for layer in (each for each in layers if each.cell_size != base.cell_size):
        raise InvalidValueError(
            f"the storeys {brief(base.path)} and {brief(layer.path)} have grids of different "
            "sizes. Give them the same, or take the number off the name of one that is no storey."
        )
    cells = [cell for layer in layers if scene.is_infinite for cell in _claims(scene, layer)]
    if not cells:
        return scene
    xs, zs = zip(*cells, strict=True)
    return replace(
        scene,
        size=(max(xs) - min(xs) + 1, max(zs) - min(zs) + 1),
        origin=(scene.origin[0] + min(xs) * across, scene.origin[1] + min(zs) * down),
    )


def _cells(scene: Scene, layer: Layer, wanted: Iterable[int]) -> Iterator[tuple[int, float]]:
    """The column and the row of each cell that holds one of these values."""
    chosen = set(wanted)
    for left, top, value in layer.cells() if chosen else ():
        if value in chosen:
            x, row = scene.to_cells(left, top)
            yield math.floor(x + 0.5), row


def _claims(scene: Scene, layer: Layer) -> Iterator[Cell]:
    """The x and z of the column under each top."""
    tops = (value for value, tile in layer.tiles.items() if _is_top(tile, layer))
    # Half a tile of height takes a row of the picture only if its face is painted.
    storey, has_faces = layer.storey or 0, any(tile.is_face for tile in layer.tiles.values())
    half = 0.501 if has_faces == (storey > 0) else 0.499
    for x, row in _cells(scene, layer, tops):
        yield x, math.floor(row + storey + half)


def _storey_notes(scene: Scene, layers: list[Layer]) -> Iterator[str]:
    def is_off_grid(layer: Layer) -> bool:
        x, row = scene.to_cells(*layer.offset)
        return any(abs(each - round(each)) > 0.1 for each in (x, row + (layer.storey or 0)))

    if off_grid := some(brief(layer.path) for layer in layers if is_off_grid(layer)):
        yield f"the tops of these storeys fall between columns, and went to the nearest: {off_grid}"
    unnamed = (x for x in scene.layers if x.storey is None and _EDITORS_OWN.fullmatch(x.label.name))
    if names := some(brief(layer.path) for layer in unnamed if layer.kind == "tiles"):
        yield f"these still have the editor's own names, so they are no storeys: {names}"


def _doubted_tops(layers: list[Layer]) -> Iterator[str]:
    """A note on tops that may be meant as faces or as decoration. Each makes a cliff deeper."""
    doubts, lowest = Doubts(), layers[0].storey or 0
    has_faces = any(tile.is_face for layer in layers for tile in layer.tiles.values())
    for layer in layers:
        tops = {v: tile for v, tile in layer.tiles.items() if _is_top(tile, layer)}
        is_cliff = layer.kind == "tiles" and (layer.storey or 0) >= lowest + 1
        is_unmarked = is_cliff and not has_faces and (len(tops) > 1 or _may_be_face(layer.label))
        for value, tile in tops.items():
            is_doubted = is_unmarked or names_scenery(layer.label) or _may_be_face(tile.label)
            if is_doubted and (count := layer.counts[value]):
                doubts.add(_TOPS, tile.label.kind or tile.label.name or layer.path, count)
    return doubts.notes()


def _may_be_face(label: Label) -> bool:
    names = (label.name, label.kind, *label.tags, str(label.get("type")))
    words = set(words_of(" ".join(names)))
    return "top" not in words and not words.isdisjoint(("cliff", "wall", "face"))


def _stray_faces(scene: Scene, ground: Ground) -> Iterator[str]:
    """Notes on faces that show no cliff, as a wall does that is painted with no top."""
    doubts, lowest = Doubts(), ground.layers[0].storey or 0
    for layer in scene.layers:
        # Off the storeys a wall is a solid, so only a cliff can be stray there.
        faces = {v: tile for v, tile in layer.tiles.items() if tile.is_face and layer.kind != "art"}
        walls = {value for value, tile in faces.items() if names_wall(tile.label)}
        for left, top, value in layer.cells() if faces else ():
            if value not in faces or (layer.storey is None and value in walls):
                continue
            x, row = scene.to_cells(left + layer.cell_size[0] / 2, top + layer.cell_size[1] / 2)
            drawn = ground.drawn_at(x, row)
            if drawn is not None and (layer.storey is None or drawn <= layer.storey):
                is_stray = not ground.has_cliff_at(x, row, lowest, above=drawn)
                doubts.add(_NO_CLIFF if is_stray else "", layer.path)
            elif drawn is None and value in walls and layer.storey == lowest:
                doubts.add("" if ground.foot_of_face(x, row) else _WALL_IS_HOLE, layer.path)
    return doubts.notes()
