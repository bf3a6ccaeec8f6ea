"""Finding stages: built in, installed under an entry point, or in a plugin file."""

import hashlib
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from mapgen.documents.checking import unknown
from mapgen.errors import InputError
from mapgen.model.stage import Stage
from mapgen.stages import BUILT_IN

ENTRY_POINT_GROUP = "mapgen.stages"
BUILT_IN_SOURCE = "built in"


@dataclass(frozen=True)
class Entry:
    stage: Stage[Any]
    source: str


class Registry:
    """The stages that one run can use. Nothing else in mapgen runs other people's code."""

    def __init__(self, plugins: Iterable[Path] = ()) -> None:
        self.failures: list[str] = []
        """Plugins that could not be imported; they harm only a run that needs them."""
        self._cause: BaseException | None = None
        self._plugins: dict[str, list[Entry]] = {}
        self._files: set[Path] = set()
        for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.value):
            package = point.dist.name if point.dist else point.name
            self._add(f"package {package} ({point.value})", point.load)
        for path in plugins:
            self.add_file(path)

    def add_file(self, path: Path) -> None:
        if not path.is_file() or path.suffix != ".py":
            raise InputError(f"the plugin {path} is not an existing .py file")
        if path.resolve() not in self._files:
            self._files.add(path.resolve())
            for name in self._add(str(path), partial(_import_file, path.resolve())):
                self.find(name)

    def _add(self, source: str, load: Callable[[], object]) -> list[str]:
        try:
            loaded = load()
        except (Exception, SystemExit) as error:
            self.failures.append(f"the plugin {source} failed to import: {describe_error(error)}")
            self._cause = error
            return []
        stages = _stages_in(loaded)
        if not stages:
            self.failures.append(f"the plugin {source} defines no stage; use @mapgen.stage")
        for stage in stages:
            entries = self._plugins.setdefault(stage.name, [])
            if all(entry.stage is not stage for entry in entries):
                entries.append(Entry(stage, source))
        return [stage.name for stage in stages]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN, *self._plugins]))

    def find(self, name: str) -> Entry:
        entries = self._plugins.get(name, [])
        if name in BUILT_IN:
            stage = next(s for s in _stages_in(import_module(BUILT_IN[name])) if s.name == name)
            entries = [Entry(stage, BUILT_IN_SOURCE), *(e for e in entries if e.stage is not stage)]
        if len(entries) > 1:
            sources = " and ".join(entry.source for entry in entries)
            raise InputError(f"two stages are named '{name}': {sources}. Rename or remove one")
        if not entries:
            message = "\n".join([unknown("stage", name, self.names), *self.failures])
            raise InputError(message) from self._cause
        return entries[0]


def _stages_in(loaded: object) -> list[Stage[Any]]:
    values = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    return [value for value in values if isinstance(value, Stage)]


def _import_file(path: Path) -> ModuleType:
    # A name of its own, so that a plugin called random.py shadows nothing.
    name = f"mapgen_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    return module


def describe_error(error: BaseException, file: str | None = None) -> str:
    """The error and its line: the last one in `file`, or else in a plugin's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if (f.filename == file if file else f.name == "<module>")]
    line = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{line}"
