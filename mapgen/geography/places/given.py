"""The names that a preset gives to places."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from mapgen.geography.names.invented import TongueName
from mapgen.model.options import Options, as_text
from mapgen.model.places import LONGEST_NAME, Place, Region
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Share = Annotated[float, Field(ge=0, le=1)]


class GivenName(Options):
    name: Annotated[str, BeforeValidator(as_text), Field(min_length=1, max_length=LONGEST_NAME)]
    """In any script."""
    at: tuple[Share, Share] | None = None
    """Where the place is, as shares of the map's width and height from its top left corner."""
    tongue: TongueName | None = None
    """For a country: the style of the names that are invented in it."""

    def pixel(self, plane: Plane) -> Points:
        assert self.at
        return np.minimum(np.multiply(self.at, plane.torus.size), np.subtract(plane.torus.size, 1))

    def give_to(self, place: Place) -> None:
        place.name, place.pinned = self.name, True
        if self.tongue and isinstance(place, Region):
            place.tongue = str(self.tongue)


def _entry(value: Any) -> Any:
    return {"name": value} if isinstance(value, str | int) else value


GivenNames = Annotated[
    list[Annotated[GivenName, BeforeValidator(_entry, json_schema_input_type=GivenName | str)]],
    Field(max_length=2000),
]


def give_in_order(names: list[GivenName], places: list[Place]) -> list[GivenName]:
    """Each name without `at` that no place has goes to the next place that nobody has named.

    Returns the names that were left over.
    """
    used = {place.name for place in places if place.pinned}
    waiting = [each for each in names if not each.at and each.name not in used]
    free = [place for place in places if not place.pinned]
    for given, place in zip(waiting, free, strict=False):
        given.give_to(place)
    return waiting[len(free) :]
