"""Reading anyone's .map text. A line that cannot be used is recorded, and the rest is read."""

import re
from itertools import islice
from pathlib import Path

from mapgen.documents.text import decode, read_text
from mapgen.dominions import limits, scripting
from mapgen.dominions.mapfile import INTEGER, LANE_MARK, WRAP_COMMANDS, MapFile, Statement
from mapgen.errors import InputError
from mapgen.model.invariants import MAX_POPULATION

MAX_COMMANDS = 100_000
"""Besides `#pb`: several times what the largest playable map needs."""
MAX_NUMBER = 4000
"""Of a province: twice what the games take, and small enough for 16 bits over all planes."""

# The commands that hold only numbers. "p" stands for a province, "n" for any other number.
_ARGUMENTS = {
    "terrain": "pn",
    "neighbour": "pp",
    "neighbourspec": "ppn",
    "pb": "nnnn",
    "mapsize": "nn",
    "gate": "nn",
    "start": "p",
    "nostart": "p",
    "specstart": "np",
    "teamstart": "pn",
    "allowedplayer": "n",
    "land": "p",
    "setland": "p",
    "population": "n",
}
_OTHERS = """
    dom2title imagefile description landname wraparound hwraparound vwraparound nowraparound
    domversion winterimagefile mapnohide nodeepcaves nodeepchoice planename defaultmapzoom scale
"""
COMMANDS = frozenset([*_ARGUMENTS, *_OTHERS.split(), *scripting.COMMANDS])

# Nearly all of a file is #pb lines, so whole blocks of them are matched at once.
# Spelt out, a repeat is quicker, and the form that programs write is three times as quick again.
_PLAIN_RUN = "#pb" + " [0-9]{1,9}+" * 4 + r"\n"
_ANY_RUN = r"[ \t]*+#pb" + r"[ \t]++[0-9]{1,9}+" * 4 + r"[ \t]*+(?:\n|--.*+\n)\n*+"
_STATEMENT = re.compile(
    rf"^(?P<runs>(?:{_PLAIN_RUN}|{_ANY_RUN}){{1,4096}}+)"
    r"|^[ \t]*+#(?P<command>\w*+)(?P<rest>.*+)",
    re.MULTILINE,
)
_UNMARKED = r'|^[ \t]*+(?P<unmarked>[A-Za-z_2]{3,20}+)[ \t]++[0-9"]'
_LINE = re.compile(_STATEMENT.pattern + _UNMARKED, re.MULTILINE)
_MOST_DOUBTS = 20
_LINE_ENDS = re.compile(r"[ \t]*+(--|\n)")
_NAME = re.compile(r'\s*+(\S++)\s*+(?:"(.*)"|(.*))')
_ODD_SPACES = re.compile("[\xa0\u2000-\u200b\u202f\ufeff]")


class _BadLine(Exception):
    """Why a command cannot be used."""


def read_map(path: Path) -> MapFile:
    return parse_map(read_text(path, limits.MAX_MAP_BYTES), path.name)


def parse_bytes(content: bytes, name: str) -> MapFile:
    return parse_map(decode(content, name, limits.MAX_MAP_BYTES), name)


def parse_map(text: str, name: str) -> MapFile:
    """Parse text with LF line ends. `name` is the file's, for messages."""
    if not text.isascii():
        text = _ODD_SPACES.sub(" ", text)
    file = _Reader(text if text.endswith("\n") else text + "\n", name).read()
    if not file.count:
        raise InputError(f"{name} is not a Dominions map: it has no #terrain or #neighbour line")
    return file


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.file = MapFile(name)
        self.position = 0
        self.line = 1
        self.land: int | None = None
        self.leader: str | None = None

    def read(self) -> MapFile:
        file, counted = self.file, 0
        if editor := re.search(r"^--.*Map file for Dominions ([456])", self.text[:400], re.M):
            file.saved_by = f"dom{editor[1]}"
        matches = list(islice(_LINE.finditer(self.text), MAX_COMMANDS + 1))
        if len(matches) > MAX_COMMANDS:
            raise InputError(f"{file.name} has over {MAX_COMMANDS:,} commands besides #pb")
        for match in matches:
            if match.start() < self.position:  # within a description
                continue
            self.position = match.end()
            if block := match["runs"]:
                file.run_lines.append(block)
                continue
            self.line += self.text.count("\n", counted, match.start())
            counted = match.start()
            if word := match["unmarked"]:
                if word.lower() in COMMANDS:
                    self._doubt(f"'{word}' lacks its #, so the game skips the line")
                continue
            command = match["command"].lower()[:40]
            try:
                self._command(command, match["rest"])
            except _BadLine as reason:
                file.bad_lines.append(f"line {self.line}: #{command} {reason}")
            end = self.line + self.text.count("\n", match.end(), self.position)
            arguments = match["rest"].partition("--")[0].strip()
            lines = range(self.line - 1, end)
            file.statements.append(Statement(command, arguments, lines, self.land))
        return file

    def _command(self, command: str, rest: str) -> None:
        file, bare = self.file, rest.partition("--")[0].strip()
        self._check_ranges(command, bare)
        if command in scripting.COMMANDS and command not in ("land", *scripting.SETTINGS):
            self.leader = command if command in scripting.LEADERS else self.leader
            scope = scripting.COMMANDS[command].scope
            is_gods = scope == "commander" and self.leader == "god"
            owner = None if scope == "map" or is_gods else self.land
            file.commands.setdefault(owner, []).append(f"#{command} {bare}".rstrip())
        elif command in _ARGUMENTS:
            self._numeric(command, _numbers(bare, _ARGUMENTS[command]))
        elif command == "landname":
            number, quoted, unquoted = name.groups("") if (name := _NAME.match(rest)) else [""] * 3
            file.names[_numbers(number, "p")[0]] = quoted or unquoted.partition("--")[0].strip()
        elif command == "description":
            file.description = self._description(rest.strip()) if bare[:1] == '"' else bare
        elif command == "dom2title":
            file.title = bare
        elif command == "imagefile":
            file.image = bare.strip('"')
        elif command in WRAP_COMMANDS:
            x, y = WRAP_COMMANDS[command]
            file.wraps = (file.wraps[0] or x, file.wraps[1] or y)
        elif command in COMMANDS:
            file.settings[command] = bare.strip('"')
        else:
            file.unknown_commands.setdefault(command, self.line)

    def _line_before(self) -> str:
        end = max(self.text.rfind("\n", 0, self.position), 0)
        return self.text[self.text.rfind("\n", 0, end) + 1 : end]

    def _doubt(self, what: str) -> None:
        if len(self.file.doubts) < _MOST_DOUBTS:
            self.file.doubts.append(f"line {self.line}: {what}")

    def _check_ranges(self, command: str, bare: str) -> None:
        known = scripting.COMMANDS.get(command)
        kinds = (
            [range(MAX_POPULATION + 1)] if command == "population" else known and known.arguments
        )
        for word, kind in zip(bare.split(maxsplit=4), kinds or (), strict=False):
            if isinstance(kind, range) and INTEGER.fullmatch(word) and int(word) not in kind:
                self._doubt(
                    f"#{command} has {word}, where the manuals allow {kind[0]} to {kind[-1]}"
                )

    def _description(self, opened: str) -> str:
        if '"' in opened[1:]:
            return opened[1 : opened.rindex('"')]
        # A quote that ends its line closes the text. Any other may open a later command's, so
        # the text then stops at the next command rather than take in the rest of the file.
        start, close = self.position, self.text.find('"', self.position)
        if close < 0 or not _LINE_ENDS.match(self.text, close + 1):
            following = _STATEMENT.search(self.text, start)
            close = self.text.rfind('"', start, following.start() if following else None)
        if close < 0:
            raise _BadLine("has no closing quote")
        self.position = close + 1
        return opened[1:] + self.text[start:close]

    def _numeric(self, command: str, values: list[int]) -> None:
        file = self.file
        match command, values:
            case "terrain", [number, mask]:
                file.terrain[number] = mask % 2**64
            case "neighbour" | "neighbourspec", [a, b, *_] if a == b:
                raise _BadLine(f"links province {a} to itself")
            case "neighbour", [a, b]:
                file.links.setdefault(pair := (min(a, b), max(a, b)), 0)
                if self._line_before().strip().lower() == LANE_MARK:
                    file.lanes.add(pair)
            case "neighbourspec", [a, b, mask]:
                if (pair := (min(a, b), max(a, b))) not in file.links:
                    raise _BadLine(f"{a} {b} has no #neighbour line before it, so it is dropped")
                file.links[pair] = mask
            case "pb", [x, y, length, owner]:
                if max(map(abs, values)) >= 10**9:
                    raise _BadLine("has a number beyond any picture")
                # The game's own editor saves some unowned pixels under negative numbers.
                file.run_lines.append(f"#pb {x} {y} {length} {max(owner, 0)}")
            case "mapsize", [width, height]:
                if min(width, height) < 1:
                    raise _BadLine("needs a width and a height above 0")
                limits.check_image_size(width, height, f"{file.name}, line {self.line}: #mapsize")
                file.size = (width, height)
            case "gate", [number, gate] if number:
                file.gates.append((number, gate))
            case "start", [number]:
                file.starts.append(number)
            case "nostart", [number]:
                file.no_starts.add(number)
            case "specstart", [nation, number]:
                if (first := file.nation_starts.setdefault(nation, number)) != number:
                    raise _BadLine(f"gives nation {nation} a second start, after province {first}")
            case "teamstart", [number, team]:
                file.team_starts[number] = team
            case "allowedplayer", [nation]:
                file.allowed_nations.append(nation)
            case "land" | "setland", [number]:
                self.land = number
                if command == "land":
                    file.emptied.add(number)
            case "population", [population]:
                if self.land is None:
                    raise _BadLine("has no #setland or #land line before it")
                file.population[self.land] = population


def _numbers(text: str, kinds: str) -> list[int]:
    words = text.split(maxsplit=len(kinds))[: len(kinds)]
    if len(words) < len(kinds) or not all(map(INTEGER.fullmatch, words)):
        wanted = f"{len(kinds)} whole numbers" if len(kinds) > 1 else "a whole number"
        raise _BadLine(f"needs {wanted}, not '{text[:40]}'")
    values = [int(word) for word in words]
    for kind, value in zip(kinds, values, strict=True):
        if kind == "p" and not 1 <= value <= MAX_NUMBER:
            raise _BadLine(f"names province {value}, which no map has")
    return values
