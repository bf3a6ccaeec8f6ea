"""A plane's countries, towns and other places, as the page lists them."""

from typing import Any

import numpy as np

from mapgen.editing.counterparts import place_label
from mapgen.model.places import Lane, Place, Region, River, Road, Town, kind_of
from mapgen.model.plane import Plane
from mapgen.studio.web import flattened


def place_views(plane: Plane) -> list[dict[str, Any]]:
    indices = {place: index for index, place in enumerate(plane.places)}

    def view(place: Place) -> dict[str, Any]:
        found = {
            "index": indices[place],
            "kind": kind_of(place),
            "name": place.name,
            "title": place_label(place),
            "label_at": place.label_at and list(map(float, place.label_at)),
        }
        if isinstance(place, Town):
            at = {"at": [int(place.x), int(place.y)], "province": place.province.id}
            return found | at | {"population": int(place.population), "port": bool(place.port)}
        if isinstance(place, Region):
            ids, middle = [each.id for each in place.provinces], _middle_of(plane, place)
            capital = indices[place.capital] if place.capital else None
            return found | {
                "at": middle,
                "provinces": ids,
                "capital": capital,
                "colour": place.colour,
            }
        assert isinstance(place, River | Road | Lane)
        line = plane.course(place) if isinstance(place, Lane) else np.asarray(place.line)
        return found | {
            "at": plane.torus.wrap(line[len(line) // 2]).tolist(),
            "line": flattened(line),
        }

    return list(map(view, plane.places))


def _middle_of(plane: Plane, region: Region) -> list[float]:
    first = region.provinces[0].centre
    steps = plane.torus.displacement(first, [each.centre for each in region.provinces])
    nearest = np.linalg.norm(steps - steps.mean(axis=0), axis=1).argmin()
    return list(map(float, region.provinces[nearest].centre))
