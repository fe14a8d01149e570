"""What a level is: its tiles, heights, shapes and objects."""

from surefoot._base.moved_classes import moved_from

moved_from("_world.world", Hit="_collision.hit:Hit", World="_simulation.world:World")
