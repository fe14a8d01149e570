"""Surefoot's own files, in TOML: levels, feels and a project's settings."""
