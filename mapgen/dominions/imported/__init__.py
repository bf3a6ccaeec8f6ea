"""Someone else's map files: read as a world, and patched where that world has changed."""
