"""Keep old pickles opening. A pickle names each class by the module that it was in when saved."""

import sys
from types import ModuleType

# For each module that is gone, where its classes are now.
MOVED = {
    "_motion.grace": {"Grace": "_motion.jump_timers:JumpTimers"},
    "_world.world": {"Hit": "_simulation.world:Hit", "World": "_simulation.world:World"},
}


class _OldModule(ModuleType):
    """Imports nothing until a pickle asks it for a class."""

    def __getattr__(self, name: str) -> object:
        from importlib import import_module

        home = MOVED[self.__name__.removeprefix("surefoot.")].get(name)
        if home is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, _, new_name = home.partition(":")
        return getattr(import_module(f"surefoot.{module}"), new_name)


def register_old_modules() -> None:
    for name in MOVED:
        sys.modules[f"surefoot.{name}"] = _OldModule(f"surefoot.{name}")
