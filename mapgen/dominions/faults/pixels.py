"""Faults of a plane's pictures and pixel owners, and of the borders that they draw."""

from collections.abc import Iterator

import numpy as np

from mapgen.dominions import limits, masks
from mapgen.dominions.faults.fault import Fault, fault, listed, provinces
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.ownership import MIN_CONTACT, Integers, Ownership, Pair
from mapgen.dominions.picture import Picture

Finding = tuple[str, str, list[int]]
"""A code, what is wrong with a picture, and the provinces concerned."""


def faults(plane: GamePlane) -> Iterator[Fault]:
    for name, (code, reason) in plane.unread.items():
        yield Fault(code, f"{name[:100]} {reason}", plane.index + 1)
    for name, picture in plane.pictures.items():
        for code, what, numbers in _picture(plane, name, picture):
            yield Fault(code, f"{name}: {what}", plane.index + 1, tuple(numbers))
    if plane.size and min(plane.size) < limits.MIN_IMAGE_SIDE:
        what = f"the picture is {_size(plane.size)}; the game needs {limits.MIN_IMAGE_SIDE} a side"
        yield fault("image-size", plane, what)
    if plane.drawn_ownership:
        yield from _runs(plane, plane.drawn_ownership)
    if plane.ownership:
        yield from _borders(plane, plane.ownership)


def _picture(plane: GamePlane, name: str, picture: Picture) -> Iterator[Finding]:
    if plane.game == "dom6" and name.lower().endswith(".png"):
        yield "image-unreadable", "Dominions 6 does not take PNG images", []
    if plane.size and picture.size != plane.size:
        yield "image-size", f"it is {_size(picture.size)}, but the map is {_size(plane.size)}", []
    elif picture.ownership:
        yield from _relief(plane, picture, picture.ownership)
    elif plane.drawn_ownership:
        yield from _white_pixels(plane, picture.centres, plane.drawn_ownership)
    elif (count := len(picture.centres)) != plane.count:
        code = "white-missing" if count < plane.count else "white-stray"
        yield code, f"it has {count} white pixels for {plane.count} provinces", []


def _white_pixels(plane: GamePlane, centres: Integers, ownership: Ownership) -> Iterator[Finding]:
    wanted = list(range(1, plane.count + 1))
    owners = ownership.at(*centres.T).tolist()
    if owners == wanted:
        return
    x, y = centres[:, 0], ownership.height - 1 - centres[:, 1]
    if sorted(ownership.at(x, y).tolist()) == wanted != sorted(owners):
        yield "numbering", "it is upside down against the #pb lines, whose y counts up", []
        return
    counted = f"({len(owners)} white pixels for {plane.count} provinces)"
    whites: dict[int, list[tuple[int, int]]] = {}
    for owner, (column, row) in zip(owners, centres.tolist(), strict=True):
        whites.setdefault(owner if 1 <= owner <= plane.count else 0, []).append((column, row))
    if missing := [number for number in wanted if number not in whites]:
        verb = "has" if len(missing) == 1 else "have"
        yield "white-missing", f"{provinces(missing)} {verb} no white pixel {counted}", missing
    if unowned := whites.pop(0, []):
        yield "white-stray", f"a stray white pixel lies in no province, at {listed(unowned)}", []
    for number, places in whites.items():
        if len(places) > 1:
            what = f"province {number} has a stray white pixel among {listed(places)}, with y up"
            yield "white-stray", what, [number]
    single = [owner for owner in owners if len(whites.get(owner, ())) == 1]
    for met, due in zip(single, sorted(single), strict=True):
        if met != due:
            what = f"scanning up from the bottom row meets province {met} before province {due}"
            yield "numbering", what, [met, due]
            break


def _relief(plane: GamePlane, picture: Picture, ownership: Ownership) -> Iterator[Finding]:
    if (count := len(picture.centres)) != plane.count:
        yield "numbering", f"it has {count} provinces, but the .map has {plane.count}", []
        return
    numbers = np.arange(1, count + 1)
    if astray := numbers[ownership.at(*picture.centres.T) != numbers].tolist():
        yield "numbering", f"another province owns the centre of {provinces(astray)}", astray
    if picture.heights is not None:
        sunken = np.array([_belongs_below_sea_level(plane, number) for number in numbers.tolist()])
        if wrong := numbers[(picture.heights < 0) != sunken].tolist():
            what = (
                f"the height at the centre of {provinces(wrong)} is on the wrong side of sea level"
            )
            yield "relief", what, wrong
    if picture.flags is not None:
        seas = np.array([plane.mask(number) & masks.SEA for number in numbers.tolist()])
        if wrong := numbers[picture.flags & masks.SEA != seas].tolist():
            yield "relief", f"the sea flag of {provinces(wrong)} differs from the .map's", wrong
    if plane.drawn_ownership and (difference := ownership.difference(plane.drawn_ownership)):
        yield "relief", f"the #pb lines give {difference[0]} pixels another owner", []


def _belongs_below_sea_level(plane: GamePlane, number: int) -> bool:
    """With the cave look it is rock that lies below sea level, and not water."""
    mask = plane.mask(number)
    return plane.is_wall(number) if mask & masks.CAVE_LOOK else bool(mask & masks.SEA)


def _runs(plane: GamePlane, ownership: Ownership) -> Iterator[Fault]:
    runs = plane.file.runs
    x, y, length, owner = runs.T
    outside = (runs.min(axis=1) < 0) | (x + length > ownership.width) | (y >= ownership.height)
    if outside.any():
        first = " ".join(map(str, runs[outside][0]))
        what = f"#pb lines leave the picture ({outside.sum()} of them, the first '#pb {first}')"
        yield fault("pixels", plane, what)
    elif twice := length[owner != 0].sum() - ownership.lengths[ownership.owners != 0].sum():
        yield fault("pixels", plane, f"#pb lines overlap, giving {twice} pixels a second owner")


def _borders(plane: GamePlane, ownership: Ownership) -> Iterator[Fault]:
    present = set(ownership.provinces)
    if absent := [number for number in range(1, plane.count + 1) if number not in present]:
        yield fault("pixels", plane, f"no pixel belongs to {provinces(absent)}", absent)
    matter = _in_play(plane)
    for a, b in sorted(plane.file.links.keys() - plane.contacts.keys() - plane.file.lanes):
        if a in matter and b in matter:
            what = f"provinces {a} and {b} are linked, but share no border"
            yield fault("link-without-border", plane, what, (a, b))
    for a, b in unlinked_borders(plane):
        edges = plane.contacts[a, b]
        what = f"provinces {a} and {b} share a border of {edges} px, but no #neighbour line"
        yield fault("border-without-link", plane, what, (a, b))


def _in_play(plane: GamePlane) -> set[int]:
    """Nothing enters a wall or scenery, so their links and borders mislead nobody."""
    present = plane.ownership.provinces if plane.ownership else []
    return {n for n in present if 1 <= n <= plane.count and not plane.is_wall(n)} - plane.scenery


def unlinked_borders(plane: GamePlane) -> list[Pair]:
    matter = _in_play(plane)
    return [
        ends
        for ends, edges in plane.contacts.items()
        if edges >= MIN_CONTACT and matter.issuperset(ends) and ends not in plane.file.links
    ]


def white_pixel_faults(plane: GamePlane) -> set[str]:
    """The names of the pictures that have a white pixel too few or too many."""
    return {
        name
        for name, picture in plane.pictures.items()
        for code, _, _ in _picture(plane, name, picture)
        if code in ("white-missing", "white-stray")
    }


def _size(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"
