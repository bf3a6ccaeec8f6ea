"""The top of a preset: everything but its phases."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from mapgen.dominions.limits import name_problem, title_problem
from mapgen.dominions.nations import Era
from mapgen.dominions.scenario.entries import Entries
from mapgen.fairness.options import FairnessOptions
from mapgen.model.kinds import Realm
from mapgen.model.options import as_text
from mapgen.model.stage import Options
from mapgen.model.world import Game, Wrap
from mapgen.pipeline.presets import synonyms
from mapgen.pipeline.presets.map_names import file_name

MIN_PLAYERS, MAX_PLAYERS = 2, 100
MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exact
MAX_PLAYER_NAME = 40


def _usable_name(name: str) -> str:
    if problem := name_problem(name):
        raise ValueError(problem)
    return name


def _usable_title(title: str, others: ValidationInfo) -> str:
    game = others.data.get("game", "dom6")
    if problem := name_problem(file_name(title, game), game) or title_problem(title, game):
        raise ValueError(problem)
    return title


Name = Annotated[str, AfterValidator(_usable_name)]
# To Python, false is 0.
Nobody = Annotated[Literal[0], BeforeValidator(lambda value: None if value is False else value)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Text = Annotated[str, BeforeValidator(as_text)]
# Which terrains are allowed depends on the realm, so they are checked when that is known.
TerrainWord = Annotated[str, BeforeValidator(synonyms.terrain)]
TeamNumber = Annotated[int, Field(ge=0, le=MAX_PLAYERS)]
TeamName = Annotated[str, Field(min_length=1, max_length=MAX_PLAYER_NAME)]


class PlayerSettings(Options):
    nation: Annotated[str, Field(max_length=160)] | int | None = None
    """A name such as 'EA Ulm', or an id. With `id`, the name of a mod's nation."""
    player: Annotated[Text, Field(max_length=MAX_PLAYER_NAME)] | None = None
    """Who plays it; shown in the preview and the report."""
    id: int | None = Field(None, ge=5, le=499)
    """The id of a nation from a mod."""
    modded: bool | None = None
    """The nation is a mod's, and is taken as it is written even without an `id`."""
    realm: Annotated[Realm, BeforeValidator(synonyms.realm)] | None = None
    """Where the player starts; by default where the nation does, or on land."""
    terrain: TerrainWord | Annotated[list[TerrainWord], Field(max_length=8)] | None = None
    """The capital's terrain, or several with the best first; by default what the nation likes."""
    ring: list[TerrainWord] | None = Field(None, max_length=4)
    """Terrains that the capital's ring must hold; by default those of the nation's recipe."""
    near_sea: bool | None = None
    """The ring must touch the sea; by default for nations that sail."""
    ideal_cold: int | None = Field(None, ge=-5, le=5)
    """The temperature that the player prefers, hot below 0; by default the nation's."""
    team: Annotated[TeamNumber | TeamName, BeforeValidator(synonyms.team)] | None = None
    """Players with the same number or word are allies."""


def _entry_from_nation(value: Any) -> Any:
    return {"nation": value} if isinstance(value, str | int) else value


PlayerList = list[
    Annotated[
        PlayerSettings,
        BeforeValidator(_entry_from_nation, json_schema_input_type=PlayerSettings | str | int),
    ]
]


class Settings(Options):
    players: Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | Nobody | PlayerList
    """How many players there are, or one entry for each. With 0 the map has no starts."""
    game: Annotated[Game, BeforeValidator(synonyms.game)] = "dom6"
    """The game that the map is for. With none, no game's limits hold and its files are left out."""
    era: Annotated[Era, BeforeValidator(synonyms.era)] | None = None
    """The era of nations that are named without one; by default that of the others."""
    wrap: Annotated[Wrap, BeforeValidator(synonyms.wrap)] = "both"
    """Which edges of the picture are joined."""
    theme: str | dict[str, Any] = "atlas"
    """A shipped theme's name, a theme file's path, or a mapping that changes one."""
    name: Annotated[Text, AfterValidator(_usable_title)] | None = None
    """The map's title, from which its files are named; by default one is drawn."""
    seed: Seed | None = None
    """The same preset and seed give the same map; by default one is drawn."""
    thrones: int | None = Field(None, ge=0, le=1000)
    """How many throne sites there are in all; by default as many as the layout gives."""
    fairness: FairnessOptions | None = None
    """What counts as fair. It changes, key by key, the rules of a preset that this one extends."""
    scenario: Entries | None = None
    """Marks, sites, buildings and defenders for chosen provinces, and commands for the map."""
