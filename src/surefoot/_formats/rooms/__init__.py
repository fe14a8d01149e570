"""Join the levels of an LDtk project, or the maps of a Tiled world, into one level."""
