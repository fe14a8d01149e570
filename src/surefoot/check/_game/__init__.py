"""Check a level whose rules change where a character can get to."""
