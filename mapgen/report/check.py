"""Checking anyone's map."""

import os
from pathlib import Path
from typing import Any

from mapgen.dominions.faults.fault import Fault
from mapgen.dominions.faults.find import as_json, find_faults, find_notes
from mapgen.dominions.gamemap import map_path, read_game_map
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.masks import HIGH_BITS, Edition
from mapgen.errors import InputError
from mapgen.model.world import World
from mapgen.report import from_files
from mapgen.report.cells import is_compared
from mapgen.report.page import page


class CheckResult:
    """What `check` found.

    The three counts are those of the file that was named; the rest covers every plane.
    """

    def __init__(self, joined: JoinedMap, file_name: str, rules_from: World | None = None) -> None:
        self._map, self._survey = joined.map, from_files.survey(joined, rules_from)
        self._name = Path(file_name).stem
        given = next(plane for plane in self._map.planes if plane.file.name == file_name)
        self.game: str = self._map.game
        """'dom4', 'dom5' or 'dom6'."""
        self.provinces = len(given.file.terrain)
        self.connections = len(given.file.links)
        self.starts = len(given.marked_starts())
        self.faults: list[Fault] = find_faults(joined)
        """Each has a `code`, a `message`, a `plane` and the `provinces` concerned."""
        self.notes = find_notes(joined)
        """What is legal, but worth knowing."""
        self.fairness: dict[str, list[float | None]] = self._survey.facts()["fairness"]
        """For each figure, a value for each start, by rising province number."""
        self.misses = [miss.message for miss in self._survey.misses]
        """The fairness limits that the map does not meet."""
        if not joined.starts:
            self.notes.append("the map marks no starts, so there is no fairness to measure")
        elif not from_files.is_measurable(joined):
            size = f"{len(joined.starts)} starts in {len(joined.sites)} provinces"
            self.notes.append(f"{size} are too many to measure fairness for")
        elif not is_compared(self._survey.facts()):
            self.notes.append("no two starts can be compared, so fairness is not judged")

    def __repr__(self) -> str:
        return f"<CheckResult {self._name}: {len(self.faults)} faults, {len(self.misses)} misses>"

    def to_dict(self) -> dict[str, Any]:
        """The object that `mapgen check --json` prints."""
        return {
            "name": self._name,
            "game": self.game,
            "provinces": self.provinces,
            "connections": self.connections,
            "starts": self.starts,
            "planes": [
                {
                    "file": plane.file.name,
                    "provinces": len(plane.file.terrain),
                    "connections": len(plane.file.links),
                }
                for plane in self._map.planes
            ],
            "faults": as_json(self.faults),
            "notes": list(self.notes),
            **self._survey.facts(),
        }

    def to_html(self) -> str:
        """A self-contained page with the figures, the faults and a picture of territories."""
        rasters = [raster for plane in self._map.planes if (raster := from_files.raster(plane))]
        return page(self.to_dict(), self._survey, rasters)


def check_map(
    map_file: str | os.PathLike[str], game: Edition | None, rules_from: World | None
) -> CheckResult:
    """`rules_from` is a world, or the plan of one, whose rules of fairness apply."""
    if game is not None and game not in HIGH_BITS:
        raise InputError(f"game is one of {', '.join(HIGH_BITS)}, not {game!r}")
    path = map_path(map_file)
    return CheckResult(JoinedMap(read_game_map(path, game)), path.name, rules_from)
