"""Build a height map from what an editor shows from above."""
