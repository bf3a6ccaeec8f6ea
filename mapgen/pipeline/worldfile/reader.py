"""Reading `world.json`, and checking hand edits as strictly as a preset."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mapgen.art.theme import load_theme
from mapgen.documents.checking import checked
from mapgen.documents.json_file import JsonDocument
from mapgen.documents.nodes import KeyPath, Node, mistake
from mapgen.documents.text import MEGABYTE, decode, read_text
from mapgen.dominions.limits import name_problem, title_problem
from mapgen.dominions.scripting import Scope, checked_lines
from mapgen.errors import InputError
from mapgen.fairness.options import FairnessOptions
from mapgen.model import invariants
from mapgen.model.border import Border
from mapgen.model.decorations import Label, Shape
from mapgen.model.parts import Connection, Lattice, Province
from mapgen.model.plane import Plane
from mapgen.model.stage import PHASES
from mapgen.model.torus import Torus
from mapgen.model.world import Game, Player, World
from mapgen.pipeline import migrations
from mapgen.pipeline.presets.fairness import plugin_figures
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.plan import checked_settings
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.running.redrawing import redraw
from mapgen.pipeline.worldfile.entries import ConnectionEntry, ImportedEntry, PlaneEntry, WorldEntry
from mapgen.pipeline.worldfile.imported import restore_imported
from mapgen.pipeline.worldfile.levels import ground_of
from mapgen.pipeline.worldfile.places import MissingPlace, restore_places
from mapgen.pipeline.worldfile.players import check_players
from mapgen.pipeline.worldfile.writer import FORMAT_VERSION, WORLD_FILE

MAX_BYTES = 64 * MEGABYTE


def world_file(path: Path) -> Path:
    return path / WORLD_FILE if path.is_dir() else path


def read_world(path: Path, registry: Registry | None = None) -> World:
    """`registry` has the plugins that add figures, or draw borders that were left out by hand."""
    path = world_file(path)
    return _WorldReader(read_text(path, MAX_BYTES), str(path), registry, path.parent).world()


def parse_world(
    content: bytes, source: str, registry: Registry | None = None, pictures: Path | None = None
) -> World:
    """`pictures` is the folder that holds those of an imported map."""
    return _WorldReader(decode(content, source, MAX_BYTES), source, registry, pictures).world()


class _WorldReader:
    def __init__(
        self, text: str, source: str, registry: Registry | None, pictures: Path | None
    ) -> None:
        self.registry, self.pictures = registry, pictures
        self.document = JsonDocument(text, source)
        self.rows: dict[Connection, int] = {}
        """Each connection's place in the file, which may have been reordered by hand."""

    def refuse(self, path: KeyPath, message: str) -> InputError:
        return mistake(self.document.locate(path), path, message)

    def world(self) -> World:
        self._check_format(self.document.data)
        entry = checked(WorldEntry, self.document.data, self.document.locate)
        world = World(entry.name, entry.seed, [Player(**dict(each)) for each in entry.players])
        world.warnings, world.data = entry.warnings, entry.data
        world.title = entry.title
        self._read_preset(world, migrations.upgraded_preset(entry.preset))
        if problem := name_problem(world.name, world.game):
            raise self.refuse(["name"], problem)
        if problem := title_problem(world.title or "", world.game):
            raise self.refuse(["title"], problem)
        rules = migrations.upgraded_rules(entry.rules, world.preset, entry.format)
        world.rules = checked(FairnessOptions, rules, self._locate_rule, ["rules"])
        world.figures = plugin_figures(world.rules, self.registry) if self.registry else []
        migrations.upgrade_players(world, entry.format)
        check_players(world, self.refuse, imported=bool(entry.imported))
        world.commands = self._commands(entry.commands, world.game, "map", ())
        world.planes = [
            self._plane(each, ("planes", i), bool(entry.imported))
            for i, each in enumerate(entry.planes)
        ]
        if entry.imported:
            self._read_imported(world, entry.imported)
        for number, plane in enumerate(world.planes):
            for each in plane.provinces:
                path = ("planes", number, "provinces", each.id)
                each.commands = self._commands(each.commands, world.game, "province", path)
        self._refuse_first(world, invariants.structure_problems(world))
        try:
            redraw(world, self.registry)
        except InputError as error:
            raise self.refuse(["planes"], str(error)) from error
        self._refuse_first(world, invariants.geometry_problems(world))
        migrations.upgrade_world(world, entry.format)
        return world

    def _locate_rule(self, path: KeyPath) -> str:
        return self.document.locate(["rules", *path])

    def _read_imported(self, world: World, entry: ImportedEntry) -> None:
        try:
            restore_imported(world, entry, self.pictures)
        except (InputError, ValueError) as error:
            raise self.refuse(["imported"], str(error)) from error

    def _commands(self, lines: list[str], game: Game, place: Scope, owner: KeyPath) -> list[str]:
        try:
            return checked_lines(lines, game, place)
        except InputError as error:
            raise self.refuse([*owner, "commands"], str(error)) from error

    def _check_format(self, data: Any) -> None:
        if not isinstance(data, dict) or "format" not in data:
            raise InputError(f"{self.document.source} is not a mapgen world: it has no 'format'")
        version = str(data["format"])
        if version.isdecimal() and int(version) > FORMAT_VERSION:
            raise self.refuse(
                ["format"],
                f"this world has format {version[:20]}, from a newer mapgen; this one reads "
                f"formats up to {FORMAT_VERSION}. Upgrade mapgen to open it",
            )

    def _read_preset(self, world: World, preset: dict[str, Any]) -> None:
        for key in ("plugins", "mods", "extends", "name", "seed"):
            if key in preset:
                raise self.refuse(["preset", key], f"a world's preset cannot have '{key}'")
        draft = Draft(self.document.source)
        draft.add_layer(self._preset_node(preset), Path())
        settings = checked_settings(draft)
        try:
            load_theme(settings.theme)
        except InputError as error:
            raise self.refuse(["preset", "theme"], str(error)) from error
        world.game, world.wrap, world.theme = settings.game, settings.wrap, settings.theme
        world.preset = dict(preset)
        if rules := draft.settings.get("fairness"):
            world.preset["fairness"] = rules.plain()
        for phase in PHASES:
            uses = draft.phases[phase]
            world.preset[phase] = [{name: options.plain()} for name, options in uses]

    def _preset_node(self, preset: dict[str, Any]) -> Node:
        """Placed by line: the file has one for each setting and for each stage."""
        Node.of(preset, self.document.source)  # within the limits, before each line is sought
        entries = {}
        for key, value in list(preset.items())[:100]:
            place = self.document.locate(["preset", key])
            entries[key] = Node.of(value, place)
            if key in PHASES and isinstance(value, list) and len(value) <= 100:
                places = (self.document.locate(["preset", key, i]) for i in range(len(value)))
                entries[key] = Node(list(map(Node.of, value, places)), place)
        return Node(entries, self.document.locate(["preset"]))

    def _plane(self, entry: PlaneEntry, path: tuple[str, int], imported: bool) -> Plane:
        if problem := invariants.size_problem(entry.width, entry.height, imported):
            raise self.refuse([*path, "width"], problem)
        lattice = Lattice(**dict(entry.lattice)) if entry.lattice else None
        torus = Torus(entry.width, entry.height, *entry.wrap)
        plane = Plane(torus, entry.underground, lattice, data=entry.data)
        if entry.ground:
            try:
                plane.ground = ground_of(entry.ground)
            except ValueError as error:
                raise self.refuse([*path, "ground"], str(error)) from error
        for index, province in enumerate(entry.provinces):
            if province.id != index:
                message = f"is {province.id}; ids count up from 0, so this one must be {index}"
                raise self.refuse([*path, "provinces", index, "id"], message)
            plane.provinces.append(Province(**dict(province)))
            plane.graph.add_node(index)
        for index, connection in enumerate(entry.connections):
            try:
                self.rows[_connect(plane, connection)] = index
            except ValueError as error:
                raise self.refuse([*path, "connections", index], str(error)) from error
        for index, decoration in enumerate(entry.decorations):
            try:
                if decoration.shape:
                    plane.draw(Shape(**dict(decoration.shape)))
                if decoration.label:
                    plane.draw(Label(**dict(decoration.label)))
            except ValueError as error:
                raise self.refuse([*path, "decorations", index], str(error)) from error
        try:
            restore_places(plane, entry)
        except MissingPlace as error:
            raise self.refuse([*path, *error.path], str(error)) from error
        invariants.forget_irregular_chunks(plane)
        return plane

    def _refuse_first(self, world: World, problems: Iterable[invariants.Problem]) -> None:
        for path, message in problems:
            if path[2:3] == ("connections",) and len(path) > 3:
                connection = world.planes[int(path[1])].connections[int(path[3])]
                path = (*path[:3], self.rows[connection], *path[4:])
            raise self.refuse(path, message)


def _connect(plane: Plane, entry: ConnectionEntry) -> Connection:
    if max(entry.between) >= len(plane.provinces):
        raise ValueError(f"there is no province {max(entry.between)} in this plane")
    if entry.bezier and entry.line:
        raise ValueError("give a border as 'bezier' or as 'line', not both")
    a, b = (plane.provinces[end] for end in entry.between)
    points = entry.bezier or entry.line
    # A new connection, written without its border, takes the shortest way.
    offset = entry.offset if points or "offset" in entry.model_fields_set else None
    connection = plane.connect(
        a, b, offset, kind=entry.kind, diagonal=entry.diagonal, pinned=entry.pinned, data=entry.data
    )
    if points:
        border = Border(points, bezier=bool(entry.bezier))
        if connection.a is not a:
            border = Border(border.points + plane.torus.shift(connection.offset), border.bezier)
        connection.border = border
    return connection
