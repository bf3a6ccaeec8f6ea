"""A map as the page needs it: shapes to draw, figures to show and choices to offer."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from mapgen.art.theme import load_theme
from mapgen.dominions.moved_starts import authors_lines
from mapgen.editing.defenders import Defenders
from mapgen.editing.edits.whole_map import workshop_visibility
from mapgen.editing.refusals import player_label, terrains_of
from mapgen.editing.reseating.lobby import lobby_of
from mapgen.gridfinder.lattices import lattices_from_points
from mapgen.model.depths import lower_plane_name
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.parts import Connection, Province
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.report import cells, reseated
from mapgen.report.survey import Survey
from mapgen.studio.history import SavedMap, cached_survey
from mapgen.studio.imported_maps import findings
from mapgen.studio.own_pictures import is_authored
from mapgen.studio.pictures import picture_key
from mapgen.studio.place_views import place_views
from mapgen.studio.rolled_settings import is_named, settings_of, sketch_of
from mapgen.studio.web import flattened

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


def card(entry: SavedMap) -> dict[str, Any]:
    """For the strip of rolls."""
    return {
        "id": entry.id,
        "revision": entry.step.revision,
        "name": entry.step.name,
        "seed": entry.seed,
        "players": entry.step.players,
        "fair": entry.step.is_fair,
        "edited": len(entry.steps) > 1,
    }


def map_view(entry: SavedMap, world: World) -> dict[str, Any]:
    survey = cached_survey(world)
    provinces = _provinces(world, survey)
    planes = []
    for plane in world.planes:
        count = len(plane.provinces)
        planes.append(_plane(world, plane) | {"provinces": provinces[:count]})
        provinces = provinces[count:]
    undone = entry.steps[entry.position + 1 :]
    return card(entry) | {
        "summary": entry.step.summary,
        "changes": list(map(asdict, entry.step.changes)),
        "undo": entry.step.summary if entry.position else None,
        "redo": undone[0].summary if undone else None,
        "preset": entry.preset,
        "settings": settings_of(world),
        "sketch": sketch.model_dump() if (sketch := sketch_of(world)) else None,
        "named": is_named(world),
        "game": world.game,
        "theme": world.theme,
        "colours": load_theme(world.theme).colours,
        "origin": world.origin and {"game": world.origin.game, "repainted": world.origin.repainted},
        "has_pictures": bool(entry.step.pictures),
        "workshop": workshop_visibility(world),
        "warnings": world.warnings,
        "findings": world.origin and findings(world),
        "starts": [
            {
                "name": player_label(world, index),
                "person": player.name,
                "realm": player.realm,
                "team": player.team,
                "team_label": player.team_label,
            }
            for index, player in enumerate(world.players)
        ],
        "lobby": lobby_of(world),
        "is_reseated": reseated.RECORD in world.data,
        "fairness": _fairness(world),
        "export_blocked": _is_export_blocked(world, survey),
        "planes": planes,
    }


def _is_export_blocked(world: World, survey: Survey) -> bool:
    """Its rules are strict and it misses them, so it cannot be exported."""
    strict = world.rules.strict
    return bool(strict and survey.fairness.misses(play=strict == "all"))


def _facts(world: World) -> dict[str, Any]:
    return cached_survey(world).facts() | {"game": world.game} | reseated.facts(world, [])


def verdict(world: World) -> str:
    return _verdict(_facts(world))


def _verdict(report: dict[str, Any]) -> str:
    if missed := len(report["misses"]):
        return f"{cells.counted(missed, 'limit')} missed"
    return cells.all_met(report) if cells.is_compared(report) else cells.NOT_JUDGED


def _fairness(world: World) -> dict[str, Any]:
    survey = cached_survey(world)
    report, starts = _facts(world), range(len(survey.capitals))
    return {
        "figures": [
            {
                "name": column["name"],
                "group": column["group"],
                "meaning": cells.explanation(column),
                "values": [cells.figure_text(report, column, index) for index in starts],
                "spread": column["summary"],
                "rolled_spread": column["rolled_spread"],
                "before": report.get("before", {}).get(column["name"]),
            }
            for column in report["figures"]
        ],
        "compared": survey.comparisons([f"Player {index + 1}" for index in starts]),
        "is_judged": cells.is_compared(report),
        "verdict": _verdict(report),
        "left_to_chance": cells.left_to_chance(report),
        "misses": report["misses"],
    }


def _provinces(world: World, survey: Survey) -> list[dict[str, Any]]:
    tables, holders = survey.fairness.tables, survey.likely_holders()
    worth = tables.yields("population").round().tolist()
    placed = [(plane, province) for plane in world.planes for province in plane.provinces]
    fields = "id name terrain size x y start throne gate population chunk pinned"
    fields += " climate many_sites site_paths no_start"
    return [
        {name: _plain(getattr(province, name)) for name in fields.split()}
        | {
            "number": survey.numbers[node],
            "worth": worth[node],
            "claims": tables.open.claimants(node),
            "shut_claims": tables.shut.claimants(node),
            "holders": holders[node],
            "defenders": Defenders.of(province.commands).model_dump()
            if province.commands
            else None,
            "authors_commands": authors_lines(world, province),
            "outline": flattened(plane.polygon(province)),
            "rings": _rings(plane, province),
        }
        for node, (plane, province) in enumerate(placed)
    ]


def _rings(plane: Plane, province: Province) -> list[list[float]] | None:
    """Of a province that has several pieces, or holes."""
    if not isinstance(plane, ImportedPlane) or len(rings := plane.rings(province)) < 2:
        return None
    return [flattened(np.concatenate([piece.line for piece in ring])) for ring in rings]


def _as_authored(plane: Plane) -> dict[str, Any]:
    """The terrains and borders that the author's picture shows."""
    assert isinstance(plane, ImportedPlane)
    kinds = plane.as_read.kinds.items()
    return {
        "provinces": [{"terrain": terrain} for terrain in plane.as_read.terrains],
        "connections": [{"between": ends, "kind": kind} for ends, kind in kinds],
    }


def _title(world: World, plane: Plane) -> str:
    index = world.planes.index(plane)
    if index == 0 or len(world.planes) == 2:
        return "Caves" if plane.underground else "Surface"
    return f"Plane {index + 1}" if world.origin else lower_plane_name(index)


def _plane(world: World, plane: Plane) -> dict[str, Any]:
    return {
        "title": _title(world, plane),
        "size": plane.torus.size,
        "wraps": plane.torus.wraps,
        "pitch": plane.pitch,
        "picture": picture_key(world, plane),
        "authored": _as_authored(plane) if is_authored(world, plane) else None,
        "terrains": terrains_of(plane),
        "grid": _measured_grid(tuple((p.x, p.y) for p in plane.provinces), plane.torus.size),
        "connections": [_link(plane, each) for each in plane.links],
        "places": place_views(plane),
    }


def _link(plane: Plane, link: Connection | Lane) -> dict[str, Any]:
    view = {
        "between": [link.a.id, link.b.id],
        "kind": link.kind,
        "land": link.on_land,
        "impassable": link.impassable,
        "pinned": bool(link.pinned),
    }
    if isinstance(link, Lane):
        step = plane.torus.displacement(link.a.centre, link.b.centre).tolist()
        is_sailed = {"land": False, "pinned": False} if link.ports else {}
        return view | {"lane": True, "step": step, "line": []} | is_sailed
    return view | {
        "step": [int(pixels) for pixels in plane.step(link.a, link)],
        "coast": link.is_coast,
        "diagonal": bool(link.diagonal),
        "line": flattened(link.border.line) if link.border else [],
    }


@lru_cache(maxsize=8)
def _measured_grid(points: tuple[tuple[int, int], ...], size: tuple[int, int]) -> dict[str, Any]:
    """The lattice that the grid finder sees in the centres, as a cell round each."""
    centres = np.array(points, dtype=float)
    found = lattices_from_points(centres, size, len(centres))
    if not found:
        return {"caption": "The grid finder sees no lattice in these centres.", "cells": []}
    lattice = found[0]
    corners = lattice.sites(centres) @ lattice.steps
    corners += (centres - corners).mean(axis=0) - lattice.steps.sum(axis=0) / 2
    across, down = np.linalg.norm(lattice.steps, axis=1)
    shape = "{} x {}".format(*lattice.shape) if lattice.shape else "a tilted lattice"
    return {
        "caption": f"Measured: {shape}, with steps of {across:.4g} and {down:.4g} px",
        "cells": [flattened(corner + _UNIT_SQUARE @ lattice.steps) for corner in corners],
    }


def _plain(value: Any) -> Any:
    """A plugin may have left one of numpy's numbers."""
    return value.item() if isinstance(value, np.generic) else value
