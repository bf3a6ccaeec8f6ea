"""Assembling a preset's text: its file, the presets that it extends, and --set on top."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mapgen.documents.checking import shown, unknown
from mapgen.documents.nodes import MAX_DEPTH, Node, merged, mistake
from mapgen.documents.yaml_file import parse_yaml, read_yaml
from mapgen.dominions.mods import MAX_MODS, Mod, read_mod
from mapgen.errors import InputError
from mapgen.model.stage import PHASES
from mapgen.pipeline import migrations
from mapgen.pipeline.presets import synonyms
from mapgen.pipeline.presets.lobby.listed import is_count
from mapgen.pipeline.presets.shipped import find_preset
from mapgen.pipeline.presets.stage_lists import StageLists, Use
from mapgen.pipeline.worldfile.writer import WORLD_FILE

PresetSource = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_STAGES: dict[str, list[str]] = {
    "layout": ["chunks"],
    "populate": ["terrain", "features", "balance", "names"],
    "tessellate": ["centroid"],
    "style": ["bezier"],
    "places": [],
    "export": ["dominions", "preview", "svg"],
    "validate": ["readback", "grid"],
}
EXPORTS_FOR_NO_GAME = ["svg", "png", "geojson", "heightmap"]
ATLAS_STAGES = ["nature", "towns", "countries", "roads", "place_names"]
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga")


class Override(NamedTuple):
    key: str
    value: Node

    @classmethod
    def parse(cls, text: str) -> "Override":
        """From the KEY=VALUE of --set."""
        key, equals, value = text.partition("=")
        place = f"--set {text if len(text) <= 70 else text[:67] + '...'}"
        if not equals or not key.strip():
            raise InputError(f"{place}: write KEY=VALUE, such as tessellate=voronoi")
        if "#" in value and value.lstrip()[0] not in "[{'\"":
            return cls(key.strip(), Node(value, place))  # a colour or a title, never a comment
        return cls(key.strip(), parse_yaml(value, place, numbered=False))


def overrides_of(arguments: Mapping[str, Any]) -> list[Override]:
    """From the `overrides` of a Python call."""
    return [Override(key, Node.of(value, "argument")) for key, value in arguments.items()]


@dataclass
class Draft(StageLists):
    """A preset that is not yet checked. Each layer replaces what it names and keeps the rest."""

    place: str
    settings: dict[str, Node] = field(default_factory=dict)
    plugins: list[tuple[Path, str]] = field(default_factory=list)
    """Each with the place that names it."""
    theme_folder: Path = Path()
    provinces: Node | None = None
    defaults: dict[str, list[str]] = field(default_factory=DEFAULT_STAGES.copy)
    notices: list[str] = field(default_factory=list)
    mods: list[Mod] = field(default_factory=list)
    earlier_players: Node | None = None
    """A list of players that a number has replaced. Its teams must not be lost."""
    lobby_game: Node | None = None
    """The game of the preset from which the players were taken."""

    def __post_init__(self) -> None:
        for phase, names in DEFAULT_STAGES.items():
            self.phases[phase] = [Use(name, Node({}, self.place)) for name in names]

    def add_layer(
        self, layer: Node, folder: Path, chain: tuple[Path, ...] = (), is_override: bool = False
    ) -> None:
        """Lay a preset over this one. Its paths start at `folder`."""
        if not isinstance(layer.value, dict):
            raise InputError(
                f"{layer.place}: a preset is a mapping such as 'players: 8', "
                f"not {shown(layer.plain())}"
            )
        if (parent := layer.value.get("extends")) and parent.value is not None:
            self._extend(parent, folder, chain)
        if "players" in layer.value:
            self._remember_players(layer.value["players"], is_kept=bool(parent) or is_override)
        files_before = self._land_files()
        for key, node in layer.value.items():
            if key in PHASES:
                self.choose_stages(key, node)
            elif key == "plugins":
                self._add_plugins(node, folder)
            elif key == "mods":
                self._add_mods(node, folder)
            elif key not in ("extends", "options", "provinces", "fairness"):
                self.settings[key] = node
                self.theme_folder = folder if key == "theme" else self.theme_folder
        self._adjust_default_stages(layer.value)
        self._pass_provinces_to_layout(layer.value.get("provinces"))
        if options := layer.value.get("options"):
            self.set_options(options)
        self._add_rules(layer.value.get("fairness"))
        self._place_land_files(files_before, folder)

    def _add_rules(self, stated: Node | None = None) -> None:
        self.phases["populate"], moved = migrations.rules_moved_out(self.phases["populate"])
        for rules in filter(None, (moved, stated)):
            self.settings["fairness"] = merged(self.settings.get("fairness"), rules)

    def _remember_players(self, new: Node, is_kept: bool) -> None:
        old = self.earlier_players or self.settings.get("players")
        is_resized = is_kept and old and not is_count(old) and is_count(new)
        self.earlier_players = old if is_resized else None

    def take_lobby(self, lobby: "Draft") -> None:
        """Its players, with the era and the mods that their nations need."""
        self.settings |= {k: v for k, v in lobby.settings.items() if k in ("players", "era")}
        self.mods += lobby.mods
        self.earlier_players, self.lobby_game = lobby.earlier_players, lobby.settings.get("game")

    def _pass_provinces_to_layout(self, stated: Node | None) -> None:
        """The layout takes them as its option, even one that a later layer chooses."""
        self.provinces = stated or self.provinces
        for name, options in self.phases["layout"][:1]:
            has_its_own = isinstance(options.value, dict) and "provinces" in options.value
            if self.provinces and (stated or not has_its_own):
                self.change_options("layout", name, Node.nested(["provinces"], self.provinces))

    def _land_files(self) -> dict[str, Node]:
        """The free layout's sketch and heightmap, by their keys."""
        options = dict(self.phases["layout"]).get("free")
        stated = options.value if options and isinstance(options.value, dict) else {}
        return {key: stated[key] for key in ("sketch", "heightmap") if key in stated}

    def _place_land_files(self, before: dict[str, Node], folder: Path) -> None:
        """A new one is found from its folder, and takes the place of an earlier layer's."""
        now = self._land_files()
        new = {key for key, node in now.items() if node is not before.get(key) and node.value}
        for key, node in now.items() if new else ():
            if key not in new:
                self.change_options("layout", "free", Node.nested([key], Node(None, node.place)))
            elif isinstance(node.value, str):
                path = Node(str(folder / os.path.expanduser(node.value)), node.place)  # noqa: PTH111
                self.change_options("layout", "free", Node.nested([key], path))

    def _adjust_default_stages(self, settings: dict[str, Node]) -> None:
        """A map for no game has other exporters, and one without players has no chunks.

        One without either is an atlas, which has places.
        """
        if game := settings.get("game"):
            is_free = synonyms.game(game.value) == "none"
            names = EXPORTS_FOR_NO_GAME if is_free else DEFAULT_STAGES["export"]
            self._set_default("export", names, game.place)
        if (players := settings.get("players")) and players.value == 0:
            self._set_default("layout", ["free"], players.place)
        if changed := game or players:
            game, players = self.settings.get("game"), self.settings.get("players")
            is_atlas = (
                game and synonyms.game(game.value) == "none" and players and players.value == 0
            )
            self._set_default("places", ATLAS_STAGES if is_atlas else [], changed.place)

    def _set_default(self, phase: str, names: list[str], place: str) -> None:
        self.defaults[phase] = names
        if phase not in self.listed_for_options:
            self.choose_stages(phase, Node.of(names, place))
            del self.listed_for_options[phase]

    def _extend(self, parent: Node, folder: Path, chain: tuple[Path, ...]) -> None:
        if not isinstance(parent.value, str):
            raise mistake(parent.place, ["extends"], "give one preset's name or path")
        try:
            path = find_preset(parent.value, folder)
        except InputError as error:
            raise mistake(parent.place, ["extends"], str(error)) from error
        if path.resolve() in chain:
            circle = " -> ".join(each.name for each in (*chain, path))
            raise mistake(parent.place, ["extends"], f"presets extend in a cycle: {circle}")
        if len(chain) >= MAX_DEPTH:
            raise mistake(parent.place, ["extends"], f"more than {MAX_DEPTH} presets in a chain")
        self.add_layer(read_yaml(path), path.parent, (*chain, path.resolve()))

    def _add_plugins(self, node: Node, folder: Path) -> None:
        for item in node.entries():
            if not isinstance(item.value, str):
                raise mistake(item.place, ["plugins"], "give a list of paths to .py files")
            if not migrations.is_now_built_in(folder / item.value):
                self.plugins.append((folder / item.value, item.place))

    def _add_mods(self, node: Node, folder: Path) -> None:
        if too_many := node.entries()[MAX_MODS - len(self.mods) :]:
            raise mistake(too_many[0].place, ["mods"], f"more than {MAX_MODS} mods")
        for item in node.entries():
            if not isinstance(item.value, str):
                raise mistake(item.place, ["mods"], "give a list of paths to .dm files")
            try:
                # os.path leaves an unknown ~user as it is, where Path raises.
                self.mods.append(read_mod(folder / os.path.expanduser(item.value)))  # noqa: PTH111
            except InputError as error:
                raise mistake(item.place, ["mods"], str(error)) from error

    def override(self, key: str, value: Node) -> None:
        head, *rest = key.split(".")
        if len(rest) > MAX_DEPTH:
            raise InputError(f"{value.place}: nested more than {MAX_DEPTH} levels deep")
        if head == "extends":
            raise mistake(value.place, [head], "only a preset can extend another")
        if not rest or head == "options":
            self.add_layer(Node.nested([head, *rest], value), Path(), is_override=True)
        elif head in PHASES:
            names = [use.name for use in self.phases[head]]
            if rest[0] not in names:
                message = unknown(f"stage of this preset's {head}", rest[0], names)
                raise mistake(value.place, [head], message)
            files_before = self._land_files()
            self.change_options(head, rest[0], Node.nested(rest[1:], value))
            self._add_rules()
            self._place_land_files(files_before, Path())
        else:
            current = self.settings.get(head)
            if head == "theme" and current and isinstance(current.value, str):
                current = Node({"base": current}, current.place)
            self.settings[head] = merged(current, Node.nested(rest, value))


def draft_of(source: PresetSource, overrides: Iterable[Override] = ()) -> Draft:
    if isinstance(source, Mapping):
        draft = Draft("preset")
        draft.add_layer(Node.of(source, "preset"), Path())
    else:
        path = find_preset(os.fspath(source))
        if path.name == WORLD_FILE:
            raise InputError(f"{path} is a saved world, not a preset. Use: mapgen export {path}")
        if path.suffix.lower() in _PICTURES:
            advice = f"mapgen build sketch --set options.free.sketch={path}"
            raise InputError(f"{path} is a picture, not a preset. For a map of it: {advice}")
        draft = Draft(str(path))
        draft.add_layer(read_yaml(path), path.parent, (path.resolve(),))
    for key, value in overrides:
        draft.override(key, value)
    return draft
