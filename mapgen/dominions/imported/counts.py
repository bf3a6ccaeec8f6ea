"""Bringing the numbers of players and thrones in an author's description up to date."""

import re

from mapgen.dominions.description import description
from mapgen.dominions.imported.reading import Reading
from mapgen.dominions.imported.text import MapText
from mapgen.model.world import World

_ONE = rb"(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|sixteen|twenty)"
_COUNT = rb"\b%s(?: ?(?:-|to|or) ?%s)?" % (_ONE, _ONE)
_PLAYERS = rb"(?:player|nation|start)s?"
_THRONES = rb"thrones?(?: sites?| locations?)?"
_PER_PLAYER = re.compile(
    rb"(provinces per player: ?)[\d.]*\d|\d[\d.]*(?= provinces (?:per|a|each) player)", re.I
)
_PROVINCES = re.compile(rb"(?:province count|provinces): ?(\d+)", re.I)
_OWN_SET_UP_LINE = re.compile(
    rb"(Players: \d+\. )?Provinces: \d+\. Throne sites: \d+\."
    rb"( Turn on special starting locations\.)?( Create a disciple game\.)?"
)


def counts_changed(world: World, reading: Reading) -> bool:
    thrones = sum(each.throne for plane in reading.provinces for each in plane)
    now = len(world.players), sum(each.throne for each in world.provinces)
    return (len(reading.players), thrones) != now


def update_counts(text: MapText, world: World) -> None:
    for statement in text.find("description"):
        text.edit(statement, lambda line: _updated(line, world))


def _updated(line: bytes, world: World) -> bytes:
    line = _OWN_SET_UP_LINE.sub(description(world, "").encode(), line)
    line = _with_count(line, _THRONES, sum(each.throne for each in world.provinces))
    if not world.players:
        return line
    stated = _PROVINCES.search(line)
    each = round((int(stated[1]) if stated else world.province_count) / len(world.players))
    line = _PER_PLAYER.sub(lambda found: b"%s%d" % (found[1] or b"", each), line)
    return _with_count(line, _PLAYERS, len(world.players))


def _with_count(line: bytes, noun: bytes, count: int) -> bytes:
    """As in 'Player count: 9', 'Players: 9', 'for 4 to 6 players' and 'a three-player map'."""
    labelled = rb"((?<!per )\b%s(?: count)?: ?)%s" % (noun, _COUNT)
    line = re.sub(labelled, rb"\g<1>%d" % count, line, flags=re.I)
    # A count within a team or for each player is not the map's, and throne points are no thrones.
    counted = rb"(?<!teams of )%s(?=[ -]%s\b(?![:']| count| per| each| points| teams))"
    return re.sub(counted % (_COUNT, noun), b"%d" % count, line, flags=re.I)
