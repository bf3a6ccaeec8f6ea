"""`mapgen studio`: a local server and its two pages. It holds no map logic."""
