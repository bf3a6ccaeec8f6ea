"""The playable nations of each game. Their ids differ between the games."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from mapgen.errors import InputError
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.world import Game, Player

Era = Literal["EA", "MA", "LA"]
ERAS: tuple[Era, ...] = get_args(Era)
GAMES: tuple[Game, ...] = ("dom5", "dom6")
GAME_TITLES = {"dom4": "Dominions 4", "dom5": "Dominions 5", "dom6": "Dominions 6"}


def edition_of(game: Game) -> Literal["dom5", "dom6"]:
    """For whatever only a game can take."""
    if game == "none":
        raise InputError("this is for Dominions, and the map is for no game. Set game: dom6")
    return game


@dataclass(frozen=True)
class Nation:
    name: str
    """Without its era."""
    era: Era | None = None
    id: int | None = None
    """None for a mod's nation whose id the game picks."""
    epithet: str = ""
    realm: Realm = Realm.LAND
    also_in_caves: bool = False
    terrain: tuple[Terrain, ...] = ()
    ring: tuple[Terrain, ...] | None = None
    near_sea: bool = False
    near_range: bool = False
    likes_an_island: bool = False
    ideal_cold: int = 0
    mod: str | None = None
    """The file name of the mod that made or changed it."""

    @property
    def title(self) -> str:
        return f"{self.era} {self.name}" if self.era else self.name

    def player(self) -> Player:
        return Player(
            self.title,
            self.id,
            self.realm,
            terrain=self.terrain,
            ring=self.ring,
            near_sea=self.near_sea,
            near_range=self.near_range,
            ideal_cold=self.ideal_cold,
        )


def nations(game: Game) -> list[Player]:
    """Every nation of a game, by id. The players are the caller's to change."""
    return [nation.player() for nation in nation_table(game).values()]


def nation_of(nation_id: int, game: Game) -> Player | None:
    """None for an id that the game does not use, such as a mod's."""
    nation = nation_table(game).get(nation_id)
    return nation.player() if nation else None


def era_of(player: Player) -> Era | None:
    """None without a nation, or for a mod's whose name gives no era."""
    first_word = (player.nation or "").partition(" ")[0].upper()
    return next((era for era in ERAS if era == first_word), None)


@cache
def nation_table(game: Game) -> dict[int, Nation]:
    table: dict[int, Nation] = {}
    if game == "none":
        return table
    for line in Path(__file__).with_name("nations.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        title, epithet, cold, *cells = (cell.strip() for cell in line.split("|"))
        number, *traits = cells[GAMES.index(game)].split()
        if number == "-":
            continue
        realm = traits.pop(0)[1:] if traits and traits[0].startswith("@") else "land"
        recipe = " ".join(cells[len(GAMES) :]).split()
        table[int(number)] = Nation(
            title.partition(" ")[2],
            era_of(Player(title)),
            int(number),
            epithet,
            Realm.LAND if realm == "either" else Realm(realm),
            also_in_caves=realm == "either",
            terrain=tuple(map(Terrain, traits)),
            ring=tuple(Terrain(word) for word in recipe if word not in ("near_sea", "island"))
            or None,
            near_sea="near_sea" in recipe,
            likes_an_island="island" in recipe,
            ideal_cold=int(cold),
        )
    return dict(sorted(table.items()))
