"""A rough model of a level, in whole cells, that guesses where edits would join two places."""
