"""The nations in a mod's .dm file. A mod is data: nothing in it is run, and no file is opened."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from mapgen.documents.text import MEGABYTE, read_text
from mapgen.dominions import limits, masks
from mapgen.dominions.nations import ERAS, Nation, edition_of, nation_table
from mapgen.dominions.roster import Roster, game_roster
from mapgen.errors import InputError
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.world import Game

MAX_BYTES = 16 * MEGABYTE
MAX_MODS = 20
_MAX_COMMANDS = 20_000
"""Of those that are read here: dozens of times what all of a game's nations need."""
MAX_ALL_COMMANDS = 800_000
"""Counted by their #: what a file of the largest size holds in lines of the usual length."""

# Quoted text may span lines and hold anything. One that lacks its closing quote ends with its
# line: the next quote then follows a command, where a closing one never does.
_STATEMENT = re.compile(
    r"^[^\S\n]*+#(?P<command>\w++)[^\S\n]*+"
    r'(?:"(?P<text>[^"\n]*+)"'
    r'|"(?:[^"\n]*+\n(?![^\S\n]*+#\w++[^"\n]*+"[^\s"]))++[^"\n]*+"'
    r'|"?(?P<bare>[^\n]*+))',
    re.MULTILINE,
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(?![0-9])")
_TEXTS = ("name", "epithet")
_NUMBERS = ("era", "cavenation", "likesterr", "hatesterr", "idealcold")
_REALMS = {"uwnation": Realm.SEA, "coastnation": Realm.COAST, "islandnation": Realm.ISLAND}
_LIKED = {
    masks.FOREST: (Terrain.FOREST, Terrain.KELP, Terrain.FOREST_CAVE),
    masks.HIGHLAND: (Terrain.HIGHLAND, Terrain.GORGE, Terrain.CRYSTAL_CAVE),
    masks.SWAMP: (Terrain.SWAMP, Terrain.DRIP_CAVE),
    masks.WASTE: (Terrain.WASTE,),
    masks.FARM: (Terrain.FARM,),
    masks.DEEP: (Terrain.DEEP_SEA,),
}


class _Statement(NamedTuple):
    command: str
    argument: str
    position: int


@dataclass
class _Block:
    """What one #selectnation or #newnation says, up to its #end."""

    id: int | None
    cleared: bool = False
    realm: Realm | None = None
    texts: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Mod:
    name: str
    blocks: list[_Block]


def read_mod(path: Path) -> Mod:
    text = read_text(path, MAX_BYTES)
    if text.count("#") > MAX_ALL_COMMANDS:
        raise InputError(f"{path} has over {MAX_ALL_COMMANDS:,} commands")
    if not _STATEMENT.search(text):
        raise InputError(f"{path} is not a Dominions mod: it has no #command. Give the .dm file")
    return Mod(path.name, list(_blocks(text, path)))


def roster_with(mods: Iterable[Mod], game: Game) -> Roster:
    """The game's nations as the mods leave them. Of two mods that change one, the later wins."""
    if not (mods := list(mods)):
        return game_roster(game)
    numbered, unnumbered = dict(nation_table(game)), []
    for mod in mods:
        for block in mod.blocks:
            before = numbered.get(block.id or 0, Nation("", id=block.id))
            after = _changed(before, block, game)
            if block.id is None:
                unnumbered.append(replace(after, mod=mod.name))
            elif after != before:
                numbered[block.id] = replace(after, mod=mod.name)
    nations = [*(numbered[number] for number in sorted(numbered)), *unnumbered]
    return Roster(game, [nation for nation in nations if nation.name])


def _blocks(text: str, path: Path) -> Iterator[_Block]:
    block, count = None, 0
    for statement in _statements(text):
        command = statement.command
        if command in ("selectnation", "newnation"):
            # The game picks a new nation's id, whatever number follows the command.
            number = _number(statement, text, path) if command == "selectnation" else None
            block = _Block(number) if number is None or number in limits.NATION_IDS else None
            if block:
                yield block
        elif block is None:
            continue
        elif command == "end" or command.startswith(("select", "new")):
            block = None
        elif command == "clearnation":
            block.cleared, block.realm, block.texts, block.numbers = True, None, {}, {}
        elif command in _REALMS:
            block.realm = _REALMS[command]
        elif command in _TEXTS:
            block.texts[command] = " ".join(statement.argument.split())[:60]
        elif command in _NUMBERS:
            block.numbers[command] = _number(statement, text, path)
        else:
            continue
        if (count := count + 1) > _MAX_COMMANDS:
            raise InputError(f"{path} has over {_MAX_COMMANDS:,} commands that describe nations")


def _statements(text: str) -> Iterator[_Statement]:
    for match in _STATEMENT.finditer(text):
        argument = match["text"] or (match["bare"] or "").partition("--")[0].strip()
        yield _Statement(match["command"].lower(), argument, match.start())


def _number(statement: _Statement, text: str, path: Path) -> int:
    if number := _NUMBER.match(statement.argument):
        return int(number.group())
    line = text.count("\n", 0, statement.position) + 1
    raise InputError(
        f"{path}:{line}: #{statement.command} needs a whole number, not '{statement.argument[:40]}'"
    )


def _changed(nation: Nation, block: _Block, game: Game) -> Nation:
    if block.cleared:
        nation = Nation(nation.name, nation.era, nation.id)
    texts, numbers = block.texts, block.numbers
    nation = replace(
        nation,
        name=texts.get("name", nation.name),
        epithet=texts.get("epithet", nation.epithet),
        ideal_cold=max(-5, min(numbers.get("idealcold", nation.ideal_cold), 5)),
    )
    if "era" in numbers:
        nation = replace(nation, era=dict(enumerate(ERAS, 1)).get(numbers["era"]))
    nation = _with_realm(nation, block)
    if "likesterr" in numbers:
        nation = _with_terrains(nation, numbers["likesterr"], game)
    if hated := _terrains(numbers.get("hatesterr", 0)):
        liked = tuple(each for each in nation.terrain if each not in hated)
        nation = replace(nation, terrain=liked, ring=None)
    return nation


def _with_realm(nation: Nation, block: _Block) -> Nation:
    realm = nation.realm
    if (level := block.numbers.get("cavenation")) is not None:
        nation = replace(nation, also_in_caves=level == 1)
        if level >= 2:
            realm = Realm.CAVE
        elif realm == Realm.CAVE:
            realm = Realm.LAND
    if block.realm == Realm.ISLAND:
        realm = Realm.COAST  # it takes a coast too, and only one that sails could leave an island
    elif block.realm:
        realm = block.realm
    if realm == nation.realm:
        return nation
    return replace(nation, realm=realm, terrain=(), ring=None, near_sea=False, near_range=False)


def _with_terrains(nation: Nation, mask: int, game: Game) -> Nation:
    on_land = nation.realm in (Realm.LAND, Realm.COAST)
    near_range = on_land and bool(mask & masks.HIGH_BITS[edition_of(game)].mountains)
    liked = [each for each in _terrains(mask) if nation.realm.holds(each)]
    if near_range and not liked:
        liked = [Terrain.HIGHLAND]
    return replace(nation, terrain=tuple(liked), ring=None, near_range=near_range)


def _terrains(mask: int) -> list[Terrain]:
    """Here a mask is a choice of terrains, each in its forms on land, at sea and in caves."""
    return [form for bit, forms in _LIKED.items() if mask & bit for form in forms]
