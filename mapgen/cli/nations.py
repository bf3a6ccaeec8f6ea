"""`mapgen nations`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mapgen.cli.terminal import print_columns, printable
from mapgen.errors import InputError

if TYPE_CHECKING:
    from mapgen.dominions.nations import Nation
    from mapgen.dominions.roster import Roster


@click.command()
@click.argument("words", nargs=-1)
@click.option("--game", default="dom6", show_default=True, help="dom5 or dom6.")
@click.option(
    "--mod",
    "mods",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Add the nations of a .dm file. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def nations(words: tuple[str, ...], game: str, mods: tuple[Path, ...], as_json: bool) -> None:
    """List the nations, or those that match all WORDS, as in: mapgen nations MA sea.

    A word is an era, id, realm or terrain, hot or cold, or part of a name, an epithet or a mod's
    file name.
    """
    from mapgen.dominions.mods import read_mod, roster_with
    from mapgen.dominions.nations import GAMES
    from mapgen.pipeline.presets import synonyms

    if (chosen := synonyms.game(game)) not in GAMES:
        raise InputError(f"--game is one of {', '.join(GAMES)}, not '{game[:40]}'")
    roster = roster_with(map(read_mod, mods), chosen)
    found = _search(roster, " ".join(words))
    if as_json:
        click.echo(json.dumps({"game": chosen, "nations": list(map(_facts, found))}, indent=2))
    elif found:
        _print_table(found)
    else:
        click.echo(printable(_nothing_found(roster, " ".join(words))), err=True)


def _search(roster: "Roster", query: str) -> list["Nation"]:
    from mapgen.dominions.roster import era_named, name_key

    def fits(nation: "Nation", word: str) -> bool:
        if era := era_named(word):
            return nation.era == era
        if word.isdecimal():
            return str(nation.id) == word
        if word in traits:
            return word in _traits(nation)
        texts = (nation.name, nation.epithet, nation.mod or "")
        return any(name_key(word) in name_key(text) for text in texts)

    traits = {trait for nation in roster.nations for trait in _traits(nation)}
    words = query.lower().split()
    fitting = [each for each in roster.nations if all(fits(each, word) for word in words)]
    return fitting or roster.meanings(query)


def _nothing_found(roster: "Roster", query: str) -> str:
    from mapgen.dominions.roster import suggestion

    near = roster.resembling(query, 0.6)
    return f"No nation matches '{query[:80]}'.{suggestion(near) if near else ''}"


def _traits(nation: "Nation") -> list[str]:
    return [nation.realm, *_liked(nation), _temperature(nation).partition(" ")[0]]


def _liked(nation: "Nation") -> list[str]:
    return [*nation.terrain, "mountains"] if nation.near_range else list(nation.terrain)


def _temperature(nation: "Nation") -> str:
    if not nation.ideal_cold:
        return ""
    return f"{'cold' if nation.ideal_cold > 0 else 'hot'} {abs(nation.ideal_cold)}"


def _facts(nation: "Nation") -> dict[str, Any]:
    return {
        "id": nation.id,
        "nation": nation.title,
        "era": nation.era,
        "epithet": nation.epithet,
        "realm": nation.realm,
        "terrain": _liked(nation),
        "ideal_cold": nation.ideal_cold,
        "mod": nation.mod,
    }


def _print_table(found: list["Nation"]) -> None:
    rows = [["id", "nation", "epithet", "realm", "terrain", "likes", "mod"]]
    for each in found:
        about = [each.realm, ", ".join(_liked(each)), _temperature(each), each.mod or ""]
        rows.append([str(each.id or "?"), each.title, each.epithet, *about])
    print_columns(rows)
