"""Read levels that are plain grids: CSV files and text drawings."""
