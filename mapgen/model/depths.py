"""What the lower planes are called."""

_LOWER_PLANES = ("Caverns", "Deeps", "Underdeeps", "Roots", "Hollows", "Pits", "Abyss")


def lower_plane_name(index: int) -> str:
    """By its place in `World.planes`."""
    return _LOWER_PLANES[max(index - 1, 0)]
