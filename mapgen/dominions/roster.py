"""Finding a nation by what people call it, among those of a game and its mods."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from mapgen.documents.spelling import in_ascii
from mapgen.dominions.nations import GAME_TITLES, GAMES, Era, Nation, nation_table
from mapgen.errors import InputError, Remedy
from mapgen.model.world import Game, Player

_ERA_WORDS: dict[str, Era] = {
    **dict.fromkeys(["ea", "early"], "EA"),
    **dict.fromkeys(["ma", "middle", "mid"], "MA"),
    **dict.fromkeys(["la", "late"], "LA"),
}
_AFTER_ERA = ("age", "ages", "era")
_LONGEST = 160
_SHORTEST_PREFIX = 3
# Those that are not simply the start of a name, and the usual other spellings.
_NICKNAMES = {
    "tc": "tienchi",
    "tnn": "tirnanog",
    "tirnanogg": "tirnanog",
    "bl": "bandarlog",
    "jotuns": "jotunheim",
    "jotunn": "jotunheim",
    "nifel": "niefelheim",
    "nifelheim": "niefelheim",
    "niflheim": "niefelheim",
    "pangea": "pangaea",
    "abyssia": "abysia",
    "ryleh": "rlyeh",
    "phaecia": "phaeacia",
    "midgaard": "midgard",
    "utgaard": "utgard",
}
_FROM_A_MOD = Remedy("If it is a mod's nation, name the mod", "mods: [FILE.dm]")


class Roster:
    def __init__(self, game: Game, nations: Iterable[Nation]) -> None:
        self.game, self.nations = game, list(nations)
        self._by_spelling: dict[str, list[Nation]] = defaultdict(list)
        self._by_epithet: dict[str, list[Nation]] = defaultdict(list)
        self._by_short_form: dict[str, list[Nation]] = defaultdict(list)
        for nation in self.nations:
            name = name_key(nation.name)
            for spelling in {name, name_key(f"{nation.name} {nation.epithet}")}:
                self._by_spelling[spelling].append(nation)
            if nation.epithet:
                self._by_epithet[name_key(nation.epithet)].append(nation)
            prefixes = [name[:length] for length in range(_SHORTEST_PREFIX, len(name))]
            nicknames = [nickname for nickname, meant in _NICKNAMES.items() if meant == name]
            for short in {*prefixes, *nicknames}:
                self._by_short_form[short].append(nation)

    def named(self, key: str) -> list[Nation]:
        """By the key of a name, with or without the epithet."""
        return self._by_spelling.get(key, [])

    def with_epithet(self, key: str) -> list[Nation]:
        return self._by_epithet.get(key, [])

    def shortened_to(self, key: str) -> list[Nation]:
        """By the key of a nickname, or the start of a name."""
        return self._by_short_form.get(key, [])

    def numbered(self, nation_id: int | None) -> Nation | None:
        return next((each for each in self.nations if nation_id and each.id == nation_id), None)

    def matches(self, query: str | int) -> list[Nation]:
        """The nations that an id or a name can mean: several, if the name leaves the era open."""
        if (number := _as_id(query)) is not None:
            return [nation] if (nation := self.numbered(number)) else []
        for era, name in _readings(str(query)):
            if found := self._named(era, name):
                return found
        return []

    def meanings(self, query: str | int) -> list[Nation]:
        """As `matches`, but an epithet, a nickname or the start of a name will do too."""
        if (found := self.matches(query)) or _as_id(query) is not None:
            return found
        for era, key in _readings(str(query)):
            loose = [] if self.named(key) else self.with_epithet(key) or self.shortened_to(key)
            if found := [each for each in loose if era in (None, each.era)]:
                return found
        return []

    def find(self, query: str | int, era: Era | None = None) -> Nation:
        """`era` settles a name that several eras have."""
        found = self.meanings(query)
        if not found:
            raise self.missing(query)
        found = [nation for nation in found if nation.era == era] or found
        if len(found) == 1:
            return found[0]
        if len({nation.name for nation in found}) > 1:
            raise InputError(f"'{query}' can mean several nations.{suggestion(found)}")
        if len({nation.era for nation in found}) < len(found):
            ids = ", ".join(str(nation.id or "none") for nation in found)
            raise InputError(f"several nations are called '{query}'. Give the id instead: {ids}")
        raise InputError(
            f"the nation '{query}' is in several eras.{suggestion(found)} "
            "One nation with its era settles the others"
        )

    def resembling(self, query: str, likeness: float) -> list[Nation]:
        """The nations of which this may be a misspelling."""
        for era, name in reversed(list(_readings(query))):
            for near in get_close_matches(name, sorted(self._by_spelling), 1, likeness):
                return self._named(era, near) or self._named(None, near)
        return []

    def _named(self, era: Era | None, name: str) -> list[Nation]:
        return [each for each in self._by_spelling.get(name, []) if era in (None, each.era)]

    def missing(self, query: str | int) -> InputError:
        """Why nothing is found for this."""
        game = GAME_TITLES[self.game]
        if (number := _as_id(query)) is not None:
            return InputError(f"{game} has no nation with the id {number}.", _FROM_A_MOD)
        text = str(query).strip()[:_LONGEST]
        missing = f"{game} has no nation '{text}'."
        for other in GAMES:
            if game_roster(other).matches(text) and not self.matches(text):
                return InputError(f"{missing} It is in {GAME_TITLES[other]} only.")
        in_any_era = [each for _, key in _readings(text) for each in self.meanings(key)]
        near = in_any_era or self.resembling(text, 0.6)
        advice = suggestion(near) if near else " A nation is written like 'EA Ulm', or as its id."
        return InputError(missing + advice, _FROM_A_MOD)


@cache
def game_roster(game: Game) -> Roster:
    return Roster(game, nation_table(game).values())


def find_nation(query: str | int, game: Game) -> Player:
    """The nation with this id or name. A name needs its era only where several eras have it."""
    return game_roster(game).find(query).player()


def settle_nation(player: Player, game: Game) -> None:
    """Fill in a missing name or id, and refuse a name and an id of two of the game's nations."""
    roster = game_roster(game)
    named = roster.matches(player.nation) if player.nation else []
    numbered = roster.numbered(player.nation_id)
    if numbered and not player.nation:
        player.nation = numbered.title
    elif len(named) == 1 and player.nation_id is None:
        player.nation_id = named[0].id
    elif named and numbered and numbered not in named:
        raise InputError(
            f"in {GAME_TITLES[game]}, {player.nation_id} is the id of {numbered.title}, "
            f"not of {player.nation}. Leave the id out"
        )


def suggestion(nations: list[Nation]) -> str:
    *others, last = (f"'{nation.title}'" for nation in nations)
    choices = f"{', '.join(others)} or {last}" if others else last
    return f" Did you mean {choices}?"


def era_named(text: str) -> Era | None:
    """The era that 'MA', 'middle' or 'Middle Ages' stands for."""
    return next((era for era, rest in _readings(text) if era and not rest), None)


def name_key(text: str) -> str:
    """Without case, accents, punctuation or spaces."""
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub(r"['`]", "", in_ascii(text[:_LONGEST]).lower()))


def _as_id(query: str | int) -> int | None:
    text = str(query).strip()
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,40}", text) else None


def _readings(text: str) -> Iterator[tuple[Era | None, str]]:
    """The whole text as a name, and then each way to take an era out of it."""
    words = _words(text)
    yield None, "".join(words)
    for index, word in enumerate(words):
        if word in _ERA_WORDS:
            rest = words[index + 1 :]
            if rest and rest[0] in _AFTER_ERA:
                rest = rest[1:]
            yield _ERA_WORDS[word], "".join(words[:index] + rest)
