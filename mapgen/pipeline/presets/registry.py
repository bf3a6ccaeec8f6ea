"""Finding stages: built in, installed under an entry point, or in a plugin's file or folder."""

import hashlib
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from mapgen.documents.checking import unknown
from mapgen.errors import InputError, did_you_mean
from mapgen.fairness.figures import FIGURES
from mapgen.model.figure import PluginFigure
from mapgen.model.stage import Phase, Stage
from mapgen.pipeline.presets import shipped
from mapgen.stages import BUILT_IN

Plugin = str | os.PathLike[str] | Stage[Any] | PluginFigure
"""A file or folder, a shipped plugin's name, or the calling program's own stage or figure."""

Found = TypeVar("Found")

ENTRY_POINT_GROUP = "mapgen.stages"
BUILT_IN_SOURCE = "built in"


@dataclass(frozen=True)
class FoundStage:
    stage: Stage[Any]
    source: str


def listed(plugins: Plugin | Iterable[Plugin]) -> list[Plugin]:
    """One plugin may stand for a list of one."""
    return (
        [plugins]
        if isinstance(plugins, str | os.PathLike | Stage | PluginFigure)
        else list(plugins)
    )


def shipped_plugins() -> dict[str, Path]:
    """By name. Their folder lies beside that of the presets."""
    folder = shipped.presets()["8player"].parents[1] / "plugins"
    return {path.stem: path for path in sorted(folder.iterdir()) if _is_plugin(path)}


class Registry:
    """The stages that one run can use. Nothing else in mapgen runs other people's code."""

    def __init__(self, plugins: Iterable[Plugin] = (), installed: bool = True) -> None:
        self.failures: list[str] = []
        """Plugins that could not be imported; they harm only a run that needs them."""
        self._cause: BaseException | None = None
        self._plugins: dict[str, list[FoundStage]] = {}
        self._files: set[Path] = set()
        self.figures: dict[str, PluginFigure] = {}
        points = entry_points(group=ENTRY_POINT_GROUP) if installed else ()
        for point in sorted(points, key=lambda each: each.value):
            package = point.dist.name if point.dist else point.name
            self._add(f"package {package} ({point.value})", point.load)
        self.installed_figures = set(self.figures)
        """These count only where a preset gives them a limit, and not on every map."""
        for plugin in plugins:
            if isinstance(plugin, Stage):
                self._add_stage(plugin)
            elif isinstance(plugin, PluginFigure):
                self._add_figure(plugin)
            else:
                self.add_file(Path(plugin))

    @classmethod
    def built_in(cls) -> "Registry":
        """One that runs nobody else's code."""
        return cls(installed=False)

    def _add_figure(self, figure: PluginFigure) -> None:
        is_built_in = any(figure.name == each.name for each in FIGURES)
        if is_built_in or self.figures.setdefault(figure.name, figure) is not figure:
            raise InputError(f"two figures are named '{figure.name}'. Rename or remove one")

    def _add_stage(self, stage: Stage[Any]) -> None:
        self._add(f"the function {stage.function.__qualname__}", lambda: stage)
        self.find(stage.name)

    def add_file(self, path: Path) -> None:
        """Load a .py file, a folder with an __init__.py, or the shipped plugin of a name."""
        path = _plugin_file(path)
        if (file := path.resolve()) not in self._files:
            self._files.add(file)
            for name in self._add(str(path), partial(_import_file, file), str(file)):
                self.find(name)

    def _add(self, source: str, load: Callable[[], object], file: str | None = None) -> list[str]:
        try:
            with redirect_stdout(sys.stderr):  # standard output is kept for --json
                loaded = load()
            stages, figures = _found_in(loaded, Stage), _found_in(loaded, PluginFigure)
            for stage in stages:
                # Options are built lazily, so a type that no preset can hold shows only now.
                stage.options.model_json_schema()
        except (Exception, SystemExit) as error:
            cause = describe_error(error, file)
            self.failures.append(f"the plugin {source} failed to import: {cause}")
            self._cause = error
            return []
        for figure in figures:
            self._add_figure(figure)
        if not stages and not figures:
            self.failures.append(f"the plugin {source} defines no stage; use @mapgen.stage")
        for stage in stages:
            entries = self._plugins.setdefault(stage.name, [])
            if all(entry.stage is not stage for entry in entries):
                entries.append(FoundStage(stage, source))
        return [stage.name for stage in stages]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN, *self._plugins]))

    def find(self, name: str, phase: Phase | None = None) -> FoundStage:
        """`phase` is where the stage was asked for, so that an error offers what fits there.

        It also tells a plugin's stage from a built-in one that has its name in another phase.
        """
        entries = self._plugins.get(name, [])
        if name in BUILT_IN:
            stage = next(
                s for s in _found_in(import_module(BUILT_IN[name]), Stage) if s.name == name
            )
            entries = [each for each in entries if each.stage is not stage]
            if not entries or any(each.stage.phase == stage.phase for each in entries):
                entries = [FoundStage(stage, BUILT_IN_SOURCE), *entries]
            elif phase == stage.phase:
                return FoundStage(stage, BUILT_IN_SOURCE)
        if len(entries) > 1:
            sources = " and ".join(entry.source for entry in entries)
            raise InputError(f"two stages are named '{name}': {sources}. Rename or remove one")
        if not entries:
            raise InputError(self._why_missing(name, phase)) from self._cause
        return entries[0]

    def _why_missing(self, name: str, phase: Phase | None) -> str:
        if name in shipped_plugins() and not self.failures:
            return (
                f"the stage '{name}' is in a shipped plugin: "
                f"add 'plugins: [{name}]' to the preset, or give --plugin {name}"
            )
        names = self.names
        if phase:
            names = [entry.stage.name for entry in self.survey()[0] if entry.stage.phase == phase]
        return "\n".join([unknown("stage", name, names), *self.failures])

    def survey(self) -> tuple[list[FoundStage], list[str]]:
        """Every stage that a preset can use, and why any other cannot be used."""
        entries, problems = [], list(self.failures)
        for name in self.names:
            try:
                entries.append(self.find(name))
            except InputError as error:
                problems.append(str(error))
        return entries, problems


def _plugin_file(path: Path) -> Path:
    if _is_plugin(path):
        return path
    plugins = shipped_plugins()
    if path.name not in plugins:
        raise InputError(
            f"the plugin {path} is not an existing .py file, a folder with an __init__.py, or one "
            f"of the shipped plugins: {', '.join(plugins)}.{did_you_mean(path.stem, plugins)}"
        )
    return plugins[path.name]


def _source_of(plugin: Path) -> Path:
    return plugin if plugin.suffix == ".py" else plugin / "__init__.py"


def _is_plugin(path: Path) -> bool:
    # os.path.isfile answers False, where Path.is_file raises, for a name that is too long.
    return os.path.isfile(_source_of(path))  # noqa: PTH113


def _found_in(loaded: object, kind: type[Found]) -> list[Found]:
    values = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    return [value for value in values if isinstance(value, kind)]


def _import_file(plugin: Path) -> ModuleType:
    path = _source_of(plugin)
    # A name of its own, so that a plugin called random.py shadows nothing.
    name = f"mapgen_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    for stale in [each for each in list(sys.modules) if each.startswith(f"{name}.")]:
        del sys.modules[stale]
    spec = spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    return module


def describe_error(error: BaseException, file: str | None = None) -> str:
    """The error and its line: the last one in that file or folder, or else in a plugin's code."""
    frames = traceback.extract_tb(error.__traceback__)
    if file:
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(file)]
    else:
        own = [frame for frame in frames if frame.name == "<module>"]
    line = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{line}"
