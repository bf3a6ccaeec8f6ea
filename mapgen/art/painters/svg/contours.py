"""A field's contours, as rings to fill."""

from typing import cast

import numpy as np
from contourpy import contour_generator

from mapgen.geometry.fields import Field
from mapgen.model.torus import Points

_FEWEST_POINTS = 7  # smaller rings are specks


def contours(field: Field, level: float) -> list[Points]:
    """Closed rings round all that lies above `level`, as (column, row). Fill them even-odd."""
    # A low margin closes the contours that reach the edge.
    excess = np.pad(field - level, 1, constant_values=-1)
    lines = cast(list[Points], contour_generator(z=excess, line_type="Separate").lines(0))
    # Each line ends with its first point again.
    return [line[:-1] - 1 for line in lines if len(line) > _FEWEST_POINTS]
