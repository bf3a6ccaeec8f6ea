"""A plane and the options become an atlas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import features

from mapgen.art.atlas import areas, furniture, towns
from mapgen.art.atlas.clearing import cleared, settlement_radius
from mapgen.art.atlas.description import Atlas, Figure
from mapgen.art.atlas.furniture import Part
from mapgen.art.atlas.grid import Grid
from mapgen.art.atlas.labels import Labeller
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.atlas.page import Page, page_for
from mapgen.art.atlas.room import Room
from mapgen.art.caching import once
from mapgen.art.painters.lettering import one_line
from mapgen.art.painters.raster import Artwork, artwork, warn_of_missing_letters
from mapgen.art.painters.typesetting import needs_shaping
from mapgen.art.scene.borders import with_borders
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.plantings import middle_of
from mapgen.art.scene.sprites.caves import gate
from mapgen.model.places import LONGEST_NAME, Town
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

_TOWN_SPACING, _FEW_TOWNS = 56, 20  # in points, over the land; and so many always fit
_GATE_RADIUS = 19  # before it is scaled
_SMALLEST_NAME, _SMALLEST_PLAIN_NAME = 8.5, 6  # of a province, in the picture's pixels


def lay_out(
    world: World,
    plane: Plane,
    options: AtlasOptions,
    width: int | None = None,
    art: Artwork | None = None,
) -> Atlas:
    """`width` is the picture's, in pixels. A wider picture has room for more names."""
    page = page_for(plane, options.region, width, options.label_size)
    options = options.filled_in(world, plane)
    # The PNG and the SVG of one export often show the same.
    key = ("atlas", plane, page, *(getattr(options, each) for each in AtlasOptions.model_fields))
    return once(
        world, key, lambda: _atlas(world, plane, options, page, art or artwork(world, plane))
    )


def _atlas(world: World, plane: Plane, options: AtlasOptions, page: Page, art: Artwork) -> Atlas:
    grid = Grid(art.scene.context, page)
    scene = with_borders(art.scene, options.borders or "full")
    is_political = options.view == "political"
    tinted = areas.tinted_areas(plane, grid, Palette(art.theme)) if is_political else []
    frontiers = areas.frontier_lines(grid, tinted)
    strokes = areas.frontier_strokes(frontiers, page.point / page.label_size) if frontiers else []
    atlas = Atlas(art, scene, page, tinted, strokes, [], [], [])
    wanted = ("labels", "names", "title", "frame", "compass", "scale_bar")
    if not any(getattr(options, each) for each in wanted):
        return atlas
    return _lettered(world, plane, options, atlas, grid)


def _lettered(world: World, plane: Plane, options: AtlasOptions, atlas: Atlas, grid: Grid) -> Atlas:
    """What cannot move takes its room first, then the furniture, and then the other labels."""
    art, scene, page = atlas.art, atlas.scene, atlas.page
    frontiers = [line.points for strokes in atlas.frontiers[:1] for line in strokes.lines]
    margin = furniture.FRAME * furniture.unit_of(page) if options.frame else 0
    room = Room(page, 1.25 * margin)
    _take_painted_things(room, art)
    colours = {area.region: area.edge for area in atlas.areas}
    labeller = Labeller(plane, grid, room, art, colours, settlement_radius(scene, page))
    places, marks, left_out = [], {}, []
    if options.labels:
        places = labeller.in_order(countries=options.view != "physical")
        towns_shown = _towns_to_show(labeller)
        marks, left_out = _mark_towns(labeller, towns_shown), list({*plane.towns} - {*towns_shown})
        _add_clutter(room, plane, art, frontiers, list(marks))
    for place in places:
        if place.label_at is not None:
            labeller.label(place)
    figures = _furnish(world, options, labeller, list(marks), margin)
    for place in places:
        if place.label_at is None and (place in marks or not isinstance(place, Town)):
            labeller.label(place)
    if options.names:
        smallest = _SMALLEST_NAME if places else _SMALLEST_PLAIN_NAME
        labeller.name_provinces(plane.provinces, smallest)

    # A mark without its name would only puzzle.
    named = {label.place for label in labeller.labels}
    shown = [
        mark
        for town, mark in marks.items()
        if town in named or labeller.must_show(town) or not town.name
    ]
    written = [*labeller.labels, *(label for each in figures for label in each.labels)]
    _warn_of_lettering(world, [label.text for label in written], art.font)
    scene = cleared(scene, page, shown, left_out, labeller.labels)
    return replace(atlas, scene=scene, marks=shown, labels=labeller.labels, furniture=figures)


def _warn_of_lettering(world: World, texts: list[str], font: str | None) -> None:
    warn_of_missing_letters(world, texts, font)
    if (text := next(filter(needs_shaping, texts), None)) and not features.check("raqm"):
        world.warn(
            f"the PNG shows names such as {text} unjoined and from left to right, because this "
            "Pillow lacks Raqm or FriBiDi; the SVG is not affected"
        )


def _take_painted_things(room: Room, art: Artwork) -> None:
    """Plugins' labels and the gates are part of the painting."""
    for label in art.labels.values():
        for box in label.boxes:
            for copy in room.page.copies(np.array([box[:2] - box[2:] / 2, box[:2] + box[2:] / 2])):
                room.take_box(copy.mean(axis=0), box[2:])
    if any(each.gate is not None for each in art.plane.provinces):
        for sprite, x, y, scale in art.scene.sprites:
            if sprite.kind is gate:
                middle = room.page.place([(x, y - middle_of(gate) * scale)])
                room.take(middle, _GATE_RADIUS * scale)


def _towns_to_show(labeller: Labeller) -> list[Town]:
    """The most important, as many as the page's land has room for."""
    page, grid = labeller.page, labeller.grid
    most = max(int(grid.dry.sum() * (grid.cell / (_TOWN_SPACING * page.point)) ** 2), _FEW_TOWNS)
    on_page = [town for town in labeller.ranks if page.shows((town.x, town.y))]
    return [town for index, town in enumerate(on_page) if index < most or labeller.must_show(town)]


def _mark_towns(labeller: Labeller, shown: list[Town]) -> dict[Town, Figure]:
    """No label may cover one of them. One that is too near a greater one gets no mark."""
    page, room, marks = labeller.page, labeller.room, {}
    for town in shown:
        at, radius = page.place((town.x, town.y)), labeller.town_radius(town)
        if labeller.must_show(town) or room.is_free(at[None], radius)[0]:
            drawing = towns.town_mark(at, labeller.ranks[town], town.port, page.point)
            marks[town] = Figure(town.name, [drawing], [], town)
        room.take(at[None], radius)
    return marks


def _add_clutter(
    room: Room, plane: Plane, art: Artwork, frontiers: list[Points], marked: list[Town]
) -> None:
    room.add_clutter(art.scene.context.coasts + frontiers, 1)
    room.add_clutter([np.asarray(river.line) for river in plane.rivers], 0.7)
    ways = [np.asarray(road.line) for road in plane.roads] + list(map(plane.course, plane.lanes))
    room.add_clutter(ways, 0.3)
    crests = [np.asarray(each.line) for each in plane.regions if each.line is not None]
    room.add_clutter(crests, 0.9, 0.35 * plane.pitch)
    # A town's own name will want the room beside it.
    beside = np.array([(-40, 0), (40, 0)]) * room.page.point
    room.add_clutter([np.add(beside, (t.x, t.y)) for t in marked], 0.15, 14 * room.page.point)


def _furnish(
    world: World, options: AtlasOptions, labeller: Labeller, marked: list[Town], margin: float
) -> list[Figure]:
    page, grid, font, plane = labeller.page, labeller.grid, labeller.font, labeller.plane
    rows: list[Callable[[float], Part]] = []
    usual = page.region.name if page.region else world.title or world.name
    if text := one_line(usual if options.title is True else options.title or ""):
        rows.append(partial(furniture.title, text[:LONGEST_NAME], font=font))
    if options.scale_bar:
        per_pixel, name = options.per_pixel(plane), one_line(options.unit)
        rows.append(partial(furniture.scale_bar, per_pixel, name, font=font))
    if options.key and marked:
        entries = [(rank, False) for rank in dict.fromkeys(labeller.ranks[t] for t in marked)]
        entries += [(towns.TOWN, True)] if any(town.port for town in marked) else []
        rows.append(partial(furniture.key, entries, font=font))
    parts: dict[str, Callable[[float], Part]] = {}
    if rows:
        parts["Title"] = lambda unit: furniture.panel([row(unit) for row in rows], unit)
    if options.compass:
        parts["Compass"] = partial(furniture.compass, grid, labeller.palette, font=font)
    figures = [furniture.put(*each, grid, labeller.room, margin) for each in parts.items()]
    return [*figures, furniture.frame(page)] if options.frame else figures
