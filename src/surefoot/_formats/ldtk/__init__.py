"""Read LDtk projects."""
