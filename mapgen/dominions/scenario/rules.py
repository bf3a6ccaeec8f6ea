"""What the manuals forbid of a scenario beyond each command's own arguments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mapgen.dominions import limits, masks, scripting
from mapgen.dominions.gamemap import GameMap, GamePlane
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.nations import GAME_TITLES, nation_table

MAX_SITES = 8
POINTS_OF_BEST_THRONE = 3
VICTORY_BY_PROVINCES, VICTORY_BY_THRONES = 3, 6
_NO_BATTLE_MAP = "empty"


@dataclass(frozen=True)
class Forbidden:
    plane: int
    """Counted from 0."""
    province: int | None
    """By the plane's own number; None for a command of the whole map."""
    line: str
    reason: str = field(compare=False)
    """With what to do about it."""
    spoils_game: bool = field(default=False, compare=False)
    """The game cannot be created or won. Other lines only fail to do what they say."""

    def __str__(self) -> str:
        plane = f" of plane {self.plane + 1}" if self.plane else ""
        place = f" in province {self.province}{plane}" if self.province else ""
        return f"'{self.line}'{place}: {self.reason}"


def forbidden_lines(game_map: GameMap) -> list[Forbidden]:
    return list(_Rules(game_map).broken())


def newly_forbidden(before: Iterable[Forbidden], after: Iterable[Forbidden]) -> list[Forbidden]:
    return list((Counter(after) - Counter(before)).elements())


class _Rules:
    def __init__(self, game_map: GameMap) -> None:
        self.map, self.game = game_map, game_map.game
        self.capitals = {start.province: start.nations for start in JoinedMap(game_map).starts}
        files = [plane.file for plane in game_map.planes]
        self.allowed = {nation for file in files for nation in file.allowed_nations}
        self.playing = {nation for nations in self.capitals.values() for nation in nations}
        self.playing |= {
            nation
            for file in files
            for line in file.commands.get(None, [])
            if scripting.name_of(line) == "computerplayer"
            for nation in scripting.nations_in(line)
        }

    def broken(self) -> Iterator[Forbidden]:
        for plane in self.map.planes:
            file = plane.file
            if condition := file.settings.get("victorycondition"):
                line = f"#victorycondition {condition}"
                if reason := self._victory_problem(line):
                    yield Forbidden(plane.index, None, line, reason, spoils_game=True)
            for number in sorted(file.emptied):
                if number + plane.offset in self.capitals:
                    reason = "it kills the army and god of the nation that starts there"
                    yield Forbidden(plane.index, number, scripting.CLEAR, reason)
            for owner, lines in file.commands.items():
                yield from self._of_lines(plane, owner, lines)

    def _of_lines(
        self, plane: GamePlane, number: int | None, lines: list[str]
    ) -> Iterator[Forbidden]:
        pinned = self.capitals.get(number + plane.offset) if number else None
        owners = [line for line in lines if scripting.name_of(line) == "owner"]
        has_owner = any(map(_playable_nations, owners[-1:]))
        is_players = number is None or pinned is not None or has_owner
        sites = 0
        for line in lines:
            name, reason = scripting.name_of(line), None
            if name in ("feature", "knownfeature"):
                sites += 1
            elif name == "killfeatures":
                sites = 0
            if shut_out := self._shut_out(line):
                reason = (
                    f"#allowedplayer shuts {self._nation(shut_out[0])} out of the game. "
                    "Add it to the players, or name a nation that plays"
                )
            elif name == "god" and not self.playing.issuperset(scripting.nations_in(line)):
                reason = (
                    "the game cannot be created unless that nation plays. Add it to the players"
                )
            elif name == "owner" and pinned is not None and not _is_one_of(line, pinned):
                reason = (
                    "a capital belongs to the nation that starts there. Choose another province"
                )
            elif name == "defence" and not is_players:
                reason = "independents have no province defence. Add an #owner, or use defenders"
            elif name == "bodyguards" and is_players:
                reason = "only independents can have bodyguards. Use units"
            elif name in ("feature", "knownfeature") and sites > MAX_SITES:
                reason = f"a province holds at most {MAX_SITES} sites"
            elif name in ("skybox", "batmap") and not self._is_shipped(line):
                reason = (
                    "the map has no such file. Remove the line, or have a plugin write the file"
                )
            elif (
                name == "victorypoints"
                and max(scripting.numbers_in(line)[:1], default=0) > plane.count
            ):
                reason = f"the map has only {plane.count} provinces"
            if reason:
                yield Forbidden(plane.index, number, line, reason, name == "god" and bool(shut_out))

    def _victory_problem(self, line: str) -> str | None:
        kind, needed, *_ = [*scripting.numbers_in(line), 0, 0]
        if self.game != "dom4" and scripting.is_lacking(line, self.game):
            return (
                f"{GAME_TITLES[self.game]} has no such victory condition. Use 0, or 6 for thrones"
            )
        if kind == VICTORY_BY_PROVINCES and needed > self.map.count:
            return f"the map has only {self.map.count} provinces"
        most = POINTS_OF_BEST_THRONE * self._count_throne_sites()
        if kind == VICTORY_BY_THRONES and needed > most:
            return f"thrones on all the map's sites give at most {most} ascension points"
        return None

    def _count_throne_sites(self) -> int:
        """The game may put a throne wherever there is no start and no mark against it."""
        bad = masks.HIGH_BITS[self.game].bad_throne
        return sum(
            not plane.mask(number) & bad and number + plane.offset not in self.capitals
            for plane in self.map.planes
            for number in range(1, plane.count + 1)
        )

    def _shut_out(self, line: str) -> list[int]:
        if not self.allowed:
            return []
        return [nation for nation in _playable_nations(line) if nation not in self.allowed]

    def _is_shipped(self, line: str) -> bool:
        name = line.partition(" ")[2].strip('"')
        is_none = scripting.name_of(line) == "batmap" and name == _NO_BATTLE_MAP
        return is_none or self.map.file_names is None or name in self.map.file_names

    def _nation(self, nation_id: int) -> str:
        known = None if self.game == "dom4" else nation_table(self.game).get(nation_id)
        return known.title if known else f"nation {nation_id}"


def _playable_nations(line: str) -> list[int]:
    return [nation for nation in scripting.nations_in(line) if nation in limits.NATION_IDS]


def _is_one_of(line: str, nations: tuple[int, ...]) -> bool:
    return set(scripting.nations_in(line)) <= set(nations)
