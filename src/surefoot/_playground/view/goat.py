"""The character: a goat in a scarf, drawn to fit any body."""

import math
from typing import NamedTuple

from surefoot._playground.view import colours
from surefoot._playground.view.colours import INK, Colour
from surefoot._playground.view.pen import AnchoredSprite, Pen, sprite

_WOOL, _WOOL_SHADED = colours.CREAM, (226, 214, 208)
_HORN, _HOOF, _BLUSH = (226, 172, 98), (104, 78, 84), (255, 186, 180)
_LINE = 0.05


class Stance(NamedTuple):
    """Angles are in radians from hanging straight down, and forwards is positive."""

    legs: tuple[float, float] = (0.0, 0.0)
    arms: tuple[float, float] = (-0.35, 0.35)
    lean: float = 0.0
    bob: float = 0.0
    ears: float = 0.0
    scarf: float = -0.5
    flutter: float = 0.0
    eyes_shut: bool = False
    mouth_open: bool = False


class Look(NamedTuple):
    """`turn` is 1 in profile and 0 face on."""

    turn: float = 1.0
    from_behind: bool = False
    scarf: Colour = colours.RED


def stance_for(pose: str, stride: float, seconds: float) -> Stance:
    """`stride` is an angle that turns as the character covers ground."""
    swing, wind = math.sin(stride), seconds * 22
    match pose:
        case "run":
            limbs = (-0.95 * swing, 0.95 * swing), (swing, -swing)
            return Stance(*limbs, 0.1, 0.06 * abs(swing), 0.3 * math.cos(2 * stride), -1.45, wind)
        case "rise":
            return Stance((-0.6, 0.9), (-0.8, 2.3), 0.04, 0, -0.7, -0.6, wind)
        case "fall":
            flail = 0.25 * math.sin(wind)
            arms = -2.1 + flail, 2.1 + flail
            return Stance((-0.35, 0.45), arms, -0.03, 0, 0.8, -2.4, wind, mouth_open=True)
        case "dash":
            return Stance((-1.3, -1.0), (-1.5, -1.3), 0.3, 0, 0.2, -1.6, 2 * wind, eyes_shut=True)
        case "climb":
            return Stance((-0.3 - swing / 3, 0.3 - swing / 3), (swing / 2 - 1.7, swing / 2 + 1.7))
        case "wall_slide":
            return Stance((0.6, 1.1), (1.7, 2.3), -0.06, 0, 0.7, -2.5, wind)
        case "hang":
            sway = 0.12 * math.sin(seconds * 4)
            return Stance((sway - 0.1, sway + 0.35), (2.1, 2.5), 0.06, 0, -0.4, -0.3)
        case "pull_up":
            return Stance((-0.4, 1.3), (0.9, 1.2), 0.22, 0, -0.5, -0.8, eyes_shut=True)
        case "swim":
            paddle, drift = math.sin(seconds * 11), seconds * 7
            limbs = (-0.9 + paddle / 2, -0.6 - paddle / 2), (1.2 - paddle * 0.7, 1.4 + paddle * 0.7)
            return Stance(*limbs, 0.24, 0, 0.4, -1.7, drift)
        case "float":
            tread, drift = math.sin(seconds * 4), seconds * 4
            limbs = (-0.3 + tread / 3, 0.3 - tread / 3), (-1.4 + tread / 4, 1.4 - tread / 4)
            return Stance(*limbs, 0, 0.03 * tread, 0.2, -1.5, drift)
        case "crouch":
            return Stance((-0.8 + swing / 3, 0.8 - swing / 3), (-0.9, 0.9), 0.08, 0, -0.6, -1.2)
    breath = math.sin(seconds * 3)
    return Stance(bob=0.015 * breath, ears=0.08 * breath - 0.2, eyes_shut=seconds % 3.2 > 3.08)


def goat(size: tuple[float, float], scale: float, stance: Stance, look: Look) -> AnchoredSprite:
    """Facing right, in a body of `size` tiles."""
    # It is drawn one unit wide, and stretched only where the body is too flat for that.
    unit = min(size[0] / 0.75, size[1] / 0.95)
    height = min(size[1] / unit, 4.0)
    area = -1.15, -0.12, 1.15, height + 0.42
    return sprite(area, scale * unit, lambda pen: _paint(pen, height, stance, look))


def _paint(pen: Pen, height: float, stance: Stance, look: Look) -> None:
    leg = min(0.3, height * 0.2)
    hips, neck = leg + stance.bob, height - 0.62 + stance.bob
    lean = stance.lean * look.turn
    shoulder = max(hips + 0.05, neck - 0.16)
    _scarf_tail(pen, (lean - 0.2, neck), stance, look.scarf)
    _limb(pen, (lean - 0.2, shoulder), stance.arms[0], 0.27, _WOOL_SHADED)
    pen.dot((-0.32 * look.turn, hips + 0.14), 0.09, _WOOL, _LINE)
    for x, angle, colour in zip((-0.13, 0.13), stance.legs, (_WOOL_SHADED, _WOOL), strict=True):
        _limb(pen, (x, hips + 0.08), angle, leg - 0.02, colour)
    belly = (lean / 2, (hips + neck) / 2 + 0.04)
    pen.oval(belly, 0.29, max(0.14, (neck - hips) / 2 + 0.1), _WOOL, _LINE)
    _limb(pen, (lean + 0.2, shoulder), stance.arms[1], 0.27, _WOOL)
    pen.inked_line([(lean - 0.22, neck), (lean + 0.22, neck)], look.scarf, 0.17, _LINE)
    _head(pen, lean * 1.5, neck + 0.32, stance, look)


def _limb(pen: Pen, root: tuple[float, float], angle: float, length: float, fur: Colour) -> None:
    end = root[0] + length * math.sin(angle), root[1] - length * math.cos(angle)
    pen.inked_line([root, end], fur, 0.13, _LINE)
    pen.dot(end, 0.075, _HOOF)


def _scarf_tail(pen: Pen, knot: tuple[float, float], stance: Stance, colour: Colour) -> None:
    points = [knot]
    for link in range(4):
        angle = stance.scarf + (
            0.45 * math.sin(stance.flutter - link * 1.4) if stance.flutter else 0
        )
        x, y = points[-1]
        points.append((x + 0.14 * math.sin(angle), max(0.05, y - 0.14 * math.cos(angle))))
    pen.inked_line(points, colour, 0.12, _LINE)


def _head(pen: Pen, x: float, y: float, stance: Stance, look: Look) -> None:
    for side in (-1, 1):
        root, sweep = x + side * 0.15, side * (1 - look.turn) - look.turn
        horn = [(0.09, 0.2), (0.06, 0.42), (-0.07, 0.56), (-0.22, 0.58), (-0.1, 0.42), (-0.09, 0.2)]
        way = -1 if sweep > 0 else 1
        pen.inked_polygon([(root + way * a, y + b) for a, b in horn], _HORN, _LINE)
        length = 0.26 - 0.08 * side * look.turn
        base = x + side * 0.3, y + 0.1
        tip = base[0] + side * length * math.cos(stance.ears), base[1] + length * stance.ears
        pen.inked_line([base, tip], _WOOL, 0.15, _LINE)
        if not look.from_behind:
            pen.line([base, tip], _BLUSH, 0.06)
    pen.oval((x, y), 0.37, 0.3, _WOOL, _LINE)
    if not look.from_behind:
        _face(pen, x + 0.13 * look.turn, y, stance, look.turn)


def _face(pen: Pen, x: float, y: float, stance: Stance, turn: float) -> None:
    snout = x + 0.01 * turn
    beard = [(snout - 0.08, y - 0.27), (snout - 0.02, y - 0.45), (snout + 0.08, y - 0.27)]
    pen.inked_polygon(beard, _WOOL, _LINE * 0.7)
    pen.oval((snout, y - 0.14), 0.15, 0.11, (255, 228, 214))
    pen.oval((snout + 0.02 * turn, y - 0.1), 0.05, 0.035, _HOOF)
    if stance.mouth_open:
        pen.oval((snout, y - 0.2), 0.04, 0.045, INK)
    for eye in (x - 0.15 + 0.02 * turn, x + 0.15 - 0.03 * turn):
        if stance.eyes_shut:
            pen.line([(eye - 0.05, y + 0.03), (eye + 0.05, y + 0.03)], INK, 0.04)
        else:
            pen.oval((eye, y + 0.04), 0.05, 0.08, INK)
            pen.dot((eye + 0.012, y + 0.075), 0.02, colours.WHITE)
    pen.oval((x - 0.27, y - 0.09), 0.06, 0.04, _BLUSH)
