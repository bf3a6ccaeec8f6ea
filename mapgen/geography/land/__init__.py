"""Land first: its outline, its heights, and then the provinces that are cut from it."""
