"""What a level is: its tiles, heights, shapes and objects."""
