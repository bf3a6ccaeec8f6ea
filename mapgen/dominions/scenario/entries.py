"""What a scenario says, and the game's commands that say the same."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from mapgen.dominions.limits import MAX_POPULATION
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.scripting import CLEAR, MAX_LINES, quoted
from mapgen.model.kinds import Climate, MagicPath, Terrain
from mapgen.model.stage import Options
from mapgen.model.world import World

Item = TypeVar("Item")
Place = Literal["thrones", "capitals", "rings", "all"]

_LONGEST_NAME = 60
_SINGULARS = {"throne": "thrones", "capital": "capitals", "ring": "rings", "starts": "capitals"}


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _lower_case(value: Any) -> Any:
    return value.strip().lower().replace(" ", "_") if isinstance(value, str) else value


def _command_lines(value: Any) -> Any:
    if None in _as_list(value):
        raise ValueError("to YAML, # begins a comment: quote the command, or leave its # out")
    if not all(isinstance(text, str) for text in _as_list(value)):
        raise ValueError("write each command as in a .map, such as 'unrest 50'")
    return [line for text in _as_list(value) for line in text.split("\n")]


Several = Annotated[list[Item], BeforeValidator(_as_list), Field(max_length=200)]
Word = Annotated[Item, BeforeValidator(_lower_case)]
OpenTerrain = Annotated[
    Terrain, WithJsonSchema({"enum": [each.value for each in Terrain if each != Terrain.WALL]})
]
NameOrId = Annotated[str, Field(min_length=1, max_length=100)] | Annotated[int, Field(ge=1)]
Troops = Annotated[dict[str, Annotated[int, Field(ge=1, le=1000)]], Field(max_length=50)]


class Pick(Options):
    """The provinces that meet every key that is given."""

    place: Several[Word[Place]] = Field(default_factory=list)
    """Throne sites, capitals, the provinces next to capitals, or all."""
    terrain: Several[Word[OpenTerrain]] = Field(default_factory=list)
    """Any of these terrains. It picks no capital, unless `place` asks for those."""
    name: Several[str] = Field(default_factory=list)
    """Provinces by their names, in any letter case."""
    number: Several[Annotated[int, Field(ge=1)]] = Field(default_factory=list)
    """Provinces by their numbers in the game."""
    of: Several[str | int] = Field(default_factory=list)
    """Only these players' capitals or rings: by nation, by name, or by place in the list from 1."""
    count: int | None = Field(None, ge=1)
    """At most so many, drawn by the seed."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.of and not {"capitals", "rings"} & set(self.place):
            raise ValueError("'of' needs a 'place' of capitals or rings")
        if not (self.place or self.terrain or self.name or self.number or self.count):
            raise ValueError("this picks nothing: give a place, a terrain, a name or a number")
        return self


def _pick_from_words(value: Any) -> Any:
    """`[rings, forest]` is `{place: rings, terrain: forest}`."""
    if value is None or isinstance(value, dict):
        return value
    pick: dict[str, list[Any]] = {}
    for word in _as_list(value):
        plain = _lower_case(word) if isinstance(word, str) else ""
        plain = _SINGULARS.get(plain, plain)
        if plain in get_args(Place):
            pick.setdefault("place", []).append(plain)
        elif plain in list(Terrain):
            pick.setdefault("terrain", []).append(plain)
        else:
            pick.setdefault("number" if type(word) is int else "name", []).append(word)
    return pick


class Army(Options):
    commander: NameOrId
    """A unit's name or number."""
    name: str | None = Field(None, max_length=_LONGEST_NAME)
    """The commander's own name."""
    units: Troops = Field(default_factory=dict)
    """How many there are of each unit."""
    bodyguards: Troops = Field(default_factory=dict)
    """Likewise, for those that guard the commander."""
    items: Several[str] = Field(default_factory=list)
    """The commander's magic items, by name."""
    magic: dict[MagicPath, Annotated[int, Field(ge=0, le=10)]] = Field(default_factory=dict)
    """The commander's level in each path."""
    xp: int | None = Field(None, ge=0, le=900)
    """The commander's experience."""

    def lines(self) -> Iterator[str]:
        yield f"#commander {quoted(self.commander)}"
        if self.name:
            yield f"#comname {quoted(plain_text(self.name, _LONGEST_NAME) or self.name)}"
        if self.xp is not None:
            yield f"#xp {self.xp}"
        for path, level in self.magic.items():
            yield f"#mag_{'priest' if path == MagicPath.HOLY else path} {level}"
        yield from (f"#additem {quoted(item)}" for item in self.items)
        yield from (f"#bodyguards {n} {quoted(unit)}" for unit, n in self.bodyguards.items())
        yield from (f"#units {n} {quoted(unit)}" for unit, n in self.units.items())


class Entry(Options):
    pick: (
        Annotated[
            Pick,
            BeforeValidator(
                _pick_from_words, json_schema_input_type=Pick | str | int | list[str | int]
            ),
        ]
        | None
    ) = None
    """The provinces to change. Without it, the entry has `commands` for the whole map."""
    climate: Word[Climate] | None = None
    """Makes them colder or warmer."""
    many_sites: bool | None = None
    """Gives them a higher chance of magic sites."""
    site_paths: Several[Word[MagicPath]] | None = None
    """The paths to which their sites lean."""
    no_start: bool | None = None
    """Closes them to players whom the game places by itself."""
    population: int | None = Field(None, ge=0, le=MAX_POPULATION)
    """Fixes how many people live in each."""
    poptype: int | None = None
    """The game's number of the population type, which decides what can be recruited."""
    sites: Several[NameOrId] = Field(default_factory=list)
    """Hidden magic sites, by name or number."""
    known_sites: Several[NameOrId] = Field(default_factory=list)
    """Magic sites that need no searching."""
    fort: int | None = None
    """The game's number of a fort."""
    temple: bool = False
    """Builds a temple."""
    lab: bool = False
    """Builds a laboratory."""
    clear: bool = False
    """Removes the defenders that the game would put there."""
    defenders: Several[Army] = Field(default_factory=list)
    """Armies to add."""
    commands: Annotated[list[str], BeforeValidator(_command_lines)] = Field(
        default_factory=list, max_length=MAX_LINES
    )
    """Other commands of the manuals."""

    @model_validator(mode="after")
    def _has_a_target(self) -> Self:
        stated = self.model_dump(exclude_defaults=True).keys() - {"pick", "commands"}
        if self.pick is None and stated:
            raise ValueError(f"'{min(stated)}' needs a 'pick', such as 'pick: thrones'")
        return self

    def lines(self) -> Iterator[str]:
        """Not yet checked against the game."""
        for line, wanted in ((CLEAR, self.clear), ("#temple", self.temple), ("#lab", self.lab)):
            if wanted:
                yield line
        for command, number in (("poptype", self.poptype), ("fort", self.fort)):
            if number is not None:
                yield f"#{command} {number}"
        yield from (f"#feature {quoted(site)}" for site in self.sites)
        yield from (f"#knownfeature {quoted(site)}" for site in self.known_sites)
        for army in self.defenders:
            yield from army.lines()
        yield from self.commands


Entries = Several[Entry]


def entries_of(world: World) -> list[Entry]:
    """Those of the preset that made it."""
    stored = world.preset.get("scenario") or []
    return [Entry.model_validate(each) for each in _as_list(stored)]
