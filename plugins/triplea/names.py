"""Names that the engine can read, and the players' colours."""

import colorsys
import re
from collections.abc import Iterable
from itertools import count

from anyascii import anyascii

from mapgen import Player, Province

SEA_SUFFIX = " Sea Zone"
"""The engine tells a sea's polygon by its name."""
LONGEST = 40

COLOURS = {
    "Crimson": "#d6103a",
    "Azure": "#1f4dff",
    "Gold": "#ffcc00",
    "Violet": "#9438cf",
    "Amber": "#f07814",
    "Teal": "#10b5b0",
    "Rose": "#f773b8",
    "Sable": "#33333d",
    "Emerald": "#0c9440",
    "Silver": "#eef0f5",
    "Maroon": "#7d1238",
    "Navy": "#1c2585",
    "Lime": "#9fe01c",
    "Sky": "#8ccbff",
    "Umber": "#7a4a1e",
    "Lilac": "#c5a6f5",
}
# Names become files, and Windows keeps these for its devices.
_DEVICES = ["con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))]
_ENGINE_WORDS = ["Neutral", "Impassable", "PUs"]


def plain(text: str) -> str:
    """Words of ASCII letters and digits, since the engine reads in the platform's charset."""
    words = re.findall(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*", re.sub("['`]", "", anyascii(text)))
    return " ".join(words)[:LONGEST].rstrip(" -")


def territory_names(provinces: Iterable[Province]) -> list[str]:
    taken, names = set(_DEVICES), []
    for province in provinces:
        name = plain(province.name).replace("Sea Zone", "Sea") or f"Territory {province.id + 1}"
        names.append(_unique(name, taken, " ", SEA_SUFFIX if province.terrain.is_water else ""))
    return names


def team_names(players: list[Player]) -> dict[int | None, str]:
    typed = {each.team: plain(each.team_name or "") for each in players if each.team is not None}
    taken: set[str] = set()
    return {
        team: _unique(f"Team {name or team}".replace(" ", "_"), taken, "_")
        for team, name in typed.items()
    }


def nation_names(players: list[Player], reserved: Iterable[str]) -> list[str]:
    """XML ids. Each begins with a capital, unlike the ids of units, steps and rules."""
    taken = {word.lower() for word in (*_DEVICES, *_ENGINE_WORDS, *reserved)}
    by_colour, names = list(COLOURS), []
    for index, player in enumerate(players):
        default = by_colour[index] if index < len(by_colour) else f"Nation {index + 1}"
        name = plain(player.nation or "") or plain(player.name or "") or default
        name = name[0].upper() + name[1:] if name[0].isalpha() else f"Nation {name}"
        names.append(_unique(name.replace(" ", "_"), taken, "_"))
    return names


def nation_colours(names: list[str]) -> list[str]:
    """A nation that is named after a colour gets it, and the others get the rest in order."""
    free = iter(colour for name, colour in COLOURS.items() if name not in names)
    return [
        COLOURS.get(name) or next(free, None) or _further_colour(index)
        for index, name in enumerate(names)
    ]


def _further_colour(index: int) -> str:
    # Steps of the golden ratio keep each hue far from the last few.
    rgb = colorsys.hsv_to_rgb(index * 0.618 % 1, 0.5 + index % 2 * 0.35, 0.55 + index % 3 * 0.2)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in rgb)


def _unique(name: str, taken: set[str], gap: str, suffix: str = "") -> str:
    """Letter case does not count, as in the file names of Windows and macOS."""
    numbered = (name + (f"{gap}{number}" if number > 1 else "") + suffix for number in count(1))
    free = next(each for each in numbered if each.lower() not in taken)
    taken.add(free.lower())
    return free
