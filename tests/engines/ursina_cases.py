"""The ursina adapter. Ursina has one app for a process, so test_ursina.py runs these apart."""

import re
import runpy
from pathlib import Path

import pytest
import ursina
from ursina import Entity, Vec3, camera, held_keys

from surefoot import Box, Feel, InvalidValueError, Level, Ramp, Route
from surefoot.engines.ursina import CharacterEntity, LevelEntity, ledge_ahead_of

ROOT = Path(__file__).parents[2]
FLAT = [[0] * 9] * 9

app = ursina.Ursina(window_type="offscreen", size=(64, 64), development_mode=False)
ursina.application.calculate_dt = False
ursina.time.dt = ursina.time.dt_unscaled = 1 / 60


@pytest.fixture(autouse=True)
def empty_scene():
    yield
    ursina.scene.clear()
    held_keys.clear()
    camera.rotation = 0, 0, 0


def start(heights=FLAT, feel=None, shapes=(), **options):
    level = LevelEntity(Level.from_heights(heights, shapes=shapes, start=(4.5, 0, 4.5)))
    return level, CharacterEntity(level, feel, **options)


def run(frames, *keys, each_frame=lambda: None):
    for key in keys:
        app.input(key, is_raw=True)
    for _ in range(frames):
        each_frame()
        app.step()
    for key in keys:
        app.input(f"{key} up", is_raw=True)


def near(*position):
    return pytest.approx(position, abs=0.01)


@pytest.mark.parametrize(
    ("turn", "key", "end", "facing"),
    [
        ((30, 0), "w", (4.5, 0, 8.625), 0),
        ((30, 0), "d", (8.625, 0, 4.5), 90),
        ((30, 90), "up arrow", (8.625, 0, 4.5), 90),
        ((90, 180), "d", (0.375, 0, 4.5), -90),
    ],
)
def test_it_runs_as_the_camera_sees_it_and_faces_that_way(turn, key, end, facing):
    _, player = start()
    camera.rotation = (*turn, 0)
    run(60, key)
    assert tuple(player.position) == near(*end)
    assert player.rotation_y == pytest.approx(facing, abs=0.01)


def test_a_gamepads_stick_has_a_dead_zone():
    _, player = start()
    for tilt, speed in ((0.1, 0), (0.5, 3)):
        held_keys["gamepad left stick x"] = tilt
        run(10)
        assert tuple(player.velocity) == near(speed, 0, 0)


def test_a_tap_between_frames_jumps():
    _, player = start()
    run(0, "space")
    run(1)
    assert "jumped" in [event.kind for event in player.events]
    assert not player.grounded


def test_auto_jump_on_a_height_map():
    _, player = start([[0] * 6 + [1, 2, 3]] * 9, Feel(auto_jump_ledges=True))
    run(150, "d")
    assert tuple(player.position) == near(8.625, 3, 4.5)


def test_position_velocity_respawn_and_destroy():
    level, player = start(x=2, z=3)
    assert player.character.position == near(2, 0, 3)
    player.x = 7
    player.velocity = Vec3(0, 10, 0)
    run(10)
    assert (player.character.x, player.y > 1) == (7, True)
    player.respawn()
    assert tuple(player.position) == near(2, 0, 3)
    ursina.destroy(player)
    run(2)
    assert level.simulation.characters == ()


def test_a_subclass_steers_itself_and_keeps_its_own_update():
    class Walker(CharacterEntity):
        frames = 0

        def controls(self):
            return {"z": -1}

        def update(self):
            self.frames += 1

    level, player = start()
    walker = Walker(level, position=(1, 0, 3), turns=False, model="sphere")
    run(60)
    assert (tuple(walker.position), walker.frames) == (near(1, 0, 0.375), 60)
    assert walker.rotation_y == 0
    assert tuple(player.position) == near(4.5, 0, 4.5)


def test_what_is_drawn_is_what_is_solid():
    lift = Box(4, -0.5, 1, 0.5, z=4, route=Route([(0, 9, 0)]))
    ramps = [Ramp(0, 0, 2, 1, z=0, rises="-x"), Ramp(3, 0, 1, 2, z=0, depth=2, rises="+z", steps=4)]
    level, player = start(shapes=[lift, *ramps])
    world = level.simulation.world
    world.set_height(7, 7, 3)
    run(30)
    assert player.y == pytest.approx(level.children[0].y + 0.5, abs=1e-4)
    for entity in (level, *level.children):
        entity.collider = "mesh"
    for x, z in [(0.5, 0.4), (3.4, 0.2), (3.4, 1.7), (7.4, 7.7), (6.4, 7.7)]:
        drawn = ursina.raycast(Vec3(x, 9, z), Vec3(0, -1, 0))
        assert drawn.distance == pytest.approx(world.raycast((x, 9, z), (0, -1, 0)).distance, 1e-3)
    world.remove(0)
    run(1)
    assert len(level.children) == 2


@pytest.mark.parametrize(("height", "declined"), [(0.2, "no_ledge"), (1, None), (3, "too_high")])
def test_ledge_ahead_by_ursinas_raycast(height, declined):
    hero = Entity(model="cube", origin_y=-0.5, collider="box")
    wall = Entity(model="cube", origin_y=-0.5, z=1.2, scale=(4, height, 1), collider="box")
    assert ledge_ahead_of(hero, hero.forward).declined == declined
    assert ledge_ahead_of(hero, hero.back).declined == "no_ledge"
    assert ledge_ahead_of(hero, hero.forward, ignore=[wall]).declined == "no_ledge"
    assert ledge_ahead_of(hero, Vec3(0, 0, 0)).declined == "no_direction"


def test_mistakes_are_explained():
    with pytest.raises(InvalidValueError, match="height map"):
        LevelEntity(Level.from_text("P\n#"))
    with pytest.raises(InvalidValueError, match=r"LevelEntity\(level\)"):
        CharacterEntity(Level.from_heights(FLAT))


@pytest.mark.parametrize(("name", "key", "top"), [("height_map", "w", 2), ("auto_jump", "d", 3)])
def test_an_example_climbs_by_itself(name, key, top):
    example = runpy.run_path(str(ROOT / "examples" / f"ursina_{name}.py"))
    run(150, key, each_frame=example["update"])
    assert example["player"].y == pytest.approx(top, abs=0.01)


def test_the_page_in_the_docs():
    page = (ROOT / "docs" / "ursina.md").read_text(encoding="utf-8")
    names = {"__name__": "docs"}
    for block in re.findall(r"```python fragment\n(.*?)```", page, re.DOTALL):
        exec(block, names)
        run(60, "d", each_frame=names["update"])
    assert names["player"].y > 0.9


def test_flipped_a_map_is_not_mirrored():
    heights = [[2, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]]
    ramp = Ramp(0, 0, 1, 2, z=1, depth=2, rises="-z")
    level = LevelEntity(
        Level.from_heights(heights, shapes=[ramp], start=(0.5, 0, 3.5)), flip_z=True
    )
    player = CharacterEntity(level)
    assert tuple(player.position) == near(0.5, 0, 0.5)
    assert {z for _, y, z in level.model.vertices if y == 2} == {3, 4}
    (drawn,) = level.children
    assert {z + drawn.z for _, y, z in drawn.model.vertices if y == 2} == {3}
    run(10, "w")
    assert player.velocity.z > 0 > player.character.vz
    run(60, "w")
    assert tuple(player.position) == near(0.5, 2, 3.625)
    player.position = 2.5, 0, 1
    run(1)
    assert player.character.z == pytest.approx(3, abs=0.01)
    assert tuple(level.to_world(level.to_tiles((1, 2, 3)))) == (1, 2, 3)
