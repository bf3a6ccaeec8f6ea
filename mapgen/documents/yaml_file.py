"""YAML 1.2 as plain data: no tags, no duplicate keys, and bounded however aliases multiply."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from mapgen.documents.nodes import Node, check_limits
from mapgen.documents.text import MEGABYTE, read_text
from mapgen.errors import InputError

MAX_BYTES = MEGABYTE

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]{1,30}|[0-9]{1,30}(\.[0-9]{0,30})?)([eE][-+]?[0-9]{1,3})?")
_COMMENT = re.compile(r" +#.*")
_QUOTES_AND_COMMENTS = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|#.*")
_VALUE_MARKS = re.compile(r"[,\[{]|- |^ *[^\s:,\[{-][^\n:,\[{]*:", re.MULTILINE)


def read_yaml(path: Path) -> Node:
    return parse_yaml(read_text(path, MAX_BYTES), str(path))


def parse_yaml(text: str, source: str, numbered: bool = True) -> Node:
    """Parse one document. Places are 'source:line', or without `numbered` just the source."""
    # The parser needs many seconds for a megabyte of values, so count them roughly first.
    check_limits(source, 0, len(_VALUE_MARKS.findall(_QUOTES_AND_COMMENTS.sub("", text))))
    builder = _Builder(text, source, numbered)
    try:
        return builder.document()
    except YAMLError as error:
        raise _syntax_error(error, text, builder) from error
    except (AssertionError, ValueError, OverflowError) as error:  # odd directives and escapes
        raise InputError(f"{source}: not valid YAML: {error}") from error


def _syntax_error(error: YAMLError, text: str, builder: "_Builder") -> InputError:
    mark = getattr(error, "problem_mark", None)
    line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
    problem = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
    written = "".join(text.split("\n")[line : line + 1])
    if "\t" in written:
        problem = "this line has a tab; YAML takes spaces only"
    elif written.lstrip().startswith("```"):
        problem = "this line is a chat's code fence; remove the lines with ```"
    elif "\xa0" in "".join(text.split("\n")[max(line - 1, 0) : line + 1]):
        problem = "this line or the one above has a no-break space; type a plain one"
    elif began := getattr(error, "context_mark", None):
        problem += f" ({getattr(error, 'context', 'in what')} from line {began.line + 1})"
    return InputError(f"{builder.place(line)}: not valid YAML: {problem}")


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.style:
        return text
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else text


class _Builder:
    def __init__(self, text: str, source: str, numbered: bool) -> None:
        self.stream: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.text, self.source, self.numbered = text, source, numbered
        self.count = 0
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height

    def place(self, line: int) -> str:
        return f"{self.source}:{line + 1}" if self.numbered else self.source

    def document(self) -> Node:
        root = Node(None, self.place(0))
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                node, _ = self.node(next(self.stream), 0)
                if root.value is not None and node.value is not None:
                    raise InputError(f"{node.place}: a second document begins here; keep one")
                root = root if node.value is None else node
        return root

    def node(self, event: Any, depth: int) -> tuple[Node, int]:
        """The node that begins with `event`, and how many levels lie below it."""
        place, before = self.place(event.start_mark.line), self.count
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"{place}: *{event.anchor} names no finished anchor")
            node, size, height = self.anchors[event.anchor]
            self.count += size
            check_limits(place, depth + height, self.count)
            return node, height
        self.count += 1
        check_limits(place, depth, self.count)
        if event.tag:
            raise InputError(f"{place}: YAML tags (words that begin with !) are not allowed")
        if isinstance(event, events.ScalarEvent):
            node, height = self.scalar(event, place), 0
        elif isinstance(event, events.SequenceStartEvent):
            items = [self.node(each, depth + 1) for each in self.until_end()]
            node = Node([item for item, _ in items], place)
            height = max((below + 1 for _, below in items), default=0)
        else:
            entries, height = self.mapping(depth)
            node = Node(entries, place)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.count - before, height)
        return node, height

    def scalar(self, event: Any, place: str) -> Node:
        start, end = event.start_mark, event.end_mark
        lines: list[Node] = []
        if end.line > start.line and event.style not in ("'", '"'):
            numbered = enumerate(self.text[start.index : end.index].split("\n"), start.line)
            lines = [Node(line.lstrip(" "), self.place(number)) for number, line in numbered]
            if event.style:
                del lines[0]  # the | or > of a block
        comment = None if event.style else _COMMENT.match(self.text, end.index)
        return Node(_scalar(event), place, event.value, tuple(lines), comment[0] if comment else "")

    def until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> tuple[dict[str, Node], int]:
        entries: dict[str, Node] = {}
        height = 0
        for key in self.until_end():
            place = self.place(key.start_mark.line)
            if not isinstance(key, events.ScalarEvent):
                raise InputError(f"{place}: a key must be a plain word")
            if key.value in entries:
                first = entries[key.value].place
                raise InputError(f"{place}: '{key.value}' is given twice, first at {first}")
            node, below = self.node(next(self.stream), depth + 1)
            if node.typed == "" and (comment := _COMMENT.match(self.text, key.end_mark.index + 1)):
                node = replace(node, comment=comment[0])
            entries[key.value], height = replace(node, place=place), max(height, below + 1)
        if merge := entries.pop("<<", None):
            for base in merge.value if isinstance(merge.value, list) else [merge]:
                if not isinstance(base.value, dict):
                    raise InputError(f"{merge.place}: << takes a mapping, or a list of them")
                entries = base.value | entries
        return entries, height
