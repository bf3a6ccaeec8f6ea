"""Assembling a preset's text: its file, the presets that it extends, and --set on top."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mapgen.documents.checking import shown, unknown
from mapgen.documents.nodes import MAX_DEPTH, Node, mistake
from mapgen.documents.yaml_file import parse_yaml, read_yaml
from mapgen.dominions.mods import MAX_MODS, Mod, read_mod
from mapgen.errors import InputError, did_you_mean
from mapgen.model.stage import PHASES
from mapgen.pipeline.presets import plain_words, shipped
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.stages import OPTIONAL

PresetSource = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_STAGES = {
    "layout": ["chunks"],
    "populate": ["terrain", "features", "balance", "names"],
    "tessellate": ["centroid"],
    "style": ["bezier"],
    "export": ["dominions", "preview", "svg"],
    "validate": ["readback", "grid"],
}
EXPORTS_FOR_NO_GAME = ["svg", "png", "geojson"]
MAX_STAGES = 100  # of one phase


class Use(NamedTuple):
    """A stage as a preset names it."""

    name: str
    options: Node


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


@dataclass
class Draft:
    """A preset that is not yet checked. Each layer replaces what it names and keeps the rest."""

    place: str
    settings: dict[str, Node] = field(default_factory=dict)
    phases: dict[str, list[Use]] = field(default_factory=dict)
    plugins: list[tuple[Path, str]] = field(default_factory=list)
    """Each with the place that names it."""
    theme_folder: Path = Path()
    provinces: Node | None = None
    defaults: dict[str, list[str]] = field(default_factory=DEFAULT_STAGES.copy)
    notices: list[str] = field(default_factory=list)
    mods: list[Mod] = field(default_factory=list)
    switched_on: set[str] = field(default_factory=set)
    """The optional stages that `options` added. They stay when their phase is listed anew."""
    listed_for_options: dict[str, list[str]] = field(default_factory=dict)
    """For each phase that was listed: its stages, if the list gave options to them all."""

    def __post_init__(self) -> None:
        for phase, names in DEFAULT_STAGES.items():
            self.phases[phase] = [Use(name, Node({}, self.place)) for name in names]

    def add_layer(self, layer: Node, folder: Path, chain: tuple[Path, ...] = ()) -> None:
        """Lay a preset over this one. Its paths start at `folder`."""
        if not isinstance(layer.value, dict):
            raise InputError(
                f"{layer.place}: a preset is a mapping such as 'players: 8', "
                f"not {shown(layer.plain())}"
            )
        if (parent := layer.value.get("extends")) and parent.value is not None:
            self._extend(parent, folder, chain)
        sketch_before = self._sketch()
        for key, node in layer.value.items():
            if key in PHASES:
                self._choose_stages(key, node)
            elif key == "plugins":
                self._add_plugins(node, folder)
            elif key == "mods":
                self._add_mods(node, folder)
            elif key not in ("extends", "options", "provinces"):
                self.settings[key] = node
                self.theme_folder = folder if key == "theme" else self.theme_folder
        self._suit_the_defaults(layer.value)
        self._hand_on_provinces(layer.value.get("provinces"))
        if options := layer.value.get("options"):
            self._set_options(options)
        if (sketch := self._sketch()) is not sketch_before and sketch:
            self._place_sketch(sketch, folder)

    def _hand_on_provinces(self, stated: Node | None) -> None:
        """The layout takes them as its option, even one that a later layer chooses."""
        self.provinces = stated or self.provinces
        for name, options in self.phases["layout"][:1]:
            has_its_own = isinstance(options.value, dict) and "provinces" in options.value
            if self.provinces and (stated or not has_its_own):
                self._change_options("layout", name, _nested(["provinces"], self.provinces))

    def _sketch(self) -> Node | None:
        options = dict(self.phases["layout"]).get("free")
        return options.value.get("sketch") if options and isinstance(options.value, dict) else None

    def _place_sketch(self, sketch: Node, folder: Path) -> None:
        if isinstance(sketch.value, str) and sketch.value:
            path = Node(str(folder / os.path.expanduser(sketch.value)), sketch.place)  # noqa: PTH111
            self._change_options("layout", "free", _nested(["sketch"], path))

    def _suit_the_defaults(self, settings: dict[str, Node]) -> None:
        """A map for no game has other exporters, and one without players has no chunks."""
        if game := settings.get("game"):
            is_free = plain_words.game(game.value) == "none"
            names = EXPORTS_FOR_NO_GAME if is_free else DEFAULT_STAGES["export"]
            self._set_default("export", names, game.place)
        if (players := settings.get("players")) and players.value == 0:
            self._set_default("layout", ["free"], players.place)

    def _set_default(self, phase: str, names: list[str], place: str) -> None:
        self.defaults[phase] = names
        if phase not in self.listed_for_options:
            self._choose_stages(phase, Node.of(names, place))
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
        for item in _items(node):
            if not isinstance(item.value, str):
                raise mistake(item.place, ["plugins"], "give a list of paths to .py files")
            self.plugins.append((folder / item.value, item.place))

    def _add_mods(self, node: Node, folder: Path) -> None:
        if too_many := _items(node)[MAX_MODS - len(self.mods) :]:
            raise mistake(too_many[0].place, ["mods"], f"more than {MAX_MODS} mods")
        for item in _items(node):
            if not isinstance(item.value, str):
                raise mistake(item.place, ["mods"], "give a list of paths to .dm files")
            try:
                # os.path leaves an unknown ~user as it is, where Path raises.
                self.mods.append(read_mod(folder / os.path.expanduser(item.value)))  # noqa: PTH111
            except InputError as error:
                raise mistake(item.place, ["mods"], str(error)) from error

    def _set_options(self, node: Node) -> None:
        for item in _items(node):
            if not isinstance(item.value, dict):
                advice = "give stages' names with their options, as in {terrain: {sea_size: 4}}"
                raise mistake(item.place, ["options"], advice)
            for name, options in item.value.items():
                self._set_stage_options(name, options)

    def _set_stage_options(self, name: str, options: Node) -> None:
        if name in OPTIONAL:
            self._switch(name, options.value is not False, options.place)
            if isinstance(options.value, bool):
                return
        if not (phase := self.phase_of(name)):
            listed = [use.name for uses in self.phases.values() for use in uses]
            names = list(dict.fromkeys([*listed, *OPTIONAL]))
            raise mistake(options.place, ["options"], unknown("stage of this preset", name, names))
        if options.value is not None:
            self._change_options(phase, name, options)

    def _switch(self, name: str, on: bool, place: str) -> None:
        phase = OPTIONAL[name]
        if not on:
            self.switched_on.discard(name)
            self.phases[phase] = [use for use in self.phases[phase] if use.name != name]
        elif not self.phase_of(name):
            self.switched_on.add(name)
            self.phases[phase].append(Use(name, Node({}, place)))

    def phase_of(self, stage: str) -> str | None:
        return next((phase for phase, uses in self.phases.items() if stage in dict(uses)), None)

    def _change_options(self, phase: str, stage: str, change: Node) -> None:
        self.phases[phase] = [
            Use(name, _merged(options, change) if name == stage else options)
            for name, options in self.phases[phase]
        ]

    def _choose_stages(self, phase: str, node: Node) -> None:
        """The list is replaced, but a stage that stays keeps the options that it had."""
        if node.value is None:
            return
        earlier, uses = dict(self.phases[phase]), list(_uses(phase, node))
        names = [use.name for use in uses]
        self.listed_for_options[phase] = names if all(use.options.value for use in uses) else []
        kept = [name for name in earlier if name in self.switched_on and name not in names]
        self.phases[phase] = [
            *(Use(name, _merged(earlier.get(name), options)) for name, options in uses),
            *(Use(name, earlier[name]) for name in kept),
        ]
        if len(self.phases[phase]) > MAX_STAGES:
            raise mistake(node.place, [phase], f"more than {MAX_STAGES} stages")

    def override(self, key: str, value: Node) -> None:
        head, *rest = key.split(".")
        if len(rest) > MAX_DEPTH:
            raise InputError(f"{value.place}: nested more than {MAX_DEPTH} levels deep")
        if head == "extends":
            raise mistake(value.place, [head], "only a preset can extend another")
        if key == "players" and _is_list(self.settings.get(key)) and not _is_list(value):
            self.notices.append(f"{value.place} drops the preset's nations, realms and teams")
        if not rest or head == "options":
            self.add_layer(_nested([head, *rest], value), Path())
        elif head in PHASES:
            names = [use.name for use in self.phases[head]]
            if rest[0] not in names:
                message = unknown(f"stage of this preset's {head}", rest[0], names)
                raise mistake(value.place, [head], message)
            self._change_options(head, rest[0], _nested(rest[1:], value))
            if value is self._sketch():
                self._place_sketch(value, Path())
        else:
            current = self.settings.get(head)
            if head == "theme" and current and isinstance(current.value, str):
                current = Node({"base": current}, current.place)
            self.settings[head] = _merged(current, _nested(rest, value))


def _is_list(node: Node | None) -> bool:
    """Of players, however it is written."""
    return node is not None and not str(node.value).isdecimal()


def _items(node: Node) -> list[Node]:
    return [] if node.value is None else node.value if isinstance(node.value, list) else [node]


def _uses(phase: str, node: Node) -> Iterable[Use]:
    for item in _items(node):
        if isinstance(item.value, str):
            yield Use(item.value, Node({}, item.place))
        elif isinstance(item.value, dict):
            for name, options in item.value.items():
                yield Use(name, Node({}, options.place) if options.value is None else options)
        else:
            allowed = "Give a stage's name, {name: options}, or a list of those."
            raise mistake(item.place, [phase], f"{shown(item.plain())} is not allowed. {allowed}")


def _nested(keys: list[str], value: Node) -> Node:
    for key in reversed(keys):
        value = Node({key: value}, value.place)
    return value


def _merged(base: Node | None, top: Node) -> Node:
    if base is None or not (isinstance(base.value, dict) and isinstance(top.value, dict)):
        return top
    changed = {key: _merged(base.value.get(key), node) for key, node in top.value.items()}
    return Node(base.value | changed, top.place)


def find_preset(name: str, folder: Path = Path()) -> Path:
    """A file, or else the shipped preset of that name."""
    presets = shipped.presets()
    # os.path.isfile answers False, where Path.is_file raises, for a name that is too long.
    if os.path.isfile(folder / name):  # noqa: PTH113
        return folder / name
    if name.casefold() in presets:
        return presets[name.casefold()]
    for path in (folder / f"{name}.yaml", folder / f"{name}.yml"):
        if os.path.isfile(path):  # noqa: PTH113
            return path
    raise InputError(
        f"there is no preset file or shipped preset {shown(name)}. "
        f"Shipped: {', '.join(presets)}.{did_you_mean(Path(name).stem, presets)}"
    )


def draft_of(source: PresetSource, overrides: Iterable[Override] = ()) -> Draft:
    if isinstance(source, Mapping):
        draft = Draft("preset")
        draft.add_layer(Node.of(source, "preset"), Path())
    else:
        path = find_preset(os.fspath(source))
        if path.name == WORLD_FILE:
            raise InputError(f"{path} is a saved world, not a preset. Use: mapgen export {path}")
        draft = Draft(str(path))
        draft.add_layer(read_yaml(path), path.parent, (path.resolve(),))
    for key, value in overrides:
        draft.override(key, value)
    return draft
