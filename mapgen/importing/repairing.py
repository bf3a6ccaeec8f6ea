"""Repairing the faults that have one sensible fix, and naming those that are left."""

from collections.abc import Iterator
from dataclasses import replace

from mapgen.dominions.faults.fault import provinces
from mapgen.dominions.faults.find import find_faults
from mapgen.dominions.faults.pixels import white_pixel_faults
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.patching import write_masks
from mapgen.dominions.imported.pictures import views, with_white_pixels
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.joined_map import JoinedMap
from mapgen.importing.centres import Candidates, known_centres
from mapgen.importing.linking import missing_links
from mapgen.model.imported.origin import Original

NOT_REPAIRED = "not repaired"
_GATE_BIT = 1 << 37
# Seating may yet replace a bad start, and the faults of the written map are listed in any case.
_TOLD_ELSEWHERE = ("border-without-link", "image-missing", "bad-start")
_WHY_LEFT = {
    "link-without-border": "it may be a sea lane or a tunnel that the author meant",
    "unreachable-land": "it may be meant",
}


def repaired(files: MapFiles, changes: list[str], warnings: list[str]) -> MapFiles:
    joined, texts = JoinedMap(files.game_map()), [MapText(each) for each in files.planes]
    for plane, text in zip(joined.map.planes, texts, strict=True):
        changes += [f"{plane.file.name}: {each}" for each in _mend_header(plane, text)]
        changes += [f"{plane.file.name}: {each}" for each in _mend_early_borders(text)]
    changes += _mend_gates(joined, texts)
    # With the header right, the pictures and the pixel owners can be compared.
    files = MapFiles(files.game, [text.finished() for text in texts])
    originals = []
    for plane, original in zip(files.game_map().planes, files.planes, strict=True):
        text = MapText(original)
        links, left = missing_links(plane)
        text.add_beside((f"#neighbour {a} {b}" for a, b in links), "neighbour")
        for a, b in links:
            border = f"{plane.contacts[a, b]} px of border"
            changes.append(f"{original.name}: linked provinces {a} and {b}, which share {border}")
        warnings += [f"{NOT_REPAIRED}: {original.name}: {each}" for each in left]
        originals.append(_with_sound_pictures(plane, text.finished(), changes))
    files = MapFiles(files.game, originals)
    warnings += _what_is_left(files)
    return files


def _mend_header(plane: GamePlane, text: MapText) -> Iterator[str]:
    file, pictures = plane.file, views(text.original)
    if file.first_command != "dom2title" and (titles := text.find("dom2title")):
        text.move(titles[-1], before=text.first_line)
        yield "moved #dom2title before the other commands"
    elif file.first_command != "dom2title" and not plane.index:
        text.set_header("dom2title", file.name.rpartition(".")[0])
        yield "added a #dom2title line"
    if not file.image and pictures:
        text.set_header("imagefile", pictures[0].name)
        yield f"added #imagefile {pictures[0].name}"
    if (
        len(sizes := {each.size for each in plane.pictures.values()}) == 1
        and file.size not in sizes
    ):
        ((width, height),) = sizes
        x, y, length, _ = file.runs.T
        # Runs that reach the picture's far edges, and no further, show that the picture is right.
        agree = not len(x) or ((x + length).max(), y.max() + 1) == (width, height)
        if agree if file.size else plane.game != "dom4":
            text.set_header("mapsize", f"{width} {height}")
            yield f"set #mapsize to {width} {height}, the size of the picture"


def _mend_early_borders(text: MapText) -> Iterator[str]:
    first_links = {frozenset(each.numbers[:2]): each for each in reversed(text.find("neighbour"))}
    borders = text.find("neighbourspec")
    last_borders = {frozenset(each.numbers[:2]): each for each in borders if len(each.numbers) > 2}
    for ends, border in last_borders.items():
        if (link := first_links.get(ends)) and border.lines[0] < link.lines[0]:
            text.move(border, before=link.lines.stop)
            yield f"moved #neighbourspec {border.arguments} after its #neighbour line"


def _mend_gates(joined: JoinedMap, texts: list[MapText]) -> Iterator[str]:
    """Nobody can know where a gate was meant to lead, so it goes."""
    for gate, ends in joined.gates.items():
        if len(ends) == 1:
            plane, number = joined.map.locate(ends[0])
            text = texts[plane.index]
            text.remove(each for each in text.find("gate") if each.numbers[:2] == [number, gate])
            if {other for place, other in plane.file.gates if place == number} == {gate}:
                write_masks(text, {number: plane.mask(number) & ~_GATE_BIT})
            yield f"{plane.file.name}: removed gate {gate} in province {number}, which led nowhere"


def _with_sound_pictures(plane: GamePlane, original: Original, changes: list[str]) -> Original:
    owners, damaged = plane.drawn_ownership, white_pixel_faults(plane)
    if not owners or not damaged:
        return original
    centres = Candidates(owners, plane.count, known_centres(plane)).in_scan_order()
    if not centres:
        return original
    pictures = list(original.pictures)
    for index, picture in enumerate(pictures):
        if picture.name in damaged:
            had = set(map(tuple, plane.pictures[picture.name].centres.tolist()))
            pictures[index] = with_white_pixels(picture, centres.values())
            changes += [
                f"{picture.name}: gave {provinces([number])} a white pixel at {centre}, with y up"
                for number, centre in centres.items()
                if centre not in had
            ]
            if strays := sorted(had - set(centres.values())):
                count = f"{len(strays)} stray white pixels, the first" if strays[1:] else ""
                what = count or "a stray white pixel"
                changes.append(f"{picture.name}: dimmed {what} at {strays[0]}, with y up")
    return replace(original, pictures=tuple(pictures))


def _what_is_left(files: MapFiles) -> Iterator[str]:
    kinds: dict[str, list[str]] = {}
    for fault in find_faults(JoinedMap(files.game_map())):
        kinds.setdefault(fault.code, []).append(fault.message)
    for code, messages in kinds.items():
        if code not in _TOLD_ELSEWHERE:
            others = f", and {len(messages) - 1} more like it" if messages[1:] else ""
            why = _WHY_LEFT.get(code, "it has no single cure")
            yield f"{NOT_REPAIRED}: {messages[0]}{others}; {why}"
