"""Writing a world as files: the logic of the built-in export stages."""
