"""What is wrong with a map, found from its files alone."""
