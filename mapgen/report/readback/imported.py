"""Where the written files of an imported map differ from its world, or from its author's text."""

from collections import Counter
from collections.abc import Collection, Iterator
from xml.etree import ElementTree

import numpy as np

from mapgen.dominions import limits, scripting
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.imported.outdated import outdated_lines
from mapgen.dominions.imported.pictures import written_name
from mapgen.dominions.imported.reading import Reading, files_of, read
from mapgen.dominions.imported.starts import starts_of
from mapgen.dominions.imported.text import parsed
from mapgen.dominions.imported.writing import pixel_owners, read_written
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.mapfile import MapFile, Statement, plane_stem
from mapgen.errors import CheckFailed, InputError
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Province
from mapgen.model.world import World
from mapgen.report.readback.differences import pairs_alike, unlike

_PATCHED = frozenset(
    """terrain landname gate population neighbour neighbourspec start specstart teamstart nostart
    dom2title imagefile winterimagefile mapsize description maptextcol mapdomcol saildist features
    victorycondition""".split()  # noqa: SIM905
)
_ALWAYS_KEPT = {"dom2title", "description", *scripting.SETTINGS}
"""An export may rewrite these, but never removes them."""
_COMPARED = ("size", "climate", "throne", "population", "many_sites")


def written_game_map(world: World) -> GameMap | None:
    try:
        return read_written(world)
    except InputError as error:
        raise CheckFailed(str(error)) from error


def of_game_files(world: World, written: GameMap) -> Iterator[str]:
    planes = imported_planes(world)
    counts = [plane.count for plane in written.planes], [len(plane.provinces) for plane in planes]
    if counts[0] != counts[1]:
        yield from unlike("the count of provinces on each plane", *counts)
        return
    reading, authors = read(written), read(files_of(world).game_map(pictures=False))
    outdated = outdated_lines(world, authors)
    for index, (plane, found) in enumerate(zip(planes, written.planes, strict=True)):
        causes = [
            *_of_provinces(world, plane, reading.provinces[index]),
            *_of_links(world, plane, reading.planes[index].kinds),
            *_of_text(parsed(plane.original), found.file, outdated[index]),
            *_of_pictures(world, index, plane, found),
        ]
        yield from (f"{found.file.name}: {cause}" for cause in causes)
    provinces = [province for plane in reading.provinces for province in plane]
    starts = starts_of(provinces, reading.players), starts_of(world.provinces, world.players)
    yield from unlike("the list of starts", *(sorted(each[:2] for each in own) for own in starts))
    yield from _of_pins(world, authors, written)
    allies = (pairs_alike((each.province, each.team) for each in own) for own in starts)
    yield from unlike("the list of allied starts", *map(sorted, allies))
    gates = (
        pairs_alike(enumerate((p.gate for p in own), 1)) for own in (provinces, world.provinces)
    )
    yield from unlike("the list of gates", *map(sorted, gates))


def _of_provinces(world: World, plane: ImportedPlane, written: list[Province]) -> Iterator[str]:
    for number, (due, found) in enumerate(zip(plane.provinces, written, strict=True), 1):
        of = f"of province {number}"
        for key in _COMPARED:
            yield from unlike(f"the {key} {of}", getattr(found, key), getattr(due, key))
        if not (due.terrain == Terrain.WALL and world.game == "dom5"):
            yield from unlike(f"the terrain {of}", found.terrain, due.terrain)
        if found.name != plain_text(due.name, limits.MAX_PROVINCE_NAME):
            yield from unlike(f"the name {of}", found.name, due.name)
        if due.no_start and not found.no_start:
            yield f"province {number} is not closed to starts"


def _of_links(
    world: World, plane: ImportedPlane, written: dict[tuple[int, int], BorderKind]
) -> Iterator[str]:
    links = {each.ends: each for each in plane.links}
    for a, b in sorted(links.keys() | written.keys()):
        due, found = links[a, b].kind if (a, b) in links else None, written.get((a, b))
        if world.game == "dom5" and (due, found) == (BorderKind.BRIDGE, BorderKind.OPEN):
            continue
        if due and found and Terrain.WALL in (links[a, b].a.terrain, links[a, b].b.terrain):
            continue
        yield from unlike(f"the link {a + 1}-{b + 1}", found, due)


def _of_pins(world: World, authors: Reading, written: GameMap) -> Iterator[str]:
    """Nations that the author pinned to one start stay together, unless its player has left."""
    playing = {player.nation_id for player in world.players}
    capitals = [each for plane in authors.provinces for each in plane]
    left = {
        start.province
        for start in starts_of(capitals, authors.players)
        if start.nation not in playing
        or (start.nation is None and len(world.players) != len(authors.players))
    }
    for plane, found in zip(imported_planes(world), written.planes, strict=True):
        pins = {n: p for n, p in parsed(plane.original).nation_starts.items() if p not in left}
        now = found.file.nation_starts
        for nation in sorted(pins.keys() - now.keys()):
            yield f"the line '#specstart {nation} {pins[nation]}' is missing"
        for a, b in sorted(pairs_alike(pins.items())):
            if a in now and b in now and now[a] != now[b]:
                yield f"the nations {a} and {b} no longer share a start"


def _of_text(authors: MapFile, written: MapFile, outdated: Collection[Statement]) -> Iterator[str]:
    """What the world does not hold must still be there, each line under its own province."""

    def others(statements: list[Statement]) -> Counter[tuple[str, int | None]]:
        return Counter(
            (each.text, each.land) for each in statements if each.command not in _PATCHED
        )

    lines = [each.text for each in authors.statements]
    indexes = [index for index, each in enumerate(authors.statements) if each in outdated]
    gone = scripting.with_followers(lines, indexes)
    due = [each for index, each in enumerate(authors.statements) if index not in gone]
    for line, _ in others(due) - others(written.statements):
        yield f"the line '{line}' is missing"
    found = {each.command for each in written.statements}
    for command in sorted({each.command for each in due} & _ALWAYS_KEPT - found):
        yield f"the #{command} line is missing"
    if authors.run_lines and not np.array_equal(authors.runs, written.runs):
        yield "the #pb lines have changed"
    yield from unlike("the wrap", written.wraps, authors.wraps)


def _of_pictures(world: World, index: int, plane: ImportedPlane, found: GamePlane) -> Iterator[str]:
    if not (world.origin and world.origin.repainted):
        for own in plane.original.pictures:
            path = world.output.folder / (name := written_name(world, index, own))
            if own.content and not (path.is_file() and path.read_bytes() == own.content):
                yield f"{name} is not the map's own picture"
            if own.look == "" and found.file.image:
                yield from unlike("#imagefile", found.file.image, name)
        return
    yield from (f"{name} {reason}" for name, (_, reason) in found.unread.items())
    centres = [[each.x, plane.torus.height - 1 - each.y] for each in plane.provinces]
    for name, picture in found.pictures.items():
        yield from unlike(f"the size of {name}", picture.size, plane.torus.size)
        if picture.centres.tolist() != centres:
            yield f"the centres in {name} do not give the provinces their numbers"
    owners = found.ownership
    if owners is None or (owners.width, owners.height) != plane.torus.size:
        yield "it does not say who owns each pixel"
    elif max(owners.provinces) <= found.count and (wrong := owners.difference(pixel_owners(plane))):
        yield f"{wrong[0]} pixels have the wrong owner"


def of_svgs(world: World) -> Iterator[str]:
    """Where they were written: a path for each province, with its terrain and its links."""
    for index, plane in enumerate(world.planes):
        path = world.output.path(f"{plane_stem(world.name, index)}.svg")
        if not path.exists():
            continue
        try:
            paths = ElementTree.parse(path).findall(".//{*}path[@data-number]")
        except ElementTree.ParseError as error:
            raise CheckFailed(f"{path.name} cannot be read back: {error}") from error
        found = [(each.get("data-terrain"), each.get("data-neighbours", "")) for each in paths]
        due = [
            (each.terrain, " ".join(str(other.id + 1) for other in plane.neighbours(each)))
            for each in plane.provinces
        ]
        if found != due:
            yield f"{path.name}: its provinces are not those of the map"
