"""What the report of an imported map has beyond a built one's."""

import base64
import io
from typing import Any

import numpy as np
from PIL import Image

from mapgen.art.preview import framing
from mapgen.art.preview.own_art import OwnArt
from mapgen.dominions.faults.find import as_json, find_faults, find_notes
from mapgen.dominions.images import opened
from mapgen.dominions.imported.writing import read_written
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.mapfile import plane_stem
from mapgen.model.imported.origin import NOBODY
from mapgen.model.imported.plane import imported_planes
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.report.survey import PICTURE_SIDE, SiteRaster


def facts(world: World) -> dict[str, Any]:
    """With what `mapgen check` finds in the written map."""
    assert world.origin
    origin, written = world.origin, read_written(world)
    found = {"game": origin.game, "changes": list(origin.changes), "before": origin.before}
    if not written:
        return found | {"faults": [], "notes": []}
    joined = JoinedMap(written)
    return found | {"faults": as_json(find_faults(joined)), "notes": find_notes(joined)}


def rasters(world: World) -> list[SiteRaster]:
    found, first = [], 0
    for number, plane in enumerate(imported_planes(world), 1):
        ids = plane.raster.sampled(_shown_size(plane))
        scale = ids.shape[1] / plane.torus.width
        place = f" on plane {number}" * (number > 1) + " (shapes guessed)" * plane.raster.guessed
        centres = {first + each.id: (each.x * scale, each.y * scale) for each in plane.provinces}
        found.append(
            SiteRaster(place, np.where(ids == NOBODY, ids, ids + np.int16(first)), centres)
        )
        first += len(plane.provinces)
    return found


def art(world: World) -> list[str]:
    """Each plane's picture as it is written, as a data address."""
    addresses = []
    for index, plane in enumerate(imported_planes(world)):
        painted, stream = world.output.path(f"{plane_stem(world.name, index)}.tga"), io.BytesIO()
        if world.origin and world.origin.repainted and painted.exists():
            with opened(painted, painted.name) as file:
                image = file.resize(_shown_size(plane), Image.Resampling.HAMMING)
        else:
            image = OwnArt(world, plane, _shown_size(plane)).picture
        image.save(stream, "JPEG", quality=80)
        addresses.append("data:image/jpeg;base64," + base64.b64encode(stream.getvalue()).decode())
    return addresses


def _shown_size(plane: Plane) -> tuple[int, int]:
    return framing.whole(plane, min(PICTURE_SIDE / max(plane.torus.size), 1)).size
