"""Making a map's files ready for new pictures, whose white pixels must give the same numbers."""

from dataclasses import replace

from mapgen.dominions.faults.fault import listed, provinces
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.pictures import suffix_of
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.limits import MIN_IMAGE_SIDE
from mapgen.errors import InputError
from mapgen.importing.centres import Candidates, known_centres
from mapgen.importing.linking import has_flooded_margins
from mapgen.importing.repairing import NOT_REPAIRED
from mapgen.importing.shapes import centres_within

# The arguments that are provinces. In the first file, those of starts are running numbers.
_PROVINCE_PLACES = {
    **dict.fromkeys(["terrain", "landname", "gate", "land", "setland", "victorypoints"], (0,)),
    **dict.fromkeys(["start", "nostart", "teamstart"], (0,)),
    **dict.fromkeys(["neighbour", "neighbourspec"], (0, 1)),
    "specstart": (1,),
}
_RUNNING = ("start", "nostart", "teamstart", "specstart")


def ready_to_paint(files: MapFiles, changes: list[str], warnings: list[str]) -> MapFiles:
    planes = files.game_map().planes
    numberings = [_new_numbers(plane, warnings) for plane in planes]
    running = {
        old + plane.offset: new + plane.offset
        for plane, numbering in zip(planes, numberings, strict=True)
        for old, new in numbering.items()
    }
    changes.append("painted new pictures in place of the map's own")
    if not running:
        return files
    if any(each.startswith(NOT_REPAIRED) for each in warnings):
        warnings.append("what was repaired, and what was not, is told in the old province numbers")
    originals = []
    for plane, original, numbering in zip(planes, files.planes, numberings, strict=True):
        text = MapText(original)
        _renumber(text, plane, numbering, running)
        # The old pictures' centres would give the old numbers.
        kept = [each for each in original.pictures if each.look is None or not numbering]
        kept += [
            replace(each, content=None)
            for each in original.pictures
            if each not in kept and suffix_of(each.name) == ".d6m"
        ]
        originals.append(replace(text.finished(), pictures=tuple(kept)))
        if numbering:
            moved = listed(f"{old} is now {new}" for old, new in sorted(numbering.items()))
            changes.append(
                f"{original.name}: renumbered {len(numbering)} provinces in every command, since "
                f"no white pixels could give their old numbers: {moved}"
            )
            if unknown := [f"#{each}" for each in plane.file.unknown_commands]:
                warnings.append(f"{original.name}: numbers in {listed(unknown)} are not renumbered")
    return MapFiles(files.game, originals)


def can_be_repainted(plane: GamePlane) -> bool:
    """Something says where its provinces lie."""
    return bool(plane.ownership or known_centres(plane))


def _new_numbers(plane: GamePlane, warnings: list[str]) -> dict[int, int]:
    """Of the provinces that cannot keep theirs."""
    name, owners = plane.file.name, plane.ownership
    if plane.size and min(plane.size) < MIN_IMAGE_SIDE:
        raise InputError(f"{name} cannot be repainted: it is under {MIN_IMAGE_SIDE} pixels a side")
    if not can_be_repainted(plane):
        raise InputError(
            f"{name} cannot be repainted: it has no #pb lines, so only its own picture can say "
            f"where its provinces lie. Put {plane.file.image or 'that'} beside it, with a white "
            f"pixel for each of its {plane.count} provinces"
        )
    if owners is None:
        warnings.append(f"{name} has no #pb lines, so the shapes are guessed from its white pixels")
        return {}
    if has_flooded_margins(plane, owners):
        warnings.append(f"{name}: its #pb areas flood the margins, which are painted as provinces")
    if centres_within(plane, owners):
        return {}
    candidates = Candidates(owners, plane.count, {})
    if absent := candidates.ownerless:
        raise InputError(f"{name} cannot be repainted: no pixel belongs to {provinces(absent)}")
    centres = candidates.deepest()
    order = sorted(centres, key=lambda number: centres[number][::-1])
    return {old: new for new, old in enumerate(order, 1) if old != new}


def _renumber(
    text: MapText, plane: GamePlane, own: dict[int, int], running: dict[int, int]
) -> None:
    for statement in text.file.statements:
        command, numbers = statement.command, statement.numbers
        runs_on = command == "specstart" or (command in _RUNNING and not plane.index)
        for place in _PROVINCE_PLACES.get(command, ()):
            if place < len(numbers) and (new := (running if runs_on else own).get(numbers[place])):
                text.set_number(statement, place, new)
    if not own:
        return
    if plane.count not in text.file.terrain or own.get(plane.count):
        # The highest number with a #terrain line tells how many provinces there are.
        named = {own.get(number, number) for number in text.file.terrain}
        text.add_beside([f"#terrain {plane.count} 0"] * (plane.count not in named), "terrain")
    text.renumber_runs(lambda number: own.get(number, number))
    if plane.ownership and not text.file.run_lines:  # the .d6m that had the owners is dropped
        runs = plane.ownership.runs().tolist()
        text.add(f"#pb {x} {y} {length} {own.get(n, n)}" for x, y, length, n in runs)
