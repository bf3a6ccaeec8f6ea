"""The report's gazetteer: a plane's picture, beside a list of its places that can be searched."""

import io
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np
import shapely
from PIL import Image
from shapely import Geometry

from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.atlas.painter import paint_atlas
from mapgen.art.place_shapes import shapes_of
from mapgen.documents.spelling import in_ascii
from mapgen.dominions.mapfile import plane_stem
from mapgen.model.depths import lower_plane_name
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.report.place_entries import Entries, Entry, Fact, Named, kind_of, title_of

_SMALLEST, _PAINTED, _LARGEST = 1200, 2400, 4096  # the longer side of the picture, in pixels
_LARGEST_READ = 64_000_000  # pixels of an exported picture


def gazetteer(world: World, plane: Plane) -> str:
    """As HTML, for which `page` adds the style and the script."""
    index, options = world.planes.index(plane), _picture_options(world)
    entries = Entries(shapes_of(world, plane), options.per_pixel(plane), options.unit)
    groups = entries.by_heading()
    listed = [entry.place for group in groups.values() for entry in group]
    ids = {place: f"place-{index}-{number}" for number, place in enumerate(listed)}
    tolerance = max(plane.torus.size) / _LARGEST
    lists = "".join(
        f"<div><h3><bdi>{escape(heading)}</bdi> <small>{len(group)}</small></h3>"
        f"<ul>{''.join(_row(entry, ids, tolerance) for entry in group)}</ul></div>"
        for heading, group in groups.items()
    )
    kinds = "".join(f"<option>{escape(heading)}</option>" for heading in ("All kinds", *groups))
    heading = f"<h2>The {lower_plane_name(index)}</h2>" if index else ""
    return (
        f'{heading}<section class="gazetteer">{_map(world, plane, options)}<div class="places">'
        '<input type="search" dir="auto" placeholder="Search the places" '
        'aria-label="Search the places" autocomplete="off" spellcheck="false">'
        f'<select aria-label="The kind of place">{kinds}</select>'
        f'<p role="status"></p><div class="groups">{lists}</div></div></section>'
    )


def _map(world: World, plane: Plane, options: AtlasOptions) -> str:
    (width, height), jpeg = plane.torus.size, io.BytesIO()
    _picture(world, plane, options).save(jpeg, "JPEG", quality=78)
    return (
        f'<div class="map" style="--shape:{width}/{height}">'
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="The map">'
        f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"/>'
        '<path class="veil"/><path class="halo"/><path class="mark"/></svg>'
        '<div class="zoom"><button value="2" aria-label="Zoom in">+</button>'
        '<button value="0.5" aria-label="Zoom out">\N{MINUS SIGN}</button>'
        '<button value="0">Whole map</button></div></div>'
    )


def _export_options(world: World, stage: str) -> Mapping[str, Any] | None:
    steps = world.preset.get("export", [])
    return next((step[stage] for step in steps if isinstance(step, dict) and stage in step), None)


def _picture_options(world: World) -> AtlasOptions:
    """Those of the exported picture, so that both have one view and one scale."""
    given = _export_options(world, "png") or _export_options(world, "svg") or {}
    options = {key: value for key, value in given.items() if key in AtlasOptions.model_fields}
    return AtlasOptions(**options | {"region": None})


def _picture(world: World, plane: Plane, options: AtlasOptions) -> Image.Image:
    """Painting is slow, so the exported picture serves where it shows the whole map well."""
    (width, height), png = plane.torus.size, _export_options(world, "png")
    path = world.output.path(f"{plane_stem(world.name, world.planes.index(plane))}.png")
    if png is not None and not png.get("region") and path.is_file():
        scale = (png.get("width") or width) / width
        is_sharp = scale * max(width, height) >= min(_SMALLEST, max(width, height))
        if is_sharp and scale**2 * width * height <= _LARGEST_READ:
            with Image.open(path) as exported:
                exported.thumbnail((_LARGEST, _LARGEST), Image.Resampling.HAMMING)
                return exported.convert("RGB")
    scale = min(_PAINTED / max(width, height), 1)
    return paint_atlas(lay_out(world, plane, options, round(width * scale)))


def _row(entry: Entry, ids: Mapping[Named, str], tolerance: float) -> str:
    def link(place: Named) -> str:
        return f'<a href="#{ids[place]}"><bdi>{escape(title_of(place))}</bdi></a>'

    def sentence(fact: Fact) -> str:
        return "".join(escape(part) if isinstance(part, str) else link(part) for part in fact)

    facts = " ".join(f"<span>{sentence(fact)}</span>" for fact in entry.facts)
    # The page can drop accents by itself, but cannot respell letters such as ø or ж.
    latin = "" if entry.title.isascii() else f' data-latin="{escape(in_ascii(entry.title))}"'
    form = ("point", "line", "area")[max(shapely.get_dimensions(entry.shape), 0)]
    area = f' data-area="{entry.shape.area:.0f}"' if entry.shape.area else ""
    return (
        f'<li id="{ids[entry.place]}" data-kind="{escape(kind_of(entry.place))}"{latin} '
        f'data-form="{form}"{area} data-path="{_path(entry.shape, tolerance)}">'
        f"{link(entry.place)}<p>{facts}</p></li>\n"
    )


def _path(shape: Geometry, tolerance: float) -> str:
    """SVG path data in whole pixels, each point from the one before."""
    parts = shapely.get_parts(shape.simplify(tolerance, preserve_topology=False))
    is_area = shapely.get_dimensions(shape) == 2
    commands = []
    for line in shapely.get_rings(parts) if is_area else parts:
        points = shapely.get_coordinates(line).round().astype(int)
        if len(points):
            steps = " ".join(map(str, np.diff(points, axis=0).ravel().tolist())) or "0 0"
            commands.append(f"M{points[0, 0]} {points[0, 1]}l{steps}{'z' if is_area else ''}")
    return "".join(commands)
