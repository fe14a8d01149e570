"""What there is to stand on, climb, bounce on or touch."""
