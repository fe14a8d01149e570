"""Find the one thing that stops the way to the goal, and put it in words."""
