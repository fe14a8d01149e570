"""Show what the simulation sees: collision, the trail, the coming arc and auto-jump's senses."""

import math
from collections.abc import Iterator, Sequence

from surefoot import Polyline, Shape
from surefoot._playground.jump_feedback import footing_feedback
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.pen import Pen, Point, corners_of
from surefoot._playground.view.renderer import Renderer
from surefoot._playground.view.text import captions, words
from surefoot._world.outlines import side_outline, slope_outline
from surefoot.engines._role_colours import ROLE_COLOURS

# Lighter than the art that they are drawn over.
_ROLES = {role: colours.lighter(colour) for role, colour in ROLE_COLOURS.items()}
_ROLES["solid"] = colours.WHITE
_TRAIL_TICKS = 150
_MOST_NAMES = 40
_LINE = 0.045


def draw_overlay(pen: Pen, renderer: Renderer, px: UiScale) -> None:
    _draw_collision(pen, renderer)
    _draw_paths(pen, renderer)
    _draw_senses(pen, renderer)
    _draw_captions(pen, renderer, px)


def draw_box(
    pen: Pen, renderer: Renderer, bounds: Sequence[float], colour: Colour, width: float = _LINE
) -> None:
    """The edges of a box that face the camera."""
    x0, y0, z0, x1, y1, z1 = bounds
    faces = [[(x, y, z1) for x, y in corners_of((x0, y0, x1, y1))]]
    if renderer.game.level.is_height_map:
        faces.append([(x, y1, z) for x, z in corners_of((x0, z0, x1, z1))])
    for face in faces:
        pen.line([renderer.camera.project(*corner) for corner in (*face, face[0])], colour, width)


def _draw_collision(pen: Pen, renderer: Renderer) -> None:
    game = renderer.game
    if not game.level.is_height_map:
        for role, edge in _tile_edges(pen, renderer):
            pen.line(edge, _ROLES[role], _LINE)
    for key, shape in renderer.view.draw_index.shapes(pen.area, game.sim.world):
        _draw_shape(pen, renderer, shape, renderer.view.drawn_corner(key, pen.scale))
    (x, y, z), (width, height) = renderer.view.drawn_feet(pen.scale), game.player.size
    body = x - width / 2, y, z - width / 2, x + width / 2, y + height, z + width / 2
    draw_box(pen, renderer, body, colours.GREEN if game.player.grounded else colours.GOLD)


def _tile_edges(pen: Pen, renderer: Renderer) -> Iterator[tuple[str, list[Point]]]:
    level = renderer.game.level
    left, low, right, high = map(math.floor, pen.area)
    cells = {
        (x, y): roles
        for y in range(max(0, low - 1), min(level.size[1], high + 2))
        for x in range(max(0, left - 1), min(level.size[0], right + 2))
        if (roles := level.roles_at(x, y))
    }
    for (x, y), roles in cells.items():
        corners = corners_of((x, y, x + 1, y + 1))
        for role in sorted(roles):
            if role == "one_way":
                yield role, corners[2:]
            elif role in ("slope_up", "slope_down"):
                yield "solid", [*slope_outline(x, y, role)[:2]]
            else:
                for side, beyond in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))):
                    if role not in cells.get(beyond, ()):
                        yield role, [corners[side], corners[(side + 1) % 4]]


def _draw_shape(pen: Pen, renderer: Renderer, shape: Shape, corner: Vector) -> None:
    moved = [now - made for now, made in zip(corner, shape.bounds, strict=False)]
    if renderer.game.level.is_height_map:
        bounds = [edge + shift for edge, shift in zip(shape.bounds, moved * 2, strict=True)]
        draw_box(pen, renderer, bounds, _ROLES[shape.role])
        return
    points = [(x + moved[0], y + moved[1]) for x, y in side_outline(shape)]
    pen.line(
        points if isinstance(shape, Polyline) else [*points, points[0]], _ROLES[shape.role], _LINE
    )


def _draw_paths(pen: Pen, renderer: Renderer) -> None:
    """One dot a tick, so that spacing shows speed."""
    game, project = renderer.game, renderer.camera.project
    for record in game.recent(_TRAIL_TICKS):
        place = project(*record.position)
        pen.dot(place, 0.045, colours.GREEN if record.has_footing else colours.WHITE)
        if record.pressed:
            pen.dot(place, 0.1, colours.PINK, 0.03)
    arc = [project(*position) for position in game.forecast()]
    for place in arc[::2]:
        pen.dot(place, 0.055, colours.GOLD, 0.02)
    pen.oval(arc[-1], 0.22, 0.08, colours.GOLD, 0.03)


def _draw_senses(pen: Pen, renderer: Renderer) -> None:
    """A ray at step height, which a ledge blocks; and one at jump height, which must be clear."""
    game, project = renderer.game, renderer.camera.project
    player, (x, y, z) = game.player, game.feet
    feel = player.feel
    if feel.auto_jump_ledges and player.grounded:
        dx, dz = player.heading if game.level.is_height_map else (player.facing, 0)
        reach = feel.width / 2 + feel.auto_jump_reach
        for height, if_hit in ((feel.step_height, colours.GREEN), (feel.jump_height, colours.RED)):
            origin = x, y + height + 0.01, z
            hit = game.sim.world.raycast(origin, (dx, 0, dz), reach)
            end = project(*(hit.point if hit else (x + dx * reach, origin[1], z + dz * reach)))
            pen.inked_line([project(*origin), end], if_hit if hit else colours.WHITE, 0.05, 0.02)
            pen.dot(end, 0.09 if hit else 0.05, if_hit if hit else colours.WHITE, 0.02)


def _draw_captions(pen: Pen, renderer: Renderer, px: UiScale) -> None:
    """Why the character holds back, and the names of objects."""
    game, texts = renderer.game, []
    if why := footing_feedback(game.recent(_TRAIL_TICKS), game.player.auto_jump_declined):
        texts.append((words(why, px(15), width=pen.surface.width - px(24)), game.feet))
    for _, thing in renderer.view.draw_index.objects.within(pen.area)[:_MOST_NAMES]:
        if (name := thing.name or thing.kind) not in ("", "gem", "sign"):
            texts.append((words(name[:24], px(12)), (thing.x, thing.y, thing.z)))
    project = renderer.camera.project
    captions(pen.surface, ((text, pen.pixel(project(*at))) for text, at in texts), px)
