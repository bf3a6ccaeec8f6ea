"""From a .map file to a world and the plan of its export."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from mapgen.documents.nodes import Node
from mapgen.dominions.gamemap import map_path
from mapgen.dominions.imported.files import MapFiles, load_files
from mapgen.dominions.imported.other_files import can_be_kept, load_other_files
from mapgen.dominions.imported.pictures import suffix_of
from mapgen.dominions.masks import HIGH_BITS
from mapgen.errors import InputError, Remedy
from mapgen.importing import lobby
from mapgen.importing.repainting import can_be_repainted, ready_to_paint
from mapgen.importing.repairing import repaired
from mapgen.importing.request import Request
from mapgen.importing.worlds import world_of
from mapgen.model.imported.plane import imported_planes
from mapgen.model.world import World
from mapgen.pipeline.presets import synonyms
from mapgen.pipeline.presets.layers import Override
from mapgen.pipeline.presets.map_names import drawn_seed
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.presets.settings import MAX_SEED
from mapgen.pipeline.running.publishing import written_to
from mapgen.pipeline.running.runner import Runner

_OF_THE_LOBBY = ("players", "era", "mods", "fairness")


@dataclass(frozen=True)
class Imported:
    plan: Plan
    source: Path

    @property
    def world(self) -> World:
        return self.plan.world

    @property
    def changes(self) -> list[str]:
        return list(self.world.origin.changes) if self.world.origin else []

    @property
    def warnings(self) -> list[str]:
        return self.world.warnings


def import_world(
    map_file: str | os.PathLike[str],
    request: Request | None = None,
    runner: Runner | None = None,
    with_borders: bool = True,
) -> Imported:
    """Without `with_borders`, no connection gets its `border` unless an exporter may read it."""
    path, request, runner = map_path(map_file), _checked(request or Request()), runner or Runner()
    changes: list[str] = []
    warnings: list[str] = []
    with runner.timed("read"):
        files = load_files(path, request.game, warnings)
        other_files = _other_files(path.parent, files, warnings)
        repaint = request.repaint or _needs_paint(files, request, changes)
        if not repaint:
            check_pictures(files, warnings)
    if request.repair:
        with runner.timed("repair"):
            files = repaired(files, changes, warnings)
    with runner.timed("world"):
        if repaint:
            files = ready_to_paint(files, changes, warnings)
        world = world_of(files, _seed(request), repaint, changes, warnings)
        assert world.origin
        world.origin = replace(world.origin, other_files=other_files)
        for_lobby = [each for each in request.overrides if _head(each) in _OF_THE_LOBBY]
        for_export = [each for each in request.overrides if each not in for_lobby]
        plan = plan_export(world, for_export, request.plugins, str(path))
    if request.seats or request.balance or for_lobby:
        with runner.timed("seat"):
            plan.notices += lobby.apply(plan.world, replace(request, overrides=for_lobby))
    is_plain = {step.stage.name for step in plan.steps} <= {"dominions", "preview", "readback"}
    if with_borders or not is_plain:
        for plane in imported_planes(plan.world):
            plane.trace_borders()
    return Imported(plan, path)


def step_count(request: Request) -> int:
    """How often `import_world` tells its runner of a step."""
    seats = request.seats or any(_head(each) in _OF_THE_LOBBY for each in request.overrides)
    return 2 + request.repair + (seats or request.balance)


def refuse_writing_over(imported: Imported, out: Path) -> None:
    """Not even by force: publishing replaces a whole folder."""
    target, home = (out / imported.world.name).resolve(), imported.source.resolve().parent
    if home.is_relative_to(target) or (target.exists() and target.samefile(home)):
        raise InputError(
            f"that would write over the source in {target}, which an import never changes. "
            "Choose another folder, or another name with --set name=NAME"
        )


def _other_files(folder: Path, files: MapFiles, warnings: list[str]) -> dict[str, bytes]:
    read = [plane.name for plane in files.planes]
    read += [picture.name for plane in files.planes for picture in plane.pictures]
    # Where mapgen wrote the map, its own reports and previews are not the author's files.
    exports = [name for name in written_to(folder) if not can_be_kept(name)]
    return load_other_files(folder / files.planes[0].name, read + exports, warnings)


def _head(override: Override) -> str:
    return override.key.split(".")[0]


def _checked(request: Request) -> Request:
    if request.game is not None and request.game not in HIGH_BITS:
        raise InputError(f"game is one of {', '.join(HIGH_BITS)}, not {request.game!r}")
    if request.players is not None and request.lobby is not None:
        raise InputError("give a number of players or a lobby, not both")
    seed = request.seed
    if seed is not None and not (type(seed) is int and 0 <= seed <= MAX_SEED):
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    if request.repaint and not any(each.key == "export" for each in request.overrides):
        stages = Node.of(["dominions", "svg", "preview"], "--repaint")
        return replace(request, overrides=[Override("export", stages), *request.overrides])
    return request


def _seed(request: Request) -> int:
    """Drawn only if it is needed, so that a plain import always gives the same files."""
    if request.seed is not None:
        return request.seed
    return drawn_seed() if request.seats or request.balance else 0


def _needs_paint(files: MapFiles, request: Request, changes: list[str]) -> bool:
    games = [synonyms.game(value.value) for key, value in request.overrides if key == "game"]
    has_relief = any(suffix_of(each.name) == ".d6m" for each in files.planes[0].pictures)
    if has_relief and games[-1:] == ["dom5"]:
        changes.append("the map needs a painted picture, since Dominions 5 does not take a .d6m")
        return True
    return False


def check_pictures(files: MapFiles, warnings: list[str]) -> None:
    for plane in files.game_map().planes:
        for name, (code, reason) in plane.unread.items():
            can_paint = can_be_repainted(plane)
            if code == "image-unreadable":
                remedy = Remedy("Or paint a new one", "--repaint") if can_paint else None
                raise InputError(f"{name} {reason}. Replace or remove it", remedy)
            warnings.append(f"{name} {reason}; add it{', or repaint the map' if can_paint else ''}")
