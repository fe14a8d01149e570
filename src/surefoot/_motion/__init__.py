"""How a character moves: settings, state and input in; velocity and events out."""

from surefoot._base.moved_classes import moved_from

moved_from("_motion.grace", Grace="_motion.jump_timers:JumpTimers")
