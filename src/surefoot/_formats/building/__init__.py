"""Build a level from an editor's layers and their roles."""
