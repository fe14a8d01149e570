"""Keep old pickles opening. A pickle names each class by the module that it was in when saved."""

import sys
from importlib import import_module
from types import ModuleType


def moved_from(old_module: str, **homes: str) -> None:
    """Stand in for a module that is gone. `homes` gives each class's "module:Name" of today.

    Call it in the old module's package, which unpickling imports first. Modules are named from
    below `surefoot`, and are imported only when a pickle asks.
    """

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module 'surefoot.{old_module}' has no attribute {name!r}")
        module, _, new_name = homes[name].partition(":")
        return getattr(import_module(f"surefoot.{module}"), new_name)

    stand_in = sys.modules[f"surefoot.{old_module}"] = ModuleType(f"surefoot.{old_module}")
    vars(stand_in)["__getattr__"] = find
