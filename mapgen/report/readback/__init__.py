"""Reading a map's written files, to compare them with its world."""
