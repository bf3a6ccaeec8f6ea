"""Hand edits on a finished world. Each gives a new, sound world, or is refused with the reason."""
