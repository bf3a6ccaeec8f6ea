"""Plain data in which every value remembers where it was written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from mapgen.errors import InputError, Remedy

KeyPath = Sequence[str | int]

MAX_DEPTH = 20
MAX_VALUES = 100_000
_COUNTED: dict[str | int, str] = {"players": "player", "scenario": "scenario entry"}


@dataclass(frozen=True)
class Node:
    value: Any
    """A scalar, a list of nodes, or a dict of nodes."""
    place: str
    """Such as 'duel.yaml:12' or '--set seed=x'."""
    typed: str | None = None
    """A file's scalar as it stands there, without quotes: '007' for the number 7."""
    lines: tuple["Node", ...] = ()
    """The lines of a text that has several, which YAML may have joined into one."""
    comment: str = ""
    """What follows a scalar without quotes on its line, such as ' # the title'."""

    @classmethod
    def of(cls, data: Any, place: str) -> "Node":
        """Wrap data that came from a program, under the same limits as a file."""
        count = 0

        def wrap(value: Any, depth: int) -> Node:
            nonlocal count
            count += 1
            check_limits(place, depth, count)
            if isinstance(value, Mapping):
                return cls({str(key): wrap(item, depth + 1) for key, item in value.items()}, place)
            if isinstance(value, list | tuple):
                return cls([wrap(item, depth + 1) for item in value], place)
            return cls(str(value) if isinstance(value, PurePath) else value, place)

        return wrap(data, 0)

    @classmethod
    def nested(cls, keys: Sequence[str], value: "Node") -> "Node":
        """The mappings that lead to a value, the first key outermost."""
        for key in reversed(keys):
            value = cls({key: value}, value.place)
        return value

    def entries(self) -> list["Node"]:
        """Those of a list, for which a single value may stand."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def locate(self, path: KeyPath) -> str:
        """The place of the value at `path`, or of the nearest one above it."""
        node = self
        for key in path:
            if has_key(node.value, key):
                node = node.value[key]
        return node.place


def merged(base: Node | None, top: Node) -> Node:
    """Mappings are merged key by key; anything else is replaced."""
    if base is None or not (isinstance(base.value, dict) and isinstance(top.value, dict)):
        return top
    changed = {key: merged(base.value.get(key), node) for key, node in top.value.items()}
    return Node(base.value | changed, top.place)


def has_key(container: Any, key: str | int) -> bool:
    if isinstance(container, list):
        return isinstance(key, int) and 0 <= key < len(container)
    return isinstance(container, dict) and key in container


def check_limits(place: str, depth: int, count: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{place}: nested more than {MAX_DEPTH} levels deep")
    if count > MAX_VALUES:
        raise InputError(f"{place}: more than {MAX_VALUES:,} values, with aliases expanded")


def dotted(path: KeyPath) -> str:
    """A path as --set writes it, but for the entries that people count from 1."""
    if len(path) > 1 and path[0] in _COUNTED and isinstance(path[1], int):
        entry = f"{_COUNTED[path[0]]} {path[1] + 1}"
        return f"{entry}, {dotted(path[2:])}" if path[2:] else entry
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in path).lstrip(
        "."
    )


def mistake(place: str, path: KeyPath, message: str, remedy: Remedy | None = None) -> InputError:
    return located(place, path, InputError(message, remedy))


def located(place: str, path: KeyPath, error: InputError) -> InputError:
    """The error as a mistake in the value at `path`."""
    where = f"{place}: {dotted(path)}" if path else place
    return InputError.of(
        replace(each, place=f"{where}: {each.place}" if each.place else where, path=tuple(path))
        for each in error.problems
    )
