"""A world in TripleA's terms: territories, links, nations and the starting position."""

from collections import Counter
from dataclasses import dataclass, field

import networkx as nx

from mapgen import InputError, OptionError, Options, Province, Realm, Terrain, World

from . import names, rules

_PLAINS_POPULATION = 11_000


@dataclass
class Nation:
    name: str
    colour: str
    alliance: str
    capital: int
    money: int = 0


@dataclass
class Territory:
    name: str
    province: Province
    production: int
    is_victory_city: bool = False
    owner: Nation | None = None
    """Whose the land and the units are. At sea, only the units."""
    units: dict[str, int] = field(default_factory=dict)

    @property
    def is_water(self) -> bool:
        return self.province.terrain.is_water

    @property
    def is_impassable(self) -> bool:
        return self.province.terrain == Terrain.WALL


@dataclass
class Game:
    map_name: str
    title: str
    territories: list[Territory]
    """By province id."""
    links: nx.Graph
    """Between province ids."""
    nations: list[Nation]
    """In the order of their turns."""

    @property
    def victory_cities(self) -> int:
        return sum(each.is_victory_city for each in self.territories)

    @property
    def cities_to_win(self) -> dict[str, int]:
        sizes = Counter(nation.alliance for nation in self.nations)
        return {
            alliance: rules.cities_to_win(self.victory_cities, size, len(self.nations))
            for alliance, size in sizes.items()
        }

    def income(self, nation: Nation) -> int:
        return sum(each.production for each in self.territories if each.owner is nation)


def check_lobby(world: World, options: Options) -> None:
    if len(world.players) < 2:
        raise OptionError("", "a TripleA game needs at least 2 players")
    for number, player in enumerate(world.players, 1):
        if player.realm == Realm.SEA:
            raise OptionError(
                "",
                f"player {number} starts at sea, and a TripleA capital must be land that can hold "
                "a factory. The realms coast and island do fit",
            )


def game_of(world: World) -> Game:
    """Raises InputError for a world that TripleA cannot hold, or that nobody could win."""
    check_map(world)
    links = links_of(world)
    reachable = nx.node_connected_component(links, world.starts[0].id)
    for capital in world.starts:
        if capital.id not in reachable:
            raise InputError(
                f"neither armies nor ships can get from the first capital to {capital.name!r}, "
                "so nobody could win the TripleA game"
            )
    provinces = world.surface.provinces
    territories = [
        Territory(name, province, production_of(world, province))
        for name, province in zip(names.territory_names(provinces), provinces, strict=True)
    ]
    for territory in territories:
        province = territory.province
        is_throne = province.throne and province.terrain.is_land and province.id in reachable
        territory.is_victory_city = is_throne or province.start is not None
        territory.units = rules.neutral_army(territory.production, is_throne)
    game = Game(world.name, world.title or world.name, territories, links, _nations(world))
    _place_nations(game)
    return game


def links_of(world: World) -> nx.Graph:
    """Rivers and passes hinder nobody, and a cliff is a link left out."""
    links = nx.empty_graph(len(world.surface.provinces))
    links.add_edges_from(link.ends for link in world.surface.links if not link.impassable)
    links.add_edges_from((a.id, b.id) for a, b in world.gates)
    return links


def production_of(world: World, province: Province) -> int:
    if not province.terrain.is_land:
        return 0
    if province.start is not None:
        return rules.CAPITAL_PRODUCTION
    return rules.production(population_of(world, province))


def population_of(world: World, province: Province) -> float:
    """Where the map fixes none, an estimate from the terrain and the size."""
    if province.population is not None:
        return province.population
    weights = dict(world.rules.weights)
    return float(
        _PLAINS_POPULATION * (weights[province.terrain] or 1) * weights.get(province.size, 1)
    )


def check_map(world: World) -> None:
    if len(world.planes) > 1:
        raise InputError(
            "a TripleA map is one picture, and this map also has a cave plane. "
            "Build it without caves"
        )
    for capital in world.starts:
        if not capital.terrain.is_land:
            raise InputError(f"the capital {capital.name!r} is not land, as TripleA needs it to be")


def _nations(world: World) -> list[Nation]:
    """Teams take turns, so that no team moves all its armies at once."""
    team_names = names.team_names(world.players)
    teams = [team_names.get(player.team) for player in world.players]
    ids = names.nation_names(world.players, team_names.values())
    nations = [
        Nation(name, colour, team or name, capital.id)
        for name, colour, team, capital in zip(
            ids, names.nation_colours(ids), teams, world.starts, strict=True
        )
    ]
    alliances = [nation.alliance for nation in nations]
    order = sorted(range(len(nations)), key=lambda i: alliances[:i].count(alliances[i]))
    return [nations[index] for index in order]


def _place_nations(game: Game) -> None:
    """Each gets its capital and the land beside it, but for what borders on two capitals."""
    claims = Counter(each for nation in game.nations for each in game.links[nation.capital])
    islanders = []
    for nation in game.nations:
        capital = game.territories[nation.capital]
        capital.owner, capital.units = nation, dict(rules.CAPITAL_ARMY)
        ring = [game.territories[each] for each in sorted(game.links[nation.capital])]
        free = [t for t in ring if claims[t.province.id] == 1 and not t.is_victory_city]
        for territory in free:
            if territory.province.terrain.is_land:
                territory.owner, territory.units = nation, dict(rules.RING_ARMY)
        if all(territory.is_water for territory in ring):
            islanders.append(nation)
            for sea in free[:1]:
                sea.owner, sea.units = nation, dict(rules.ISLAND_FLEET)
    for nation in islanders:  # with no land beside it, the capital yields the whole income
        game.territories[nation.capital].production = max(map(game.income, game.nations))
    for place, nation in enumerate(game.nations):
        nation.money = game.income(nation) + rules.late_turn_bonus(place, len(game.nations))
