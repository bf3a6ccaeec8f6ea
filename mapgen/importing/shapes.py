"""The shapes and centres of a plane's provinces, from as much as its files say."""

import numpy as np

from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.limits import check_image_size
from mapgen.dominions.ownership import Ownership
from mapgen.errors import InputError
from mapgen.importing.centres import Candidates, known_centres
from mapgen.importing.diagram import diagram, nearest_owners
from mapgen.model.imported.origin import NOBODY, Raster
from mapgen.model.invariants import MAX_SIDE

Centres = dict[int, tuple[int, int]]
"""By province number, with y up."""
_LEAST_AREA = 16  # pixels for a province


def shapes_of(plane: GamePlane) -> tuple[Raster, list[tuple[int, int]]]:
    """In the model's terms: by province id, with y down."""
    owners = plane.ownership
    if size := (owners and (owners.width, owners.height)) or plane.size:
        _check_size(plane, *size)
    if owners:
        centres = centres_within(plane, owners) or _deepest(plane, owners)
    else:
        size, centres = _centres_alone(plane)
        owners = nearest_owners(size, list(centres.values()), plane.file.wraps)
    raster = _raster(owners, plane.count, guessed=not plane.ownership)
    return raster, [(x, owners.height - 1 - y) for _, (x, y) in sorted(centres.items())]


def centres_within(plane: GamePlane, owners: Ownership) -> Centres | None:
    """Centres that give the provinces their numbers: the pictures' own, as far as those do."""
    known = known_centres(plane)
    found = Candidates(owners, plane.count, known).in_scan_order()
    return found or (Candidates(owners, plane.count, {}).in_scan_order() if known else None)


def _check_size(plane: GamePlane, width: int, height: int) -> None:
    name = plane.file.name
    check_image_size(width, height, name)
    if max(width, height) > MAX_SIDE:
        raise InputError(f"{name} is {width}x{height} pixels; the limit is {MAX_SIDE} a side")
    if width * height < _LEAST_AREA * plane.count or min(width, height) < _LEAST_AREA:
        raise InputError(f"{name} is {width}x{height} pixels: no room for {plane.count} provinces")


def _deepest(plane: GamePlane, owners: Ownership) -> Centres:
    """A province that owns no pixel gets a free one along the bottom rows."""
    centres = Candidates(owners, plane.count, known_centres(plane)).deepest()
    taken = set(centres.values())
    pixels = ((x, y) for y in range(owners.height) for x in range(owners.width))
    spare = (pixel for pixel in pixels if pixel not in taken)
    return {number: centres.get(number) or next(spare) for number in range(1, plane.count + 1)}


def _centres_alone(plane: GamePlane) -> tuple[tuple[int, int], Centres]:
    known = known_centres(plane)
    if known and plane.size:
        return plane.size, {number: known[number][0] for number in sorted(known)}
    size, centres = diagram(plane.count, list(plane.file.links), plane.size, plane.file.wraps)
    return size, dict(enumerate(centres, 1))


def _raster(owners: Ownership, count: int, guessed: bool) -> Raster:
    top_first = np.argsort(-(owners.starts // owners.width), kind="stable")
    numbers = owners.owners[top_first]
    ids = np.where((numbers >= 1) & (numbers <= count), numbers - 1, NOBODY).astype(np.int16)
    return Raster((owners.width, owners.height), owners.lengths[top_first], ids, guessed)
