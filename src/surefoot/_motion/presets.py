"""Ready-made feels, as their differences from the default."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    # Quick and exact, with a dash and wall jumps, at the scale of Celeste.
    "precise": {
        "height": 1.375,
        "corner_correction": 0.5,
        "run_speed": 11.25,
        "acceleration": 125,
        "braking": 125,
        "air_acceleration": 81.25,
        "air_braking": 81.25,
        "jump_height": 3.3,
        "time_to_apex": 0.32,
        "min_jump_height": 0.9,
        "apex_gravity": 0.5,
        "fall_gravity": 1.2,
        "max_fall_speed": 20,
        "fast_fall": 1.5,
        "dash_charges": 1,
        "dash_speed": 30,
        "dash_directions": 8,
        "wall_slide_speed": 4,
        "wall_jump": True,
        "wall_jump_speed": 14,
        "crouch_height": 0.75,
    },
    # Weighty: it takes a run-up, skids to a stop, jumps high and comes down hard.
    "classic": {
        "height": 0.875,
        "corner_correction": 0.25,
        "run_speed": 10,
        "acceleration": 22,
        "braking": 30,
        "air_acceleration": 20,
        "air_braking": 4,
        "jump_height": 4.4,
        "time_to_apex": 0.42,
        "min_jump_height": 1.3,
        "fall_gravity": 1.7,
        "max_fall_speed": 18,
    },
    # Slow arcs and a double jump, with time to change your mind.
    "floaty": {
        "corner_correction": 0.35,
        "run_speed": 7,
        "acceleration": 40,
        "braking": 45,
        "air_acceleration": 35,
        "air_braking": 15,
        "jump_height": 3.2,
        "time_to_apex": 0.55,
        "min_jump_height": 1.1,
        "air_jumps": 1,
        "air_jump_scale": 0.8,
        "jump_buffer": 0.15,
        "coyote_time": 0.15,
        "apex_gravity": 0.6,
        "max_fall_speed": 9,
        "fast_fall": 2,
    },
    # A top-down hero: clears one tile but not two, and can dash.
    "height_map": {
        "height": 1.25,
        "jump_height": 1.38,
        "time_to_apex": 0.27,
        "min_jump_height": 0.6,
        "takeoff_steering": 0.5,
        "air_acceleration": 70,
        "air_braking": 60,
        "max_fall_speed": 25,
        "dash_charges": 1,
        "dash_speed": 16,
    },
}
# That hero with no need of a jump button, and no way to walk into a pit.
PRESETS["top_down"] = PRESETS["height_map"] | {
    "auto_jump_ledges": True,
    "auto_jump_edges": True,
    "auto_jump_aims": True,
    "stop_at_edges": True,
    "corner_slide": 0.3,
}
