"""The fairest starts and throne sites on a graph that may not change."""
