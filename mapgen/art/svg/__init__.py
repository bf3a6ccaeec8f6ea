"""The vector painter."""
