"""Edits of a finished world. Each gives a new, valid world, or is refused with the reason."""
