"""The report as one HTML page that needs no other file. Only a gazetteer has a script."""

import json
from base64 import b64encode
from collections.abc import Container, Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from mapgen.dominions.nations import GAME_TITLES
from mapgen.model.ground import Source
from mapgen.model.kinds import BorderKind, Medium
from mapgen.report import cells
from mapgen.report.survey import BARRIERS, SiteRaster, Survey
from mapgen.report.territories import INKS, colour, css, picture

_CHANGES_SHOWN = 20
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_OPENING = (
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    '<meta name="generator" content="mapgen report">\n'
)
_SPREAD = (
    "A spread is (highest - lowest) / mean, and for counts their range. "
    "Values in brackets are in no spread."
)
_YEAR = (
    "A model, not the game: armies race for free land for twelve turns, in many plays. Each "
    "province shows who holds it at the end, with stripes as wide as their chances."
)


def is_report(path: Path) -> bool:
    """`page` wrote this file, so a newer report may replace it."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)) == _OPENING.encode()


def page(
    report: Mapping[str, Any],
    survey: Survey,
    rasters: Sequence[SiteRaster],
    art: Sequence[str] = (),
    source: Source | None = None,
    gazetteers: Sequence[str] = (),
) -> str:
    """`report` is the JSON object of a build or of a check; all its text is escaped here.

    `art` has the data addresses of an imported map's pictures. `gazetteers` are HTML.
    """
    name = escape(report.get("title", report["name"]))
    style, policy, script = _own_file("page.css"), _POLICY, ""
    if gazetteers:
        style += _own_file("gazetteer.css")
        code = _own_file("gazetteer.js")
        policy += f"; script-src 'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
        script = f'<script type="module">{code}</script>\n'
    verified = [f"{stage}: {line}" for stage, line in report.get("verified", {}).items()]
    kind = "gazetteer" if gazetteers else "report"
    if report["capitals"]:
        kind = "fairness report"
    body = [
        f"<header><h1>{name}</h1><p>{escape(_summary(report, survey))}</p>",
        f"{_verdicts(report)}{_chance(report)}</header>",
        _listing("Limits missed", (miss["message"] for miss in report["misses"]), "bad"),
        _listing("Warnings", report.get("warnings", []), "bad"),
        _listing("The changed lobby", report.get("lobby_changes", []), "plain"),
        _changed_provinces(report, survey, rasters),
        _changes(report.get("changes", [])),
        _art(art),
        _before_and_after(report),
        _tables(report),
        _pictures(survey, rasters),
        *gazetteers,
        _reading(source) if source else "",
        _faults(report),
        _listing("Notes", report.get("notes", []), "plain"),
        _listing("Validation", verified, "plain"),
        _settings({} if "faults" in report else report.get("settings", {})),
    ]
    return (
        f'{_OPENING}<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{name}: {kind}</title>\n<style>\n{style}</style>\n<main>\n"
        + "\n".join(filter(None, body))
        + f"\n</main>\n{script}</html>\n"
    )


def _own_file(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _summary(report: Mapping[str, Any], survey: Survey) -> str:
    sites = survey.fairness.graph.sites
    counts = {
        "start": len(report["capitals"]),
        "province": sum(site.medium is not Medium.WALL for site in sites),
        "throne site": sum(site.throne for site in sites),
    }
    parts = [cells.counted(count, noun) for noun, count in counts.items() if count]
    seed = [f"seed {report['seed']}"] if "seed" in report else []
    game = GAME_TITLES.get(report["game"])
    return " \N{MIDDLE DOT} ".join(filter(None, [game, *parts, *seed]))


def _verdicts(report: Mapping[str, Any]) -> str:
    def verdict(count: int, none: str, noun: str, after: str = "") -> str:
        text = cells.counted(count, noun) + after if count else none
        return f'<b class="verdict {"bad" if count else "good"}">{text}</b>'

    found = []
    if report["capitals"] and not report["misses"] and not cells.is_compared(report):
        found.append(f'<b class="verdict">{cells.NOT_JUDGED}</b>')
    elif report["capitals"]:
        misses = len(report["misses"])
        found.append(verdict(misses, cells.all_met(report), "fairness limit", " missed"))
    if "faults" in report:
        found.append(verdict(len(report["faults"]), "No faults", "fault"))
    return " ".join(found)


def _chance(report: Mapping[str, Any]) -> str:
    text = " ".join(cells.left_to_chance(report))
    return f'<p class="legend">{escape(text)}</p>' if text else ""


def _listing(title: str, lines: Iterable[str], kind: str) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f'<h2>{title}</h2><ul class="{kind}">{items}</ul>' if items else ""


def _reading(source: Source) -> str:
    figures = "".join(
        f'<figure style="margin:0"><img alt="{title}" style="max-width:100%" '
        f'src="data:image/jpeg;base64,{b64encode(jpeg).decode()}">'
        f"<figcaption>{title}</figcaption></figure>"
        for title, jpeg in source.pictures.items()
    )
    row = f'<div style="display:flex;gap:8px">{figures}</div>'
    return f"<h2>The land</h2><p>{escape(source.summary)}.</p>{row}"


def _changes(lines: Sequence[str]) -> str:
    listing = _listing("Changes", lines, "plain")
    if len(lines) <= _CHANGES_SHOWN:
        return listing
    return f"<details><summary>All {len(lines)} changes</summary>{listing}</details>"


def _art(addresses: Sequence[str]) -> str:
    style = "display:block;max-width:100%;max-height:1080px;margin:8px auto"
    images = "".join(f'<img alt="The map" style="{style}" src="{each}">' for each in addresses)
    return f"<h2>The map</h2>{images}" if images else ""


def _changed_provinces(
    report: Mapping[str, Any], survey: Survey, rasters: Sequence[SiteRaster]
) -> str:
    if not (changed := report.get("changed_provinces")):
        return ""
    marked = [[0] if number in changed else [] for number in survey.numbers]
    pictures = "".join(f"<p>{picture(survey, each, marked)}</p>" for each in rasters)
    return f'<p class="legend">The provinces that changed are red.</p>{pictures}'


def _before_and_after(report: Mapping[str, Any]) -> str:
    if not (before := report.get("before")):
        return ""
    rows = [
        (each["name"], before.get(each["name"], "-"), each["summary"]) for each in report["figures"]
    ]
    body = "".join(
        "<tr><th>{}</th><td>{}</td><td>{}</td></tr>".format(*map(escape, row)) for row in rows
    )
    head = "<tr><th>spread of</th><th>before</th><th>after</th></tr>"
    return f"<h2>Before and after</h2><table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _settings(settings: Mapping[str, Any]) -> str:
    """As a preset: JSON is YAML too."""
    if not settings:
        return ""
    lines = []
    for key, value in settings.items():
        if isinstance(value, list) and value:
            lines += [f"{key}:", *(f"  - {json.dumps(each, ensure_ascii=False)}" for each in value)]
        else:
            lines.append(f"{key}: {json.dumps(value, ensure_ascii=False)}")
    text = escape("\n".join(lines))
    return (
        "<h2>Settings</h2><details><summary>The preset that built this map, before any later change"
        f'</summary><pre style="white-space:pre-wrap">{text}</pre></details>'
    )


def _faults(report: Mapping[str, Any]) -> str:
    items = []
    for code, messages in cells.faults_by_kind(report).items():
        lines = "".join(f"<li>{escape(message)}</li>" for message in messages)
        if len(messages) > cells.FAULTS_SHOWN:
            summary = f"<summary>{code}, {len(messages)} times</summary>"
            lines = f"<li><details>{summary}<ul>{lines}</ul></details></li>"
        items.append(lines)
    return f'<h2>Faults</h2><ul class="bad">{"".join(items)}</ul>' if items else ""


def _tables(report: Mapping[str, Any]) -> str:
    if not report["capitals"]:
        return ""
    intro = " ".join([*report["compared"], _SPREAD])
    groups = cells.grouped(report).items()
    tables = (f"<h3>{escape(group)}</h3>{_figures(report, columns)}" for group, columns in groups)
    return f'<h2>Starts</h2><p class="legend">{escape(intro)}</p>{_lobby(report)}{"".join(tables)}'


def _start_cell(report: Mapping[str, Any], index: int) -> str:
    capital = report["capitals"][index]
    swatch = f'<i class="swatch" style="background:{css(colour(index))}"></i>'
    return f"<th>{swatch}{capital['province']} <small>{escape(cells.who(capital))}</small></th>"


def _lobby(report: Mapping[str, Any]) -> str:
    rows = "".join(
        f"<tr>{_start_cell(report, index)}<td>{escape(capital['name'] or '')}</td>"
        f"<td>{cells.barriers_text(capital)}</td></tr>"
        for index, capital in enumerate(report["capitals"])
    )
    head = "<tr><th>start</th><th>capital</th><th>barriers on its ring's borders</th></tr>"
    return f'<div class="wide"><table><thead>{head}</thead><tbody>{rows}</tbody></table></div>'


def _figures(report: Mapping[str, Any], columns: list[cells.Column]) -> str:
    def row(first: str, tag: str, texts: Iterable[str], marked: Container[str] = ()) -> str:
        kinds = ("figure missed" if each["name"] in marked else "figure" for each in columns)
        pairs = zip(kinds, texts, strict=True)
        tagged = "".join(f'<{tag} class="{kind}">{escape(text)}</{tag}>' for kind, text in pairs)
        return f"<tr>{first}{tagged}</tr>"

    head = row("<th>start</th>", "th", (each["name"] for each in columns))
    body = "".join(
        row(
            _start_cell(report, index), "td", (cells.figure_text(report, c, index) for c in columns)
        )
        for index in range(len(report["capitals"]))
    )
    foot = row("<th>spread</th>", "td", (each["summary"] for each in columns), cells.missed(report))
    if cells.left_to_chance(report) and any(each["rolled_spread"] for each in columns):
        rolled = (each["rolled_spread"] for each in columns)
        texts = ("as above" if spread is None else f"{spread:.0%}" for spread in rolled)
        foot += row("<th>in a typical game</th>", "td", texts)
    meanings = "".join(
        f"<dt>{escape(each['name'])}</dt><dd>{escape(cells.explanation(each))}</dd>"
        for each in columns
    )
    return (
        f'<div class="wide"><table><thead>{head}</thead><tbody>{body}</tbody>'
        f"<tfoot>{foot}</tfoot></table></div><dl>{meanings}</dl>"
    )


def _pictures(survey: Survey, rasters: Sequence[SiteRaster]) -> str:
    if not rasters:
        return ""
    nearest = survey.fairness.tables.open

    def pictures(title: str, holders: list[list[int]]) -> str:
        return "".join(
            f"<h2>{escape(title + each.place)}</h2>{picture(survey, each, holders)}"
            for each in rasters
        )

    claimants = [nearest.claimants(site) for site in range(len(survey.numbers))]
    territories = pictures("Territories", claimants) + _legend()
    if not survey.capitals or "opening" in survey.fairness.rules.ignore:
        return territories
    year = pictures("The simulated first year", survey.likely_holders())
    return f'{territories}{year}<p class="legend">{_YEAR}</p>'


def _legend() -> str:
    lines = "".join(
        f'<span><i class="line" style="border-color:{css(INKS[kind])};'
        f'border-top-style:{"dashed" if kind == BorderKind.PASS else "solid"}"></i>{kind}</span>'
        for kind in BARRIERS
    )
    return (
        f'<p class="legend">{lines}<span>Each start has a colour; stripes are ties, and dashes '
        "are sea. A disc is a capital, a crown a throne site, an arch a gate.</span></p>"
    )
