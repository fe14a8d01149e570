"""Adapters for pygame, arcade, pymunk and ursina. Each imports its engine only when it is used."""

from surefoot._base.moved_classes import moved_from

moved_from("engines._pygame_body", Body="engines.pygame._body:Body")
moved_from("engines._pygame_controls", Controls="engines.pygame._controls:Controls")
moved_from("engines._pygame_pixels", Pixels="engines.pygame._pixels:Pixels")
moved_from("engines._pygame_platformer", Platformer="engines.pygame._platformer:Platformer")
moved_from(
    "engines._pygame_scenery",
    Scenery="engines.pygame._rect_tracker:RectTracker",
    Source="engines.pygame._rect_tracker:RectSource",
    _Entry="engines.pygame._rect_tracker:_TrackedRect",
)
moved_from(
    "engines._arcade_grace",
    HeldJump="engines.arcade._jump_buffer:HeldJump",
    Promise="engines.arcade._jump_buffer:EarlyPress",
    Questions="engines.arcade._jump_buffer:PressDetector",
)
moved_from(
    "engines._arcade_mover",
    Mover="engines.arcade._mover:Mover",
    # Release 1 pickled this move inside a Mover. It is discarded, so any class will do.
    _Displace="_motion.move:Move",
)
moved_from("engines._arcade_sprites", Bounds="engines.arcade._sprites:Bounds")
