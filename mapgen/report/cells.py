"""The fairness table as plain text, for the page, the terminal and the studio alike."""

from collections.abc import Mapping
from typing import Any

Column = Mapping[str, Any]
"""One of a report's `figures`."""
NOT_JUDGED = "Fairness is not judged: no two starts can be compared"
FAULTS_SHOWN = 3
"""More of one kind are folded into a line."""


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
