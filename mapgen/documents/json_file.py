"""JSON, with lines found only when there is a mistake to point at."""

import json
import re
from typing import Any

from mapgen.documents.nodes import KeyPath
from mapgen.errors import InputError

_FILLER = re.compile(r"[\s,:]*")


class JsonDocument:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        try:
            self.data = json.loads(text, object_pairs_hook=self._unique, parse_constant=self._odd)
        except json.JSONDecodeError as error:
            hint = ""
            if re.fullmatch(r"\d,\d", text[max(error.pos - 2, 0) : error.pos + 1]):
                hint = " (write decimals with a point)"
            raise InputError(
                f"{source}:{error.lineno}: not valid JSON: {error.msg}{hint}"
            ) from error
        except RecursionError as error:
            raise InputError(f"{source}: nested too deeply") from error
        except ValueError as error:
            raise InputError(f"{source}: a number is too long") from error

    def _unique(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in pairs:
            if key in entries:
                beside = json.dumps(dict(pairs[:1]))[:60]
                raise InputError(f"{self.source}: '{key}' is given twice in the entry {beside}")
            entries[key] = value
        return entries

    def _odd(self, constant: str) -> None:
        raise InputError(f"{self.source}: {constant} is not a number that JSON allows")

    def locate(self, path: KeyPath) -> str:
        """'source:line' of the value at `path`, or of the nearest one above it."""
        position = self._skip(0)
        for key in path:
            position = self._child(position, key) or position
        line = self.text.count("\n", 0, position) + 1
        return f"{self.source}:{line}"

    def _skip(self, position: int) -> int:
        filler = _FILLER.match(self.text, position)
        return filler.end() if filler else position

    def _child(self, position: int, wanted: str | int) -> int | None:
        opener, read = self.text[position], json.JSONDecoder().raw_decode
        if opener not in "[{":
            return None
        position, index = self._skip(position + 1), 0
        while self.text[position] not in "]}":
            key = index
            if opener == "{":
                key, position = read(self.text, position)
                position = self._skip(position)
            if key == wanted:
                return position
            position, index = self._skip(read(self.text, position)[1]), index + 1
        return None
