# ruff: noqa: N999 (PyInstaller finds a hook by this name)
"""The imports that PyInstaller cannot see: from compiled modules, and of zstd by its name."""

from importlib.util import find_spec

from PyInstaller.utils.hooks import collect_submodules  # type: ignore

_LAYERS = (
    "_base",
    "_world",
    "_collision",
    "_motion",
    "_simulation",
    "_formats",
    "_search",
    "check",
)

hiddenimports = [name for layer in _LAYERS for name in collect_submodules(f"surefoot.{layer}")]
hiddenimports += [name for name in ("surefoot._native__mypyc", "zstandard") if find_spec(name)]
if find_spec("compression"):
    hiddenimports.append("compression.zstd")
