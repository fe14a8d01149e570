"""Boxes against geometry: casts, sliding and depenetration. Nothing of jumping."""
