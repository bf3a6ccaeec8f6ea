"""The fairness table as plain text, for the page and the terminal alike."""

from collections.abc import Mapping
from typing import Any

FIGURE_MEANINGS = {
    "ring": "provinces one move from the capital",
    "reach": "provinces one or two moves away",
    "rival": "moves to the nearest start of another team",
    "throne": "moves to the nearest throne",
    "territory": "provinces nearer to this start than to any other, ties split evenly",
    "worth": "those provinces without the capital, each times its estimated population",
}
_FRACTIONAL = ("territory", "worth")


def who(capital: Mapping[str, Any]) -> str:
    """The nation, with the realm and team where there is something to say."""
    realm = capital["realm"] if capital["realm"] != "land" else None
    team = None if capital["team"] is None else f"team {capital['team']}"
    return ", ".join(filter(None, [capital["nation"], realm, team])) or "any"


def figure_text(figure: str, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if figure in _FRACTIONAL else f"{value:g}"


def spread_text(report: Mapping[str, Any], figure: str) -> str:
    if all(value is None for value in report["fairness"][figure]):
        return "-"
    return f"{report['spreads'][figure]:.1%}" if report["spreads"][figure] else "0"


def barriers_text(capital: Mapping[str, Any]) -> str:
    plurals = {"river": "rivers", "pass": "passes", "cliff": "cliffs"}
    counts = capital["barriers"].items()
    return ", ".join(f"{n} {plurals[kind] if n > 1 else kind}" for kind, n in counts if n) or "none"
