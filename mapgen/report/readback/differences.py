"""Where written files differ from the world.

Masks are decoded and compared with the model, rather than encoded again, so that a mistake in
the exporter is not repeated here.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from mapgen.dominions import limits, masks, scripting
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.nations import edition_of
from mapgen.dominions.numbering import numbers, province_numbers, scan_order
from mapgen.dominions.ownership import MIN_CONTACT, Ownership, Pair
from mapgen.fairness.worlds import border_traits
from mapgen.geometry.strays import piece_counts
from mapgen.model.kinds import BorderKind, Climate, Size, Terrain
from mapgen.model.parts import Province, ProvinceLink
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.world import Game, World
from mapgen.report.readback.written_plane import WrittenPlane


def of_shapes(plane: Plane, written: WrittenPlane) -> Iterator[str]:
    """Size, numbering, links, ownership and pixel adjacency: what every format holds."""
    frame = (written.width, written.height), written.wraps, len(written.centres)
    wanted = plane.torus.size, plane.torus.wraps, len(plane.provinces)
    if frame != wanted:
        for what, found, due in zip(("size", "wrap", "province count"), frame, wanted, strict=True):
            yield from unlike(f"the {what}", found, due)
        return
    ordered = scan_order(plane)
    for number, (province, (x, y)) in enumerate(zip(ordered, written.centres, strict=True), 1):
        centre = round(float(x)), round(float(y))
        yield from unlike(f"the centre of province {number}", centre, (province.x, province.y))
    starts = [number for number, each in enumerate(ordered, 1) if each.start is not None]
    yield from unlike("the list of starts", written.starts, starts)
    by_ends = _links(plane)
    links, lanes = (
        by_ends.keys(),
        {ends for ends, each in by_ends.items() if isinstance(each, Lane)},
    )
    for a, b in sorted(links - written.links):
        yield f"the {'lane' if (a, b) in lanes else 'link'} {a}-{b} is missing"
    yield from (f"the link {a}-{b} is not in the graph" for a, b in sorted(written.links - links))
    shapes = Ownership.from_ids(plane.ownership(), numbers(plane))
    # An SVG holds curves, and the pixel that a curve cuts in half may fall to either side.
    if difference := written.owners.difference(shapes, written.source.endswith(".svg")):
        count, (x, y) = difference
        yield f"{count} pixels have the wrong owner, the first at ({x}, {y}) with y up"
    contacts = written.owners.contacts(written.wraps)
    for a, b in sorted(links - lanes - contacts.keys()):
        yield f"provinces {a} and {b} are linked, but share no border"
    for (a, b), edges in contacts.items():
        if edges >= MIN_CONTACT and (a, b) not in links:
            yield f"provinces {a} and {b} share a border, but are not linked"


def split_provinces(written: WrittenPlane) -> Iterator[str]:
    counts = piece_counts(written.ownership, written.wraps).tolist()
    for number, pieces in enumerate(counts):
        if number and pieces > 1:
            yield f"the pixels of province {number} lie in {pieces} pieces"


def of_game_plane(world: World, plane: Plane, written: GamePlane) -> Iterator[str]:
    game, file = edition_of(world.game), written.file
    throne = masks.HIGH_BITS[game].throne
    for number, province in enumerate(scan_order(plane), 1):
        mask, terrain = written.mask(number), province.terrain
        if terrain == Terrain.WALL and game == "dom5":
            terrain = Terrain.CAVE  # with every border shut, for want of a wall bit
        traits: list[str] = [terrain, *border_traits(plane, province)]
        if province.size != Size.NORMAL:
            traits.append(province.size)
        of = f"of province {number}"
        yield from unlike(f"the terrain {of}", _joined(masks.traits(mask, game)), _joined(traits))
        climate = _joined(masks.climates(mask, game))
        yield from unlike(f"the climate {of}", climate, province.climate.value)
        yield from unlike(f"the throne mark {of}", bool(mask & throne), province.throne)
        name = plain_text(province.name, limits.MAX_PROVINCE_NAME)
        yield from unlike(f"the name {of}", file.names.get(number, ""), name)
        population = file.population.get(number)
        yield from unlike(f"the population {of}", population, province.population)
        yield from _of_scenario(province, number, written, game)
        if province.start is not None and (mask & masks.NO_START or number in file.no_starts):
            yield f"the start in province {number} is marked nostart"
    for (a, b), link in _links(plane).items():
        kind = BorderKind.CLIFF if link.impassable else link.kind
        if kind == BorderKind.BRIDGE and game == "dom5":
            kind = BorderKind.OPEN
        found = masks.border_kind(file.links[a, b])
        yield from unlike(f"the border {a}-{b}", found.value, kind.value)


def _of_scenario(province: Province, number: int, written: GamePlane, game: Game) -> Iterator[str]:
    mask, file, of = written.mask(number), written.file, f"of province {number}"
    many_sites = bool(mask & masks.MANY_SITES)
    yield from unlike(f"the many-sites mark {of}", many_sites, bool(province.many_sites))
    for path, bit in masks.path_bits(edition_of(game)).items():
        yield from unlike(f"the {path} mark {of}", bool(mask & bit), path in province.site_paths)
    if province.no_start and not mask & masks.NO_START:
        yield f"province {number} is not closed to starts"
    lines = scripting.checked_lines(province.commands, game, "province")
    yield from unlike(f"#land {of}", number in file.emptied, scripting.CLEAR in lines)
    due = [line for line in lines if line != scripting.CLEAR]
    yield from _missing(f"province {number}", file.commands.get(number, []), due)


def _missing(owner: str, found: list[str], due: list[str]) -> Iterator[str]:
    """Further commands are no fault: a plugin may append its own to the file."""
    yield from (f"{owner} lacks the command {line}" for line in Counter(due) - Counter(found))


def of_play(world: World, joined: JoinedMap) -> Iterator[str]:
    """What spans planes, in running numbers: gates, nations and teams."""
    running = province_numbers(world)
    gated = [(running[each], each.gate) for each in world.provinces if each.gate is not None]
    gates = pairs_alike(gated)
    yield from (f"the gate {a}-{b} is missing" for a, b in sorted(gates - joined.gate_links))
    yield from (
        f"the gate {a}-{b} is not in the world" for a, b in sorted(joined.gate_links - gates)
    )
    starts = [(running[each], world.players[each.start or 0]) for each in world.starts]
    pinned = {player.nation_id: number for number, player in starts if player.nation_id is not None}
    written = joined.map.planes[0].file.nation_starts
    for nation in sorted(pinned.keys() | written.keys()):
        yield from unlike(f"the start of nation {nation}", written.get(nation), pinned.get(nation))
    lines = scripting.checked_lines(world.commands, world.game, "map")
    due = [line for line in lines if scripting.name_of(line) not in scripting.SETTINGS]
    yield from _missing("the map", joined.map.planes[0].file.commands.get(None, []), due)
    allies = pairs_alike((number, player.team) for number, player in starts)
    for a, b in sorted(allies ^ pairs_alike((each.province, each.team) for each in joined.starts)):
        yield f"the starts {a} and {b} should {'' if (a, b) in allies else 'not '}be on one team"


def of_svg(plane: Plane, attributes: list[dict[str, str]]) -> Iterator[str]:
    for number, (province, found) in enumerate(zip(scan_order(plane), attributes, strict=True), 1):
        wanted = {
            "terrain": province.terrain.value,
            "size": province.size.value,
            "climate": None if province.climate == Climate.NORMAL else province.climate.value,
            "throne": "true" if province.throne else None,
            "gate": None if province.gate is None else str(province.gate),
        }
        for key, due in wanted.items():
            yield from unlike(f"the {key} of province {number}", found.get(f"data-{key}"), due)


def _links(plane: Plane) -> dict[Pair, ProvinceLink]:
    own = numbers(plane)
    ends = [(own[each.a.id], own[each.b.id], each) for each in plane.links]
    return {(min(a, b), max(a, b)): link for a, b, link in ends}


def pairs_alike(labelled: Iterable[tuple[int, int | None]]) -> set[Pair]:
    """The provinces that share a label; the files are free to call it something else."""
    known = sorted((number, label) for number, label in labelled if label is not None)
    return {(a, b) for (a, one), (b, other) in combinations(known, 2) if one == other}


def _joined(traits: Iterable[str]) -> str:
    return " + ".join(sorted(traits))


def unlike(what: str, found: object, due: object) -> Iterator[str]:
    if found != due:
        yield f"{what} is {found!r}, and should be {due!r}"
