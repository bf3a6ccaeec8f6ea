"""The one search that makes a map fair: by its starts, its shape, its thrones and its economy."""
