"""The manuals' scenario commands: what each takes, and the one way in which mapgen writes it."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Literal, NamedTuple

from mapgen.documents.checking import shown
from mapgen.dominions.nations import GAME_TITLES, GAMES, edition_of
from mapgen.errors import InputError, did_you_mean
from mapgen.model.world import Game

Argument = range | Literal["text", "text or id", "nation", "fraction"]
Scope = Literal["map", "province", "commander"]
FindNation = Callable[[str], int]
"""From a nation's id or name, as typed, to the id to write."""

CLEAR = "#land"
"""Among a province's commands: its usual defenders are removed."""
LEADERS = ("commander", "god")
MAX_LINES = 500
"""For one province, or for the whole map."""
_MAX_TEXT = 100
_WORD = re.compile(r'"([^"]*)"|(--.*)|([^\s"]+)|"')
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')


class Command(NamedTuple):
    scope: Scope
    arguments: tuple[Argument, ...] = ()
    games: tuple[Game, ...] = GAMES


def _between(least: int, most: int) -> range:
    return range(least, most + 1)


_BYTE, _TROOPS, _ID = _between(0, 255), _between(1, 1000), _between(1, 99_999)
_PATHS = ("fire", "air", "water", "earth", "astral", "death", "nature", "blood", "priest")
_SCALES = ("chaos", "lazy", "cold", "death", "unluck", "unmagic")

COMMANDS = {
    "scenario": Command("map", games=("dom5",)),
    "allies": Command("map", ("nation", "nation"), ("dom5",)),
    "victorypoints": Command("map", (_between(1, 1500), _between(1, 7)), ("dom5",)),
    "computerplayer": Command("map", ("nation", _between(1, 5))),
    "cannotwin": Command("map", ("nation",)),
    "nohomelandnames": Command("map"),
    "nonamefilter": Command("map"),
    "maptextcol": Command("map", ("fraction",) * 4),
    "mapdomcol": Command("map", (_BYTE,) * 4),
    "saildist": Command("map", (_between(1, 10),)),
    "features": Command("map", (_between(0, 100),)),
    "victorycondition": Command("map", (_between(0, 6), _between(0, 99_999))),
    "god": Command("map", ("nation", "text or id")),
    "dominionstr": Command("map", ("nation", _between(1, 10))),
    **{f"scale_{scale}": Command("map", ("nation", _between(-5, 5))) for scale in _SCALES},
    "land": Command("province"),
    "poptype": Command("province", (_between(25, 106),)),
    "owner": Command("province", ("nation",)),
    "killfeatures": Command("province"),
    "feature": Command("province", ("text or id",)),
    "knownfeature": Command("province", ("text or id",)),
    "fort": Command("province", (_between(1, 29),)),
    "temple": Command("province"),
    "lab": Command("province"),
    "unrest": Command("province", (_between(0, 500),)),
    "defence": Command("province", (_between(0, 125),)),
    "skybox": Command("province", ("text",)),
    "batmap": Command("province", ("text",)),
    **{name: Command("province", (_BYTE,) * 3) for name in ("groundcol", "rockcol", "fogcol")},
    "commander": Command("province", ("text or id",)),
    "comname": Command("commander", ("text",)),
    "bodyguards": Command("commander", (_TROOPS, "text or id")),
    "units": Command("commander", (_TROOPS, "text or id")),
    "xp": Command("commander", (_between(0, 900),)),
    "randomequip": Command("commander", (_between(0, 4),)),
    "additem": Command("commander", ("text",)),
    "clearmagic": Command("commander"),
    **{f"mag_{path}": Command("commander", (_between(0, 10),)) for path in _PATHS},
    "mag_glamour": Command("commander", (_between(0, 10),), ("dom6",)),
}
SETTINGS = ("maptextcol", "mapdomcol", "saildist", "features", "victorycondition")
"""The commands that come once, in a file's header."""

_NARROWER_IN_DOM5: dict[Argument, range] = {
    _between(25, 106): _between(25, 98),
    _between(-5, 5): _between(-3, 3),
}
_GAPS = {
    "fort": {"dom5": [26], "dom6": [26]},
    "victorycondition": {"dom5": [1, 5], "dom6": [1, 2, 3, 4, 5]},
}
"""Values within a first argument's range that a game lacks."""
_OWNED = {
    "the preset's 'name'": "dom2title",
    "the preset's 'wrap'": "wraparound hwraparound vwraparound",
    "the preset's 'players'": "start specstart teamstart allowedplayer",
    "the options of the 'dominions' stage": "description mapnohide winterimagefile",
    "a scenario entry's 'pick'": "setland",
    "a scenario entry's 'no_start'": "nostart",
    "a scenario entry's 'population'": "population",
    "the map itself; edit it in the studio or in world.json": "imagefile mapsize domversion pb "
    "terrain neighbour neighbourspec landname gate planename nodeepcaves nodeepchoice",
}


def name_of(line: str) -> str:
    return line.partition(" ")[0].removeprefix("#")


def numbers_in(line: str) -> list[int]:
    """The whole numbers with which a line's arguments begin."""
    return [int(word) for word in takewhile(_NUMBER.fullmatch, line.split()[1:5])]


def nation_places(name: str) -> list[int]:
    """Which of a command's arguments are nations."""
    if name in ("specstart", "allowedplayer"):
        return [0]
    kinds = COMMANDS[name].arguments if name in COMMANDS else ()
    return [place for place, kind in enumerate(kinds) if kind == "nation"]


def nations_in(line: str) -> list[int]:
    numbers = numbers_in(line)
    return [numbers[place] for place in nation_places(name_of(line)) if place < len(numbers)]


def is_lacking(line: str, game: Game) -> bool:
    """The game does not have this command, or this value of it."""
    name, numbers = name_of(line), numbers_in(line)
    if name not in COMMANDS:
        return False
    if game not in COMMANDS[name].games:
        return True
    if numbers and name in _GAPS and numbers[0] in _GAPS[name][game]:
        return True
    kinds = zip(numbers, _arguments(name, game), strict=False)
    return any(isinstance(kind, range) and number not in kind for number, kind in kinds)


def with_followers(lines: list[str], indexes: Iterable[int]) -> set[int]:
    """These lines, and those that make no sense without them: what belongs to a #commander or a
    #god, and the #defence of a province with an #owner."""
    found, leader_is_among = set(indexes), False
    names, province, provinces = list(map(name_of, lines)), "", []
    for index, name in enumerate(names):
        if name in ("land", "setland") and lines[index] != CLEAR:
            province = lines[index].partition(" ")[2]
        provinces.append(province)
        if name in LEADERS:
            leader_is_among = index in found
        elif leader_is_among and name in COMMANDS and COMMANDS[name].scope == "commander":
            found.add(index)
    unowned = {provinces[index] for index in found if names[index] == "owner"}
    return found | {
        index
        for index, name in enumerate(names)
        if name == "defence" and provinces[index] in unowned
    }


def checked_lines(
    lines: Iterable[str], game: Game, place: Scope, find_nation: FindNation | None = None
) -> list[str]:
    """The commands for the whole map or for one province, as they are to be written."""
    checked: list[str] = []
    has_leader = False
    for line in lines:
        if not (words := _words(line)):
            continue
        name, *given = words
        command = _command(name, edition_of(game), place)
        if command.scope == "commander" and not has_leader:
            leader = "#commander" if place == "province" else "#god"
            raise InputError(f"#{name} needs a {leader} before it")
        has_leader = has_leader or name in LEADERS
        checked.append(_line(name, given, game, find_nation or _numbered_nation))
        if len(checked) > MAX_LINES:
            raise InputError(f"more than {MAX_LINES} commands")
    return checked


def quoted(text: str | int) -> str:
    """An argument of a line for `checked_lines`, which the text cannot break out of."""
    return f'"{_checked_text(str(text).translate(_CURLY_QUOTES))}"'


def _words(line: str) -> list[str]:
    """The command's name and its arguments; nothing for a blank line or a comment."""
    words = []
    for match in _WORD.finditer(line.translate(_CURLY_QUOTES)):
        if match.group() == '"':
            raise InputError(f"{shown(line)} has a quote that is not closed")
        if not match[2]:
            words.append(match[3] or match[1])
    if words[:1] in (["#scale"], ["scale"]):  # as copies of the manuals have it
        words[:2] = ["_".join(words[:2])]
    return [words[0].removeprefix("#").lower(), *words[1:]] if words else []


def _command(name: str, game: Game, place: Scope) -> Command:
    for source, names in _OWNED.items():
        if name in names.split():
            raise InputError(f"mapgen writes #{name} itself, from {source}")
    if name not in COMMANDS:
        fitting = [key for key, each in COMMANDS.items() if each.scope in (place, "commander")]
        raise InputError(f"the manuals have no command #{name[:40]}.{did_you_mean(name, fitting)}")
    command = COMMANDS[name]
    if game not in command.games:
        raise InputError(f"{GAME_TITLES[game]} has no #{name}")
    if command.scope == "map" and place == "province":
        raise InputError(f"#{name} is for the whole map: put it in an entry without 'pick'")
    if command.scope == "province" and place == "map":
        raise InputError(f"#{name} is for a province: put it in an entry with 'pick'")
    return command


def _arguments(name: str, game: Game) -> list[Argument]:
    narrower = _NARROWER_IN_DOM5 if game == "dom5" else {}
    return [narrower.get(kind, kind) for kind in COMMANDS[name].arguments]


def _line(name: str, given: list[str], game: Game, find_nation: FindNation) -> str:
    kinds = _arguments(name, game)
    if kinds and kinds[-1] in ("text", "text or id", "nation") and len(given) > len(kinds):
        given = [*given[: len(kinds) - 1], " ".join(given[len(kinds) - 1 :])]  # left unquoted
    if name == "victorycondition" and given == ["0"]:
        given = ["0", "0"]  # the standard condition has no attribute
    wanted = ", then ".join(map(_described, kinds)) or "nothing"
    if name == "land":
        wanted = "no number here: 'pick' chooses the province"
    refusal = InputError(f"#{name} takes {wanted}, not {shown(' '.join(given) or None)}")
    if len(given) != len(kinds):
        raise refusal
    written = [_argument(word, kind, find_nation) for word, kind in zip(given, kinds, strict=True)]
    if None in written:
        raise refusal
    if name in _GAPS and int(given[0]) in _GAPS[name][game]:
        raise InputError(f"{GAME_TITLES[game]} has no #{name} {written[0]}")
    return " ".join([f"#{name}", *map(str, written)])


def _argument(word: str, kind: Argument, find_nation: FindNation) -> str | int | None:
    """None if the word is not of that kind."""
    number = int(word) if _NUMBER.fullmatch(word) else None
    if isinstance(kind, range):
        return number if number is not None and number in kind else None
    if kind == "fraction":
        return word if re.fullmatch(r"0(\.[0-9]{1,6})?|1(\.0{1,6})?", word) else None
    if kind == "nation":
        return find_nation(word)
    if number is not None:
        return number if kind == "text or id" and number in _ID else None
    return quoted(word)


def _checked_text(text: str) -> str:
    """The game finds units and sites by their exact names, so nothing is respelled."""
    is_plain = text.isascii() and text.isprintable() and not re.search(r'["#\\^]|--', text)
    if not is_plain or not 0 < len(text.strip()) <= _MAX_TEXT:
        raise InputError(
            f"{shown(text)} cannot be written in a .map: use up to {_MAX_TEXT} ASCII characters "
            'without " # \\ ^ or --, or give the number of the unit or site'
        )
    return text.strip()


def _numbered_nation(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", word) or int(word) > 499:
        raise InputError(f"{shown(word)} is not a nation's id, which is 0 to 499")
    return int(word)


def _described(kind: Argument) -> str:
    if isinstance(kind, range):
        return f"a whole number from {kind[0]} to {kind[-1]}"
    return {
        "text": "a name",
        "text or id": "a name or a number",
        "nation": "a nation",
        "fraction": "a number from 0 to 1",
    }[kind]
