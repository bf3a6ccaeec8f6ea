"""The report that goes with each built map."""

import json
from typing import Any

import numpy as np

from mapgen.model.border import SUBPIXELS
from mapgen.model.depths import lower_plane_name
from mapgen.model.outlines import rasterise
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.model.world import World
from mapgen.report import imported, reseated
from mapgen.report.page import page
from mapgen.report.survey import PICTURE_SIDE, SiteRaster, survey_world


def write_report(world: World) -> dict[str, Any]:
    """Write report.html and report.json, and return the object that the latter holds."""
    survey = survey_world(world)
    facts = survey.facts()
    if not world.players:  # nothing was measured; the keys stay, for the scripts that read them
        facts |= {"fairness": {}, "spreads": {}, "figures": []}
    report = {
        "name": world.name,
        "title": world.title or world.name,
        "seed": world.seed,
        "game": world.game,
        "provinces": world.province_count,
        "planes": [
            {
                "width": plane.torus.width,
                "height": plane.torus.height,
                "provinces": len(plane.provinces),
                "connections": plane.graph.number_of_edges() + len(plane.lanes),
            }
            for plane in world.planes
        ],
        **facts,
        "verified": dict(world.output.verified),
        "warnings": list(world.warnings),
        "settings": {"name": world.title or world.name, "seed": world.seed} | world.preset,
    }
    source = world.surface.ground.source if world.surface.ground else None
    if source:
        report["reading"] = source.summary
    if world.origin:
        report |= imported.facts(world)
    report |= reseated.facts(world, report.get("changes", []))
    places = _gazetteers(world)
    if world.origin:
        html = page(report, survey, imported.rasters(world), imported.art(world), gazetteers=places)
    else:
        html = page(report, survey, _rasters(world), source=source, gazetteers=places)
    world.output.write("report.html", html.encode(errors="replace"))
    world.output.write("report.json", json.dumps(report, indent=2) + "\n")
    return report


def _gazetteers(world: World) -> list[str]:
    """One for each plane with places. The nameless lanes of a game's map do not count."""
    planes = [p for p in world.planes if len(p.places) > sum(not lane.name for lane in p.lanes)]
    if not planes:
        return []
    from mapgen.report.gazetteer import gazetteer  # with the painters, which a plain import spares

    return [gazetteer(world, plane) for plane in planes]


def _rasters(world: World) -> list[SiteRaster]:
    rasters, first = [], 0
    longest = max(PICTURE_SIDE, *(side for plane in world.planes for side in plane.torus.size))
    for plane in world.planes:
        if world.players and all(connection.border for connection in plane.connections):
            rasters.append(_raster(world, plane, first, longest))
        first += len(plane.provinces)
    return rasters


def _raster(world: World, plane: Plane, first: int, longest: int) -> SiteRaster:
    """Filled at the size it is shown at, which is much quicker than shrinking the full raster."""
    full = np.array(plane.torus.size)
    small = np.maximum(full * PICTURE_SIDE // longest, 1)
    # Scaled in whole numbers, so that the two sides of a seam still meet exactly.
    polygons = [
        np.round(plane.polygon(province) * SUBPIXELS).astype(np.int64) * small // full / SUBPIXELS
        for province in plane.provinces
    ]
    ids = rasterise(Torus(int(small[0]), int(small[1]), *plane.torus.wraps), polygons)
    across, down = (small / full).tolist()
    return SiteRaster(
        f" in the {lower_plane_name(world.planes.index(plane))}" if plane.underground else "",
        ids.clip(0, len(polygons) - 1) + np.int16(first),
        {first + each.id: (each.x * across, each.y * down) for each in plane.provinces},
    )
