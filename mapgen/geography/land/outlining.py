"""Where the land lies: from a shape or a sketch, and with water for those who start in it."""

import numpy as np
from PIL import Image

from mapgen.errors import InputError
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.harbours import Harbours
from mapgen.geography.land.necks import joined
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.shapes import outline_of
from mapgen.geography.land.sheet import Mask, Sheet
from mapgen.model.stage import Random

# In provinces. What is smaller is flooded or filled.
_LEAST_JOINED_ISLAND, _LEAST_ISLAND, _LEAST_LAKE = 3, 0.7, 1.1
_LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE = 0.35, 0.5
_FINEST_DRAWN = 0.11  # a blur, in pitches, that wipes out lines such as rivers and lettering


def outlined(brief: Brief, sheet: Sheet, masses: int, rng: Random) -> Regions | None:
    """None if the shape came out without room for its sea nations."""
    if brief.sketch:
        land, least = _traced(brief.sketch.land, sheet), (_LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE)
    else:
        land, least = _generated(brief, sheet, masses, rng), (_LEAST_ISLAND, _LEAST_LAKE)
    if brief.joined:
        land = joined(sheet, land, rng)
    harbours = Harbours(sheet, _tidied(sheet, land, *least), not brief.sketch, rng)
    has_room = all(harbours.moor(fleet, brief.sea_each) for fleet in brief.fleets)
    has_room = has_room and all(harbours.raise_island(player) for player in brief.islanders)
    if not has_room and brief.sketch:
        raise InputError(
            "the sketch has too little open water for the nations that start at sea. Each needs a "
            "sea three provinces wide; with 'sea_nations: together' they can share a large one"
        )
    if not has_room:
        return None
    return Regions(sheet, _tidied(sheet, harbours.land, *least), harbours.berths)


def _generated(brief: Brief, sheet: Sheet, masses: int, rng: Random) -> Mask:
    must_be_equal = bool(brief.settlers) and not brief.joined
    land, plates = outline_of(
        brief.shape, sheet, brief.sea / brief.area, masses, must_be_equal, rng
    )
    if brief.joined:
        return sheet.without_specks(land, _LEAST_JOINED_ISLAND)
    if must_be_equal:
        largest = [sheet.pieces(land & (plates == plate))[0] == 0 for plate in range(masses)]
        return np.asarray(np.any(largest, axis=0))
    return land


def _traced(drawn: Mask, sheet: Sheet) -> Mask:
    covered = Image.fromarray(drawn.astype(np.float32)).resize(
        sheet.cells.size, Image.Resampling.BILINEAR
    )
    return sheet.blurred(np.asarray(covered), _FINEST_DRAWN) > 0.5


def _tidied(sheet: Sheet, land: Mask, least_island: float, least_lake: float) -> Mask:
    return ~sheet.without_specks(~sheet.without_specks(land, least_island), least_lake)
