"""Characters that find their own way: enemies that chase, and companions that follow."""

from surefoot.nav._nav_graph import NavGraph, NavLink, NavPath
from surefoot.nav._navigator import Navigator

__all__ = ["NavGraph", "NavLink", "NavPath", "Navigator"]
