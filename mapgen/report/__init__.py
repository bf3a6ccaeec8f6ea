"""Reports on a map: the one written with each build, and the one for anyone's map."""
