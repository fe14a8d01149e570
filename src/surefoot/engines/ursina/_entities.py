"""A height map and its characters, as entities."""

import math
from collections.abc import Iterable
from typing import Any

import ursina  # type: ignore[import-untyped]

from surefoot import Event, Feel, InvalidValueError, Level, Move, Shape, Simulation
from surefoot._base import values
from surefoot._base.values import Point
from surefoot._world.level import checked_position
from surefoot.engines.ursina import _mesh

_KEYS = {
    "left": ("a", "left arrow", "gamepad dpad left"),
    "right": ("d", "right arrow", "gamepad dpad right"),
    "forward": ("w", "up arrow", "gamepad dpad up"),
    "back": ("s", "down arrow", "gamepad dpad down"),
    "jump": ("space", "gamepad a"),
    "dash": ("left shift", "gamepad x"),
    "up": ("e", "gamepad right shoulder"),
    "down": ("q", "gamepad left shoulder"),
    "action": ("c", "gamepad b"),
}
_BUTTONS = ("jump", "dash", "up", "down", "action")
_DEAD_ZONE = 0.25


class LevelEntity(ursina.Entity):  # type: ignore[misc]
    """Runs a height map's `simulation` on each frame, and draws the level plainly.

    With `draw=False` it draws nothing, for a game with models of its own. Leave it at the origin.

    A map's z runs south, but ursina's runs away from the camera. With `flip_z` the first row is the
    furthest, so the map is not mirrored. `to_world` and `to_tiles` then convert places.
    """

    def __init__(
        self,
        level: Level,
        *,
        tick_rate: int = 60,
        draw: bool = True,
        flip_z: bool = False,
        **entity: Any,
    ) -> None:
        simulation = Simulation(level, tick_rate)
        if not level.is_height_map:
            raise InvalidValueError("a LevelEntity needs a height map. See Level.from_heights.")
        flip_z = values.flag("flip_z", flip_z)
        super().__init__(**entity)
        self.simulation = simulation
        self._z_sign, self._z_origin = (-1, level.size[1]) if flip_z else (1, 0)
        self._characters: list[CharacterEntity] = []
        self._tapped: set[str] = set()
        self._draws = values.flag("draw", draw)
        self._drawn_revision = -1
        self._columns: _mesh.Columns = {}
        self._shapes: dict[int, tuple[Shape, ursina.Entity]] = {}
        self._redraw()

    def to_world(self, point: Point) -> ursina.Vec3:
        """A place in the level, such as `event.position`, as a place in ursina."""
        return ursina.Vec3(*self.to_tiles(point))  # A flip undoes itself.

    def to_tiles(self, point: Point) -> tuple[float, float, float]:
        """A place in ursina, as a place in the level."""
        x, y, z = values.in_space(checked_position("point", point, self.simulation.level))
        return x, y, self._z_origin + self._z_sign * z

    def input(self, key: str) -> None:
        """Ursina calls it with each key, so that a tap shorter than a frame counts."""
        self._tapped.add(key)

    def update(self) -> None:
        """Ursina calls it on each frame, to steer the characters, advance and redraw."""
        for gone in [each for each in self._characters if each.is_empty()]:
            self.simulation.remove(gone.character)
            self._characters.remove(gone)
        for each in self._characters:
            each._steer()
        self._tapped.clear()
        self.simulation.advance(ursina.time.dt)
        for each in self._characters:
            each._show()
        self._redraw()

    def _redraw(self) -> None:
        if not self._draws:
            return
        world = self.simulation.world
        if world.revision != self._drawn_revision:
            self._drawn_revision = world.revision
            columns = _mesh.columns_of(world, *self.simulation.level.size)
            if self._z_sign < 0:
                columns = {(x, self._z_origin - 1 - z): top for (x, z), top in columns.items()}
            if columns != self._columns:
                self._columns, self.model = columns, _mesh.columns_mesh(columns)
            self._rebuild_shapes()
        for number, (_, entity) in self._shapes.items():
            entity.position = self.to_world(world.draw_position_of(number))

    def _rebuild_shapes(self) -> None:
        shapes = self.simulation.world.shapes
        for number, (shape, entity) in list(self._shapes.items()):
            if shapes.get(number) is not shape:
                ursina.destroy(entity)
                del self._shapes[number]
        for number, shape in shapes.items():
            if number not in self._shapes and shape.role != "zone":
                model = _mesh.shape_mesh(shape, self._z_sign < 0)
                self._shapes[number] = shape, ursina.Entity(parent=self, model=model)


class CharacterEntity(ursina.Entity):  # type: ignore[misc]
    """A character in a `LevelEntity`. Its position is its feet, and setting that teleports it.

    It `turns` to face the way that it steers. Other keywords are `Entity`'s, and without a `model`
    it is a box of the body's size.
    """

    def __init__(
        self,
        level: LevelEntity,
        feel: Feel | None = None,
        *,
        position: Point | None = None,
        moves: Iterable[Move] = (),
        turns: bool = True,
        **entity: Any,
    ) -> None:
        values.instance("level", level, LevelEntity, "Write LevelEntity(level).")
        turns = values.flag("turns", turns)
        at = None if position is None else level.to_tiles(position)
        character = level.simulation.spawn(feel, at, moves=moves)
        if "model" not in entity:
            width, height = character.size
            entity = {"model": "cube", "origin_y": -0.5, "scale": (width, height, width), **entity}
        super().__init__(position=level.to_world(character.position), **entity)
        self.character = character
        self._level = level
        self._shown = tuple(self.world_position)
        self._turns = turns
        level._characters.append(self)
        if tuple(self.position) != tuple(level.to_world(character.position)):  # Given x, y or z.
            character.spawn_point = level.to_tiles(self.world_position)
            self.respawn()

    @property
    def velocity(self) -> ursina.Vec3:
        """In units a second. This is a copy: assign a whole vector to change it."""
        character = self.character
        return ursina.Vec3(character.vx, character.vy, character.vz * self._level._z_sign)

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        character = self.character
        vx, vy, vz = values.in_space(values.point("velocity", velocity))
        character.vx, character.vz = vx, vz * self._level._z_sign
        if not math.isclose(vy, character.vy, rel_tol=1e-6):  # Setting it would end a jump.
            character.vy = vy

    @property
    def grounded(self) -> bool:
        """Whether it is standing on something."""
        return self.character.grounded

    @property
    def events(self) -> list[Event]:
        """What happened to it on this frame."""
        return self.character.events

    def controls(self) -> dict[str, Any]:
        """The keyboard and gamepad, relative to the camera. Override it for other keys, or an AI.

        The result goes to `Character.control`. Its `z` is ursina's, in a flipped level too.
        """
        held = {
            name: any(ursina.held_keys[key] or key in self._level._tapped for key in keys)
            for name, keys in _KEYS.items()
        }
        stick = ursina.held_keys["gamepad left stick x"], ursina.held_keys["gamepad left stick y"]
        side, ahead = stick if math.hypot(*stick) > _DEAD_ZONE else (0, 0)
        side += held["right"] - held["left"]
        ahead += held["forward"] - held["back"]
        # The camera's right stays level even when it looks straight down.
        right = ursina.camera.right
        turn = math.atan2(right.z, right.x)
        length = max(1.0, math.hypot(side, ahead))
        x = (side * math.cos(turn) - ahead * math.sin(turn)) / length
        z = (side * math.sin(turn) + ahead * math.cos(turn)) / length
        return {"x": x, "z": z, **{name: held[name] for name in _BUTTONS}}

    def respawn(self) -> None:
        """Start again, at rest, from the character's `spawn_point`."""
        self.character.respawn()
        self._show()

    def _steer(self) -> None:
        if tuple(self.world_position) != self._shown:
            self.character.teleport(self._level.to_tiles(self.world_position))
        controls = self.controls() if self.enabled and not self.ignore else {}
        x, z = controls.get("x", 0), controls.get("z", 0)
        self.character.control(**{**controls, "z": z * self._level._z_sign})
        if self._turns and (x or z):
            self.world_rotation_y = math.degrees(math.atan2(x, z))

    def _show(self) -> None:
        self.world_position = self._level.to_world(self.character.draw_position)
        self._shown = tuple(self.world_position)
