"""Changing single lines of a .map. Every other line stays byte for byte."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from mapgen.dominions import scripting
from mapgen.dominions.map_reader import parse_bytes, parse_map
from mapgen.dominions.mapfile import MapFile, Statement
from mapgen.model.imported.origin import Original

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_NUMBER = re.compile(rb"(?<![\w.-])[+-]?[0-9]+")
_COMMENT = re.compile(rb"[ \t]*--[^\r\n]*")
_RUN = re.compile(rb"([^#-]*#pb(?:[^0-9+-]+[+-]?[0-9]+){3}[^0-9+-]+)([0-9]{1,9})", re.IGNORECASE)
_parsed: WeakKeyDictionary[Original, MapFile] = WeakKeyDictionary()


def parsed(original: Original) -> MapFile:
    """Shared among all who ask: do not change it."""
    if original not in _parsed:
        _parsed[original] = parse_bytes(original.text, original.name)
    return _parsed[original]


def original_of(name: str, content: bytes, text: str) -> Original:
    """`text` is the content as decoded already, which spares doing that again."""
    original = Original(name, content)
    _parsed[original] = parse_map(text, name)
    return original


class MapText:
    """`file` and its statements stay those of the text as it was; `finished` gives the new one."""

    def __init__(self, original: Original) -> None:
        self.original, self.file = original, parsed(original)
        text = original.text.removeprefix(_BYTE_ORDER_MARK)
        self._mark = original.text[: len(original.text) - len(text)]
        self._lines = text.splitlines(keepends=True)
        self._line_end = b"\r\n" if self._lines[0].endswith(b"\r\n") else b"\n"
        self._added: dict[int, list[bytes]] = {}
        """By the line that they come before."""
        self._by_command: dict[str, list[Statement]] = {}
        for statement in self.file.statements:
            self._by_command.setdefault(statement.command, []).append(statement)

    def find(self, *commands: str) -> list[Statement]:
        return [each for command in commands for each in self._by_command.get(command, [])]

    def about(self, command: str, *provinces: int) -> list[Statement]:
        """Those that begin with these numbers, in any order."""
        wanted = sorted(provinces)
        return [
            each for each in self.find(command) if sorted(each.numbers[: len(wanted)]) == wanted
        ]

    def set_number(self, statement: Statement, place: int, value: int) -> None:
        index = statement.lines[0]
        line = self._lines[index]
        found = list(_NUMBER.finditer(line, line.index(b"#")))[place]
        self._lines[index] = b"%s%d%s" % (line[: found.start()], value, line[found.end() :])

    def remove(self, statements: Iterable[Statement]) -> None:
        """A comment on the same line stays."""
        for statement in statements:
            self.rewrite(statement, "")

    def rewrite(self, statement: Statement, line: str) -> None:
        last = self._lines[statement.lines[-1]]
        comment = _COMMENT.search(last.rpartition(b'"')[2])
        text = (line.encode() + (comment[0] if comment else b"")).strip()
        for index in statement.lines:
            self._lines[index] = b""
        self._lines[statement.lines[0]] = text + self._line_end if text else b""

    def disable(self, statement: Statement) -> None:
        """Make it a comment."""
        for index in statement.lines:
            self._lines[index] = b"-- " + self._lines[index]

    def disable_with_followers(self, statements: Iterable[Statement]) -> None:
        """With the lines that make no sense without them, such as a commander's units."""
        chosen, every = set(statements), self.file.statements
        indexes = [index for index, each in enumerate(every) if each in chosen]
        for index in scripting.with_followers([each.text for each in every], indexes):
            self.disable(every[index])

    def edit(self, statement: Statement, change: Callable[[bytes], bytes]) -> None:
        """Change each of its lines, in whatever encoding the file has."""
        for index in statement.lines:
            self._lines[index] = change(self._lines[index])

    def move(self, statement: Statement, before: int) -> None:
        for index in statement.lines:
            moved = self._lines[index].rstrip(b"\r\n") + self._line_end
            self._added.setdefault(before, []).append(moved)
            self._lines[index] = b""

    def add(self, lines: Iterable[str], after: Statement | None = None) -> None:
        """By default at the end."""
        self.insert(lines, after.lines.stop if after else len(self._lines))

    def insert(self, lines: Iterable[str], before: int) -> None:
        if added := [line.encode() + self._line_end for line in lines]:
            self._added.setdefault(before, []).extend(added)

    def add_beside(self, lines: Iterable[str], *commands: str) -> None:
        """After the last line of the first of these commands that the file has."""
        found = next(filter(None, map(self.find, commands)), None)
        self.add(lines, found[-1] if found else None)

    def set_header(self, command: str, arguments: str = "") -> None:
        """A command that comes once."""
        line = f"#{command} {arguments}".rstrip()
        if statements := self.find(command):
            for statement in statements:
                if statement.arguments.strip('"') != arguments:
                    self.rewrite(statement, line)
        elif command == "dom2title" or not self.find("imagefile", "dom2title"):
            self.insert([line], self.first_line)
        else:
            self.add_beside([line], "imagefile", "dom2title")

    @property
    def first_line(self) -> int:
        """Of the first command."""
        return self.file.statements[0].lines[0]

    def substitute(self, pattern: bytes, replacement: bytes) -> None:
        """In the comments before the first command."""
        for index in range(self.first_line):
            self._lines[index] = re.sub(pattern, replacement, self._lines[index])

    def renumber_runs(self, renumbered: Callable[[int], int]) -> None:
        for index, line in enumerate(self._lines):
            if run := _RUN.match(line):
                self._lines[index] = b"%s%d%s" % (
                    run[1],
                    renumbered(int(run[2])),
                    line[run.end() :],
                )

    def finished(self) -> Original:
        """The same object, if nothing has changed."""
        lines = [*self._lines, b""]
        if len(self._lines) in self._added and lines[-2][-1:] not in b"\r\n":
            lines[-2] += self._line_end
        for index, added in self._added.items():
            lines[index] = b"".join([*added, lines[index]])
        text = self._mark + b"".join(lines)
        return self.original if text == self.original.text else replace(self.original, text=text)
