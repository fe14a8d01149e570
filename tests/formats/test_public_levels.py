"""Public levels, against the values that other decoders found in them."""

import json
from collections import Counter

import pytest

from surefoot import FileError, level_names, load_level
from surefoot._formats.source import source_of

_QUALIFIERS = {"object_name": "name:", "object_class": "class:", "values": "value:"}


@pytest.fixture(scope="module")
def cases(shared_data):
    """Each level's path, its name or index, its format, and what is expected of it."""
    folder = shared_data / "levels"
    files = json.loads((folder / "expected.json").read_text("utf-8"))["files"]
    return [
        (folder / name, index, entry["format"], expected)
        for name, entry in files.items()
        for index, expected in enumerate(entry["levels"])
    ]


@pytest.fixture(scope="module")
def opened(cases):
    """Each level, opened with no options where that works, and with whether it did."""
    levels = []
    for path, index, file_format, expected in cases:
        try:
            levels.append((load_level(path, level=index), True, expected))
        except FileError as error:
            assert "--solid" in str(error)  # noqa: PT017
            roles = {"solid": []}
            if file_format == "text":
                roles = {role: each[0]["values"] for role, each in expected["roles"].items()}
                roles["start"] = "M" if expected["player_start"] else ""
            levels.append((load_level(path, roles, level=index), False, expected))
    return levels


def test_no_side_view_is_said_to_be_a_height_map(opened):
    for level, _, _ in opened:
        assert "--height" not in " ".join((*source_of(level).notes, *source_of(level).asides))


def cell_at(level, layer, column, row):
    scene = source_of(level).scene
    if scene is None:
        return source_of(level).rows[row][column]
    column += int(scene.origin[0] / scene.tile_size[0])
    row += int(scene.origin[1] / scene.tile_size[1])
    (layer,) = (
        each for each in scene.layers if each.path == (layer["path"] or "") and each.kind != "art"
    )
    for chunk in layer.chunks:
        if chunk.column <= column < chunk.column + chunk.width:
            for index, cells in chunk.rows():
                if index == row:
                    return cells[column - chunk.column]
    return 0


def test_size_layers_and_cells(opened):
    assert len(opened) == 86
    for level, _, expected in opened:
        assert list(level.size) == expected["size"]
        assert level.tile_size == (expected["tile_size"] and tuple(expected["tile_size"]))
        counts = {layer.name: layer.count for layer in source_of(level).layers}
        for layer in expected["layers"]:
            if layer["kind"] != "ldtk-tiles" and source_of(level).format != "text":
                assert counts[layer["path"] or ""] == layer.get("nonempty", layer.get("objects"))
            for probe in layer.get("probes", ()):
                flips = sum(1 << 31 - "hvd".index(each) for each in probe.get("flip", ""))
                wanted = probe["value"] + flips if flips else probe["value"]
                assert cell_at(level, layer, probe["col"], probe["row"]) == wanted


def test_starts(opened):
    for level, _, expected in opened:
        start, rows = expected["player_start"], level.size[1]
        if start is None:
            assert level.start is None
        elif "cell" in start:
            assert level.start == (start["cell"][0] + 0.5, rows - 1 - start["cell"][1])
        else:
            (left, top, width, height), (across, down) = start["box_px"], level.tile_size
            feet = (left + width / 2) / across, rows - (top + height) / down
            assert level.start == pytest.approx(feet)


def test_solids_are_guessed_unless_nothing_marks_them(opened):
    for level, unaided, expected in opened:
        assert unaided == (bool(expected["roles"]) and source_of(level).format != "text")
        if unaided and source_of(level).format != "csv":
            found = sum(each.count for each in source_of(level).reasons if each.role == "solid")
            counts = [each["count"] for each in expected["roles"]["solid"]]
            assert found in (counts[0], sum(counts))


def selectors_for(label, text):
    """A label of expected.json, which is an AND of conditions, as selectors."""
    terms = [f"layer:{label['layer']}"] if "layer" in label else []
    terms += ["has:shapes"] if "tile_has_shapes" in label else []
    terms += [f"property:{label['object_property']}"] if "object_property" in label else []
    for key, qualifier in _QUALIFIERS.items():
        if key in label and "" not in list(label[key]):
            names = ["1-999"] if label[key] == "nonempty" else label[key]
            # A label lists the names of a whole game, and a level has only some of them.
            names = [name for name in names if key != "object_name" or f'"{name}"' in text]
            names = [",".join(map(str, names))] if key == "values" else names
            return ["/".join([*terms, f"{qualifier}{name}"]) for name in names]
    return ["/".join(terms)]


def test_every_labelled_role_can_be_selected(cases):
    for path, index, file_format, expected in cases:
        if file_format == "text" or index:
            continue
        roles, wanted = {"solid": []}, Counter()
        for role, labels in expected["roles"].items():
            for label in (each for each in labels if "count" in each):
                roles.setdefault(role, []).extend(selectors_for(label, path.read_text("utf-8")))
                wanted[role] += label["count"]
        found = Counter()
        for reason in source_of(load_level(path, roles, level=index)).reasons:
            found[reason.role] += 0 if reason.guessed else reason.count
        assert +found == +wanted, path


def test_level_names(cases):
    for path, index, file_format, expected in cases:
        if file_format == "ldtk" and index < 2:
            assert level_names(path)[index] == expected["name"]
