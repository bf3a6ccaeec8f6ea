"""Changing a map's game. The user must confirm whatever that loses or puts in doubt."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Literal

from mapgen.dominions import masks, scripting
from mapgen.dominions.faults.fault import listed, provinces
from mapgen.dominions.limits import NATION_IDS
from mapgen.dominions.nations import GAME_TITLES, nation_table
from mapgen.dominions.numbering import province_numbers
from mapgen.dominions.roster import find_nation
from mapgen.errors import InputError, Problem, Remedy
from mapgen.model.world import Game, Player, World

Choice = Literal["keep", "drop"]

# mapgen has no list of either game's units, sites, items, forts and population types.
_CATALOGUED = frozenset(
    ["commander", "god", "units", "bodyguards", "additem", "feature", "knownfeature"]
) | {"fort", "poptype"}
_MOST_LINES_SHOWN = 60


@dataclass
class Conversion:
    old: masks.Edition | Game
    new: Game
    choice: Choice | None
    doubtful: dict[str, list[str]] = field(default_factory=dict)
    """Lines that the new game reads, perhaps as something else, each with its places."""
    lost: dict[str, list[object]] = field(default_factory=dict)
    """Phrases, each with what fills its {}."""

    def lose(self, phrase: str, *items: object) -> None:
        self.lost.setdefault(phrase, []).extend(items)

    def keeps_doubtful(self, line: str, place: str) -> bool:
        self.doubtful.setdefault(line, []).append(place)
        return self.choice != "drop"

    def nation_id(self, old_id: int) -> int | None:
        """None where no id is known in the new game. A mod's nation keeps a free id."""
        if old_id < NATION_IDS.start:
            return old_id
        if self.old == "dom4":
            return None
        ids = {nation.title: number for number, nation in nation_table(self.new).items()}
        if known := nation_table(self.old).get(old_id):
            return ids.get(known.title)
        return None if old_id in ids.values() else old_id

    def is_mods(self, old_id: int) -> bool:
        if self.old == "dom4" or old_id < NATION_IDS.start:
            return False
        return old_id not in nation_table(self.old)

    def keeps(self, line: str, place: str) -> bool:
        """Whether a scenario command or a line that names a nation goes to the new game."""
        nations = scripting.nations_in(line)
        if self.new == "none" or scripting.is_lacking(line, self.new):
            self.lose("the lines {}, which it cannot read", f"'{line}'")
            return False
        if gone := [each for each in nations if self.nation_id(each) is None]:
            self.lose("the lines for {}, whose id there is not known", *map(self._nation, gone))
            return False
        if scripting.name_of(line) in _CATALOGUED or any(map(self.is_mods, nations)):
            return self.keeps_doubtful(line, place)
        return True

    def conclude(self, world: World) -> None:
        """Refuse until the user has chosen, and then say what became of each thing."""
        game = GAME_TITLES.get(self.new, "a map for no game")
        lost = [
            f"not carried over to {game}: {phrase.format(listed(dict.fromkeys(items)))}"
            for phrase, items in self.lost.items()
        ]
        doubtful = [f"'{line}' ({listed(places)})" for line, places in self.doubtful.items()]
        if len(doubtful) > _MOST_LINES_SHOWN:
            doubtful[_MOST_LINES_SHOWN:] = [f"and {len(doubtful) - _MOST_LINES_SHOWN} more lines"]
        if self.choice is None and (lost or doubtful):
            raise InputError.of(_refusal(game, lost, doubtful))
        for sentence in lost:
            world.warn(sentence)
        if doubtful:
            done = (
                "kept, and may mean something else in" if self.choice == "keep" else "dropped for"
            )
            world.warn(f"{done} {game}: {', '.join(doubtful)}")

    def _nation(self, old_id: int) -> str:
        known = None if self.old == "dom4" else nation_table(self.old).get(old_id)
        return known.title if known else f"nation {old_id}"


def _refusal(game: str, lost: list[str], doubtful: list[str]) -> list[Problem]:
    problems = [Problem(sentence) for sentence in lost]
    if not doubtful:
        remedy = Remedy("Convert it all the same", "--set convert=drop")
        return [*problems, Problem("the map is not converted, since that would be lost", remedy)]
    lines = "".join(f"\n  {line}" for line in doubtful)
    either_way = " What is not carried over goes either way." if lost else ""
    return [
        *problems,
        Problem(f"these numbers and names may mean something else in {game}, or nothing:{lines}"),
        Problem(
            f"the map is not converted until you choose.{either_way}",
            Remedy("Keep those lines", "--set convert=keep"),
        ),
        Problem("they can also be left out", Remedy("Drop them", "--set convert=drop")),
    ]


def converted(world: World, game: Game, choice: Choice | None) -> World:
    """A copy of a world that mapgen built, for another game."""
    if game == "dom5" and len(world.planes) > 1:
        raise InputError(
            "this world has a cave plane, which Dominions 5 cannot hold, and its starts are fair "
            "only with it. Build the map anew for that game"
        )
    conversion, world = Conversion(world.game, game, choice), deepcopy(world)
    world.players = [_player_for(conversion, player) for player in world.players]
    convert_scenario(conversion, world)
    conversion.conclude(world)
    world.game = game
    return world


def _player_for(conversion: Conversion, player: Player) -> Player:
    if conversion.new == "none":
        return player
    # A map for no game may hold either game's ids, or none.
    games: list[Game] = ["dom5", "dom6"]
    tables = [nation_table(each) for each in games if conversion.old in (each, "none")]
    known = {(nation.title, number) for table in tables for number, nation in table.items()}
    if player.nation and (player.nation, player.nation_id) in known:
        return replace(player, nation_id=find_nation(player.nation, conversion.new).nation_id)
    if player.nation_id is None or conversion.old == "none":
        return player
    if conversion.nation_id(player.nation_id) is None:
        conversion.lose("the id of {}, which is another nation's there", player.nation)
    elif conversion.keeps_doubtful(f"#specstart {player.nation_id}", "a mod's nation"):
        return replace(player, nation_id=conversion.nation_id(player.nation_id))
    return replace(player, nation_id=None)


def convert_scenario(conversion: Conversion, world: World) -> None:
    """The commands and marks that the world itself holds."""
    world.commands = _converted_lines(conversion, world.commands, "the whole map")
    for province, number in province_numbers(world).items():
        province.commands = _converted_lines(conversion, province.commands, provinces([number]))
        if conversion.new != "none":
            paths = masks.path_bits(conversion.new)
            for path in set(province.site_paths) - paths.keys():
                conversion.lose(f"the {path} sites of province {{}}", number)
            province.site_paths = tuple(each for each in province.site_paths if each in paths)


def _converted_lines(conversion: Conversion, lines: list[str], place: str) -> list[str]:
    going = [index for index, line in enumerate(lines) if not conversion.keeps(line, place)]
    dropped = scripting.with_followers(lines, going)
    if any(scripting.name_of(lines[index]) == "commander" for index in dropped):
        # Without its scripted defenders, the province gets the game's own back.
        dropped |= {index for index, line in enumerate(lines) if line == scripting.CLEAR}
    return [_renumbered(conversion, line) for i, line in enumerate(lines) if i not in dropped]


def _renumbered(conversion: Conversion, line: str) -> str:
    command, *words = line.split(" ")
    for place in scripting.nation_places(scripting.name_of(line)):
        words[place] = str(conversion.nation_id(int(words[place])))
    return " ".join([command, *words])
