"""The grid finder's one error."""


class GridError(ValueError):
    """An image, a point or a request cannot be used. The message is one line."""
