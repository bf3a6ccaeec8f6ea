"""The fairness table as plain text, for the page, the terminal and the studio alike."""

from collections.abc import Mapping
from typing import Any

Column = Mapping[str, Any]
"""One of a report's `figures`."""
NOT_JUDGED = "Fairness is not judged: no two starts can be compared"
FAULTS_SHOWN = 3
"""More of one kind are folded into a line."""
_INCOMES = ("worth", "ring_income")
_SOURCE_OF_YIELDS = {
    "dom4": "Yields and rolls were measured in Dominions 5, and are assumed for Dominions 4.",
    "dom5": "Yields and rolls were measured on land in Dominions 5; those of seas are assumed.",
    "dom6": "Yields and rolls were measured in Dominions 5, and are assumed for Dominions 6.",
}


def grouped(report: Mapping[str, Any]) -> dict[str, list[Column]]:
    groups: dict[str, list[Column]] = {}
    for column in report["figures"]:
        groups.setdefault(column["group"], []).append(column)
    return groups


def faults_by_kind(report: Mapping[str, Any]) -> dict[str, list[str]]:
    """The rarest kind first, so that one serious fault is not lost among many slight ones."""
    kinds: dict[str, list[str]] = {}
    for fault in report.get("faults", []):
        kinds.setdefault(fault["code"], []).append(fault["message"])
    return dict(sorted(kinds.items(), key=lambda kind: len(kind[1])))


def missed(report: Mapping[str, Any]) -> set[str]:
    return {miss["figure"] for miss in report["misses"]}


def who(capital: Mapping[str, Any]) -> str:
    """The player and the nation, with the realm and team where there is something to say."""
    realm = capital["realm"] if capital["realm"] != "land" else None
    team = None if capital["team"] is None else f"team {capital['team_name'] or capital['team']}"
    return ", ".join(filter(None, [capital["player"], capital["nation"], realm, team])) or "any"


def stands_apart(report: Mapping[str, Any], index: int) -> bool:
    """This start is compared with no other, so the spreads leave it out."""
    realms = [capital["compared_with"] for capital in report["capitals"]]
    return realms[index] is None or realms.count(realms[index]) == 1


def is_compared(report: Mapping[str, Any]) -> bool:
    """Unless some starts are compared with each other, no missed limit does not mean fair."""
    return not all(stands_apart(report, index) for index in range(len(report["capitals"])))


def all_met(report: Mapping[str, Any]) -> str:
    """The verdict where no limit is missed."""
    is_rolled = any(name in _rolled(report) for name in _INCOMES)
    return "Every fairness limit is met" + (", but only on average" if is_rolled else "")


def left_to_chance(report: Mapping[str, Any]) -> list[str]:
    """What the game's rolls will do to the figures, and how well its yields are known."""
    if not (rolled := _rolled(report)):
        return []
    kinds = ["populations"] * any(name in rolled for name in _INCOMES)
    kinds += ["resources"] * any("resources" in name for name in rolled)
    spreads = ", ".join(f"{name} {spread:.0%}" for name, spread in rolled.items())
    return [
        f"The game rolls {' and '.join(kinds) or 'some yields'}, so those figures are means. "
        f"In a typical game, expect these spreads: {spreads}.",
        _SOURCE_OF_YIELDS[report["game"]],
    ]


def _rolled(report: Mapping[str, Any]) -> dict[str, float]:
    if report["game"] not in _SOURCE_OF_YIELDS:
        return {}
    columns = (each for each in report["figures"] if each["limit"])
    return {c["name"]: c["rolled_spread"] for c in columns if c["rolled_spread"] is not None}


def figure_text(report: Mapping[str, Any], column: Column, index: int) -> str:
    value = report["fairness"][column["name"]][index]
    if value is None:
        return "-"
    if column["decimals"] or abs(value) >= 1000:
        text = f"{value:,.{column['decimals']}f}"
    else:
        text = f"{round(value, 2):g}"
    return f"({text})" if stands_apart(report, index) else text


def explanation(column: Column) -> str:
    limit = f"Starts should {column['limit']}." if column["limit"] else "It has no limit."
    return f"{column['meaning'].rstrip('.')}. {limit}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def barriers_text(capital: Mapping[str, Any]) -> str:
    counts = capital["barriers"].items()
    texts = [counted(n, kind, "passes" if kind == "pass" else "") for kind, n in counts if n]
    return ", ".join(texts) or "none"
