"""The starts that a sketch marks with red dots."""

import numpy as np

from mapgen.errors import InputError
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.spec import LandSpec
from mapgen.model.torus import Points

_LEAST_ISLAND = 0.3  # of a player's land, which has to fit on the landmass of a marked start
_ROOM = 0.4  # pitches of land round a marked start


def marked_starts(spec: LandSpec, regions: Regions) -> Points:
    """Each as near to its dot as leaves room for a capital.

    A dot that can be no start is refused, unless the others are enough for all the players.
    """
    grid, complaints = regions.grid, []
    places: list[Points] = []
    for dot in spec.sketch.marks if spec.sketch and spec.land_players else []:
        away = grid.distance(grid.places, dot * grid.size)
        room = np.minimum(regions.depth * regions.land, grid.from_the_frame(grid.open_axes))
        place = grid.places.reshape(-1, 2)[(away + 3 * np.maximum(_ROOM - room, 0)).argmin()]
        (region,) = regions.at(place)
        named = f"the red dot {dot[0]:.0%} from the left and {dot[1]:.0%} from the top"
        if away[regions.land].min() >= _ROOM or region >= regions.masses:
            complaints.append(
                f"{named} lies at sea, and dots mark starts on land. Move or erase it"
            )
        elif regions.areas[region] < _LEAST_ISLAND * spec.land_each:
            complaints.append(f"{named} lies on too small an island for a player. Move or erase it")
        elif any(grid.distance(place, other) <= 1 for other in places):
            complaints.append(f"{named} lies in one province with another. Erase one of them")
        else:
            places.append(place)
    if complaints and len(places) < spec.land_players:
        raise InputError(complaints[0])
    return np.array(places).reshape(-1, 2)
