"""The game's notes, which TripleA shows before and during a game."""

from collections.abc import Iterable
from html import escape

from .game import Game
from .rules import UNITS

_REMARKS = {
    "archer": "Raises the attack of one infantry to 2.",
    "knight": "Can ride on through an empty enemy territory.",
    "transport": "Carries three units; a knight counts as two.",
    "castle": "The factory. Each turn it raises as many units as its territory yields PUs.",
}


def notes(game: Game) -> str:
    title = "".join(letter for letter in game.title if letter.isprintable())
    goals = [
        [", ".join(n.name for n in game.nations if n.alliance == alliance), cities]
        for alliance, cities in game.cities_to_win.items()
    ]
    units = [
        [u.name, u.cost, u.attack, u.defence, u.moves, _REMARKS.get(u.name, "")] for u in UNITS
    ]
    return f"""
<h1>{escape(title)}</h1>
<p>A game for {len(game.nations)} players, made by mapgen.</p>
<h2>How to win</h2>
<p>The map has {game.victory_cities} victory cities, each marked with a crown: the capitals and the
thrones. The first side that holds enough of them at the end of a round wins.</p>
{_table(["Side", "Cities needed"], goals)}
<p>A player whose capital is taken loses all PUs to the taker, and can neither earn nor buy until
it is free again.</p>
<h2>The map</h2>
<ul>
<li>The coin in a territory shows the PUs that it yields each round.</li>
<li>Neutral land costs nothing to enter, but the richer it is, the more defenders it has.
They never attack.</li>
<li>Nobody crosses a cliff, which is a border with a thick black line.
Rivers, mountain passes and terrain hinder nobody.</li>
<li>Ships are raised beside a castle on the coast. You can build a castle in any territory that you
have held since your turn began.</li>
<li>Players who move later start with more PUs.</li>
</ul>
<h2>Units</h2>
<p>A unit hits when a die shows its attack or defence, or less.</p>
{_table(["Unit", "Cost", "Attack", "Defence", "Moves", ""], units)}
"""


def _table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    lines = [line("th", headings), *(line("td", row) for row in rows)]
    return '<table border="1" cellspacing="0" cellpadding="4">\n' + "\n".join(lines) + "\n</table>"
