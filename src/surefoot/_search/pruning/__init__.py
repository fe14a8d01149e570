"""What lets the search skip moves: they cannot reach a target, or have been tried."""
