"""Measuring each start, and naming the limits that a map misses."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mapgen.fairness.rules import Limits

FIGURES = ("ring", "reach", "rival", "throne", "territory", "worth")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Site:
    """A province, as far as fairness cares."""

    medium: Literal["land", "sea", "wall"]
    weight: float = 1.0
    throne: bool = False
    underground: bool = False


@dataclass(frozen=True)
class Start:
    site: int
    team: int | None = None


@dataclass(frozen=True)
class Miss:
    figure: str
    message: str


@dataclass
class Fairness:
    """The figures of one map. Sites are indexes into the list that `measure` was given."""

    sites: Sequence[Site]
    starts: Sequence[Start]
    figures: dict[str, list[float | None]] = field(default_factory=dict)
    """For each figure, a value for each start; None where it cannot be reached."""
    claims: dict[int, list[int]] = field(default_factory=dict)
    """For each site that a start can reach, the indexes of the starts nearest to it."""
    distances: list[dict[int, int]] = field(default_factory=list)
    """For each start, the moves to every site that it can reach."""

    @property
    def mixed(self) -> bool:
        """Some start lies in the sea or in the caves."""
        homes = [self.sites[start.site] for start in self.starts]
        return any(home.medium == "sea" or home.underground for home in homes)

    def realms(self) -> dict[str, list[int]]:
        """The starts that are compared with each other."""
        groups: dict[str, list[int]] = {}
        for index, start in enumerate(self.starts):
            groups.setdefault(self.sites[start.site].medium, []).append(index)
        return groups

    def values(self, figure: str, starts: Iterable[int]) -> list[float]:
        return [value for i in starts if (value := self.figures[figure][i]) is not None]

    def spread(self, figure: str) -> float:
        """The largest spread of a figure within one realm."""
        groups = self.realms().values()
        return max((spread(self.values(figure, group)) for group in groups), default=0.0)

    def misses(self, limits: Limits | None = None, ring: int | None = None) -> list[Miss]:
        """The limits that are not met. Without `ring`, rings need only be equal."""
        limits = limits or Limits()
        found = []
        rings = self.values("ring", range(len(self.starts)))
        if len(set(rings) | ({ring} if ring else set())) > 1:
            found.append(Miss("ring", f"ring is {_span(rings)}; all should be {ring or 'equal'}"))
        realms = self.realms()
        for realm, group in realms.items():
            among = f" among {realm} starts" if len(realms) > 1 else ""
            found += [
                Miss(figure, f"{figure}{among} {what}")
                for figure, what in self._misses_among(group, limits)
            ]
        return found

    def _misses_among(self, group: list[int], limits: Limits) -> Iterable[tuple[str, str]]:
        widths = limits.widths(self.mixed)
        reach, thrones = self.values("reach", group), self.values("throne", group)
        if max(reach) - min(reach) > widths["reach"]:
            yield "reach", f"is {_span(reach)}; it should differ by at most {widths['reach']:g}"
        if not self._rivals_alike(group):
            yield "rival", f"is {_span(self.values('rival', group))} moves away; it should be equal"
        if thrones and (len(set(thrones)) > 1 or min(thrones) < limits.throne):
            should = f"it should be equal, and at least {limits.throne}"
            yield "throne", f"is {_span(thrones)} moves away; {should}"
        for figure in ("territory", "worth"):
            measured = spread(self.values(figure, group))
            if measured > widths[figure] + _ROUNDING:
                shown, limit = _told_apart(measured, widths[figure])
                yield figure, f"has a spread of {shown}; the limit is {limit}"

    def _rivals_alike(self, group: list[int]) -> bool:
        """Teams of one size have the same sorted distances, and all share the shortest."""
        teams: dict[Hashable, list[int]] = {}
        for index in group:
            teams.setdefault(side(self.starts, index), []).append(index)
        lists = {tuple(sorted(self.values("rival", team))) for team in teams.values()} - {()}
        sizes = Counter(len(distances) for distances in lists)
        return len({distances[0] for distances in lists}) <= 1 and set(sizes.values()) <= {1}


def side(starts: Sequence[Start], index: int) -> Hashable:
    """Equal for allies; a start without a team is a side of its own."""
    team = starts[index].team
    return ("alone", index) if team is None else team


def spread(values: Sequence[float]) -> float:
    total = sum(values)
    return (max(values) - min(values)) * len(values) / total if total else 0.0


def _told_apart(value: float, limit: float) -> tuple[str, str]:
    """As percentages, with as many decimals as it takes to show that they differ."""
    digits = next((n for n in range(1, 9) if f"{value:.{n}%}" != f"{limit:.{n}%}"), 9)
    return f"{value:.{digits}%}", f"{limit:.{digits}%}"


def _span(values: Sequence[float]) -> str:
    low, high = min(values), max(values)
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


def measure(
    sites: Sequence[Site], links: Iterable[tuple[int, int]], starts: Sequence[Start]
) -> Fairness:
    """Measure every start. `links` holds gates, and all connections but the impassable ones."""
    moves: list[set[int]] = [set() for _ in sites]
    for a, b in links:
        if a != b and sites[a].medium == sites[b].medium != "wall":
            moves[a].add(b)
            moves[b].add(a)
    result = Fairness(sites, starts, {figure: [] for figure in FIGURES})
    result.distances = [_distances(moves, start.site) for start in starts]
    nearest: dict[int, int] = {}
    for index, distances in enumerate(result.distances):
        for site, distance in distances.items():
            if site not in nearest or distance < nearest[site]:
                nearest[site], result.claims[site] = distance, [index]
            elif distance == nearest[site]:
                result.claims[site].append(index)
    territory, worth = [0.0] * len(starts), [0.0] * len(starts)
    for site, claimants in sorted(result.claims.items()):
        for index in claimants:
            territory[index] += 1 / len(claimants)
            worth[index] += sites[site].weight / len(claimants) if nearest[site] else 0
    thrones = [number for number, site in enumerate(sites) if site.throne]
    for index, distances in enumerate(result.distances):
        own = side(starts, index)
        rivals = [start.site for i, start in enumerate(starts) if side(starts, i) != own]
        at = Counter(distances.values())
        values = (
            at[1],
            at[1] + at[2],
            min((distances[site] for site in rivals if site in distances), default=None),
            min((distances[site] for site in thrones if site in distances), default=None),
            round(territory[index], 10),
            round(worth[index], 10),
        )
        for figure, value in zip(FIGURES, values, strict=True):
            result.figures[figure].append(value)
    return result


def _distances(moves: list[set[int]], origin: int) -> dict[int, int]:
    found = {origin: 0}
    queue = [origin]
    for site in queue:
        for other in moves[site]:
            if other not in found:
                found[other] = found[site] + 1
                queue.append(other)
    return found
