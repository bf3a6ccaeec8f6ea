"""A province's commands as a host thinks of them: its armies, and the rest."""

import shlex
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from mapgen.dominions.scripting import CLEAR, COMMANDS, MAX_LINES, name_of, quoted
from mapgen.model.stage import Options

Lines = Annotated[list[str], Field(max_length=MAX_LINES)]


class Troop(Options):
    count: int | str
    unit: str
    """A name or a number."""


class Army(Options):
    commander: str
    name: str = ""
    troops: Annotated[list[Troop], Field(max_length=MAX_LINES)] = Field(default_factory=list)
    more: Lines = Field(default_factory=list)
    """The commander's other commands, such as for magic and items."""

    def lines(self) -> Iterator[str]:
        yield f"#commander {quoted(self.commander)}"
        if self.name.strip():
            yield f"#comname {quoted(self.name)}"
        yield from self.more
        for troop in self.troops:
            yield f"#units {quoted(troop.count)} {quoted(troop.unit)}"


class Defenders(Options):
    clear: bool = False
    """Without the defenders that the game would put there."""
    armies: Annotated[list[Army], Field(max_length=MAX_LINES)] = Field(default_factory=list)
    others: Lines = Field(default_factory=list)
    """Sites, buildings and any other commands."""

    @classmethod
    def of(cls, commands: list[str]) -> Self:
        """From checked lines."""
        armies: list[Army] = []
        others = []
        for line in commands:
            name = name_of(line)
            if name == "commander":
                armies.append(Army(commander=shlex.split(line)[1]))
            elif not armies or name not in COMMANDS or COMMANDS[name].scope != "commander":
                others.append(line)
            elif name == "comname":
                armies[-1] = armies[-1].model_copy(update={"name": shlex.split(line)[1]})
            elif name == "units":
                _, count, unit = shlex.split(line)
                armies[-1].troops.append(Troop(count=int(count), unit=unit))
            else:
                armies[-1].more.append(line)
        return cls(clear=CLEAR in others, armies=armies, others=[e for e in others if e != CLEAR])

    def lines(self) -> list[str]:
        """Not yet checked against the game."""
        armies = [line for army in self.armies for line in army.lines()]
        return [*([CLEAR] if self.clear else []), *self.others, *armies]
