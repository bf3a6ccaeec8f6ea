"""The two validations. Each raises CheckFailed, or returns one line on what it measured."""

import numpy as np

from mapgen.dominions.faults.fault import listed
from mapgen.dominions.faults.find import find_faults
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.scenario.rules import forbidden_lines
from mapgen.errors import CheckFailed
from mapgen.model.world import World
from mapgen.report.readback import differences, imported
from mapgen.report.readback.lattice import check_plane
from mapgen.report.readback.written import SKIPPED, read_written, written_map
from mapgen.report.readback.written_svg import written_svg

# These are faithful to the world: a plugin may want an island, or an odd start.
_TOLERATED = ("unreachable-land", "bad-start", "gate")
_CAUSES_SHOWN = 5


def verify_files(world: World) -> str:
    return _read_imported_back(world) if world.origin else _read_built_back(world)


def verify_lattices(world: World) -> str:
    if world.origin:
        return "skipped: an imported map declares no lattice"
    written = [read_written(world, plane) for plane in world.planes]
    if not all(written):
        return SKIPPED
    reports = [
        check_plane(each, plane.lattice)
        for plane, each in zip(world.planes, written, strict=True)
        if each and plane.lattice
    ]
    return "; ".join(reports) or "skipped: the layout declares no lattice"


def _read_built_back(world: World) -> str:
    if joined := written_map(world):
        _fail_on(_faults(world, joined))
    written = [each for plane in world.planes if (each := read_written(world, plane))]
    if not written:
        return SKIPPED
    for index, (plane, each) in enumerate(zip(world.planes, written, strict=True)):
        _fail_on([f"{each.source}: {what}" for what in differences.of_shapes(plane, each)])
        # Saved worlds may hold a stray pixel, and running games depend on them as they are.
        if joined and world.output.new_borders:
            _fail_on([f"{each.source}: {what}" for what in differences.split_provinces(each)])
        if joined:
            causes = differences.of_game_plane(world, plane, joined.map.planes[index])
        elif svg := written_svg(world, index):
            causes = differences.of_svg(plane, svg.attributes)
        _fail_on([f"{each.source}: {what}" for what in causes])
    if joined:
        _fail_on([f"{written[0].source}: {what}" for what in differences.of_play(world, joined)])
    files = sum(1 + len(each.pictures) for each in joined.map.planes) if joined else len(written)
    lanes = sum(len(plane.lanes) for plane in world.planes)
    counts = {
        "province": world.province_count,
        "border": sum(len(each.links) for each in written) - lanes,
        "lane": lanes,
        "start": sum(len(each.starts) for each in written),
    }
    read = listed(f"{count} {what}{'s' * (count > 1)}" for what, count in counts.items() if count)
    return (
        f"{read} match the graph and its shapes, "
        f"in {files} {'game' if joined else 'SVG'} {'files' if files > 1 else 'file'}"
    )


def _read_imported_back(world: World) -> str:
    """Its author's faults are no failure: the files must only say what the world says."""
    _fail_on(list(imported.of_svgs(world)))
    if not (written := imported.written_game_map(world)):
        return "skipped: no .map was exported"
    _fail_on(list(imported.of_game_files(world, written)))
    links = sum(len(plane.links) for plane in world.planes)
    files = sum(1 + len(plane.pictures) for plane in written.planes)
    return (
        f"{world.province_count} provinces, {links} links, {len(world.players)} starts and the "
        f"author's other commands match, in {files} game {'files' if files > 1 else 'file'}"
    )


def _faults(world: World, joined: JoinedMap) -> list[str]:
    """What `mapgen check` would find, and any image whose centres stray from the main one's."""
    causes = [str(each) for each in forbidden_lines(joined.map) if not each.spoils_game]
    for fault in find_faults(joined):
        if fault.code in _TOLERATED:
            world.warn(fault.message)
        else:
            causes.append(fault.message)
    return causes or [
        f"{name}: its white pixels are not where those of {plane.file.image} are"
        for plane in joined.map.planes
        for name, picture in plane.pictures.items()
        if plane.picture and not np.array_equal(picture.centres, plane.picture.centres)
    ]


def _fail_on(causes: list[str]) -> None:
    if len(causes) > _CAUSES_SHOWN:
        causes = [*causes[:_CAUSES_SHOWN], f"and {len(causes) - _CAUSES_SHOWN} more"]
    if causes:
        raise CheckFailed("the written map does not read back:\n  " + "\n  ".join(causes))
