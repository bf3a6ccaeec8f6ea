"""The routes behind a map's countries and labels."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from pydantic import Field
from starlette.responses import Response
from starlette.routing import Route

from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.painters.raster import Artwork, artwork
from mapgen.art.painters.retouching import Appearance
from mapgen.art.painters.svg.atlas import overlay_svg
from mapgen.documents.checking import checked
from mapgen.editing.applying import Edited
from mapgen.editing.copies import copy_of
from mapgen.editing.differences import Difference
from mapgen.model.places import COUNTRY, Place, Region
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.pipeline.running.runner import Runner
from mapgen.report.cells import counted
from mapgen.studio.cache import SharedCache
from mapgen.studio.services import AT_REVISION, StudioServices
from mapgen.studio.web import Call, flattened, route

# These would cover land that is to be edited.
_FURNITURE = ("title", "frame", "compass", "key", "scale_bar")


class OverlayForm(Options):
    view: Literal["political", "physical"]
    width: int = Field(ge=100, le=8192)
    """Of the whole map on the screen. The wider, the more labels have room."""
    names: Literal["on", "off"] = "off"
    """The provinces' own."""


class CountriesForm(Options):
    count: int | None = None


class _Overlay(NamedTuple):
    svg: str
    parts: dict[str, Any]


class AtlasRoutes:
    def __init__(self, services: StudioServices) -> None:
        self._services = services
        self._overlays: SharedCache[_Overlay] = SharedCache(8)
        self._art: SharedCache[Artwork] = SharedCache(1)

    def routes(self) -> list[Route]:
        return [
            route("GET", AT_REVISION + "/atlas", lambda call: self._overlay(call).parts),
            route("GET", AT_REVISION + "/atlas.svg", self._svg),
            route("POST", AT_REVISION + "/countries", self._make_countries),
        ]

    def _svg(self, call: Call) -> Response:
        return Response(self._overlay(call).svg, media_type="image/svg+xml")

    def _overlay(self, call: Call) -> _Overlay:
        form = checked(OverlayForm, dict(call.query), lambda path: "The request")
        entry, revision = self._services.entry(call), call.path["revision"]

        def make() -> _Overlay:
            # Drawing may warn, and the store's world must not change.
            world = replace(self._services.store.world(entry, revision), warnings=[])
            art = self._art.get(_outline_key(world), lambda: artwork(world, world.surface))
            return _overlay_of(world, art, form)

        return self._overlays.get((revision, form.model_dump_json()), make)

    def _make_countries(self, call: Call) -> dict[str, Any]:
        entry, count = self._services.current(call), call.form(CountriesForm).count
        presets = self._services.presets
        had_places = bool(self._services.store.world(entry).surface.towns)

        def make(world: World) -> Edited:
            steps = world.preset.get("places", [])
            variants = [
                step["countries"].get("variant", 0) for step in steps if "countries" in step
            ]
            options = {"count": count, "variant": max(variants, default=-1) + 1}
            changes = {f"options.countries.{key}": value for key, value in options.items()}
            towns, land = world.surface.towns, sum(p.terrain.is_land for p in world.provinces)
            lacking = (count or 0) - len({town.province for town in towns})
            if lacking > 0 and len(towns) + lacking <= land:
                changes["options.towns.count"] = len(towns) + lacking  # each needs a capital
            plan = presets.export_plan(copy_of(world), entry.preset, changes, may_remake=True)
            made = Runner().make(plan.world, plan.steps_of(["places"]))
            return Edited(
                made, f"Made {counted(len(made.surface.countries), 'country', 'countries')}"
            )

        def was_asked(difference: Difference) -> bool:
            if not had_places and difference.field in ("place", "link"):
                return True
            return difference.field == "preset" or _is_of_an_invented_country(difference)

        return self._services.start_step(entry, make, "Making countries", was_asked)


def _outline_key(world: World) -> Hashable:
    """An overlay takes only its colours, coasts and borders from the artwork, which is slow."""
    plane = world.surface
    water = tuple(each.terrain.is_water for each in plane.provinces)
    return ascii([world.seed, world.theme]), water, *Appearance.of(world, plane).shapes


def _is_of_an_invented_country(difference: Difference) -> bool:
    """What becomes of one that a person named, coloured or labelled is listed."""
    place = difference.place
    if not (isinstance(place, Region) and place.kind == COUNTRY):
        return False
    is_touched = place.pinned or place.colour or place.label_at
    return not is_touched and difference.field not in ("colour", "label_at")


def _overlay_of(world: World, art: Artwork, form: OverlayForm) -> _Overlay:
    plane, without = world.surface, dict.fromkeys(_FURNITURE, False)
    options = AtlasOptions.model_validate(
        {"view": form.view, "names": form.names == "on"} | without
    )
    atlas = lay_out(world, plane, options, form.width, art)
    indices = {place: index for index, place in enumerate(plane.places)}
    labels = [
        {
            "place": indices[label.place],
            "middle": list(map(float, label.middle)),
            "size": float(label.size),
            "lines": [flattened(baseline) for _, baseline in label.lines],
        }
        for label in atlas.labels
        if isinstance(label.place, Place)
    ]
    parts = {
        "labels": labels,
        "towns": [indices[mark.town] for mark in atlas.marks if mark.town],
        "colours": {indices[area.region]: area.colour for area in atlas.areas},
    }
    return _Overlay(overlay_svg(atlas), parts)
