"""Find small changes that mend a level, and prove each with the checker."""
