"""Writing .map text: ASCII with LF line ends, in which no one's text can become a command."""

import re
from collections.abc import Iterator

from mapgen.documents.spelling import in_ascii
from mapgen.dominions import limits
from mapgen.dominions.mapfile import LANE_MARK, WRAP_COMMANDS, MapFile

# The format cannot escape these.
_UNSAFE = str.maketrans('"#^\\', "'   ")


def plain_text(text: str, limit: int) -> str:
    """One line of ASCII without quotes, `#` or `--`. It may be left empty."""
    words = re.sub(r"[\x00-\x20\x7f]+", " ", in_ascii(text).translate(_UNSAFE))
    return re.sub(r"-{2,}", "-", words).strip()[:limit].strip()


def loses_text(text: str, limit: int) -> bool:
    """`plain_text` would leave nothing of it, or cut it short."""
    return not 0 < len(plain_text(text, 2 * limit)) <= limit


def map_text(file: MapFile) -> str:
    pixels = "#pb %d %d %d %d\n" * len(file.runs) % tuple(file.runs.ravel().tolist())
    sections = ["\n".join(lines) + "\n" for part in _PARTS if (lines := list(part(file)))]
    return "\n".join([*sections, pixels] if pixels else sections)


def _header(file: MapFile) -> Iterator[str]:
    yield f"#dom2title {plain_text(file.title or '', limits.MAX_TITLE)}"
    yield f"#imagefile {file.image}"
    if file.size:
        yield f"#mapsize {file.size[0]} {file.size[1]}"
    yield from (f"#{command}" for command, wraps in WRAP_COMMANDS.items() if wraps == file.wraps)
    yield from (f"#{command} {rest}".rstrip() for command, rest in file.settings.items())
    if description := plain_text(file.description or "", limits.MAX_DESCRIPTION):
        yield f'#description "{description}"'


def _starts(file: MapFile) -> Iterator[str]:
    yield from (f"#allowedplayer {nation}" for nation in file.allowed_nations)
    yield from (f"#start {number}" for number in file.starts)
    yield from (f"#specstart {nation} {number}" for nation, number in file.nation_starts.items())
    yield from (f"#teamstart {number} {team}" for number, team in file.team_starts.items())
    yield from (f"#nostart {number}" for number in sorted(file.no_starts))


def _provinces(file: MapFile) -> Iterator[str]:
    for number, mask in sorted(file.terrain.items()):
        yield f"#terrain {number} {mask}"
        if name := plain_text(file.names.get(number, ""), limits.MAX_PROVINCE_NAME):
            yield f'#landname {number} "{name}"'


def _links(file: MapFile) -> Iterator[str]:
    for (a, b), mask in sorted(file.links.items()):
        if (a, b) in file.lanes:
            yield LANE_MARK
        yield f"#neighbour {a} {b}"
        if mask:
            yield f"#neighbourspec {a} {b} {mask}"
    yield from (f"#gate {number} {gate}" for number, gate in sorted(file.gates))


def _scenario(file: MapFile) -> Iterator[str]:
    # The whole map's come first, or a god's commands would apply to a province's commander.
    yield from file.commands.get(None, [])
    scripted = {number for number in file.commands if number is not None}
    for number in sorted(scripted | file.population.keys() | file.emptied):
        yield f"#land {number}" if number in file.emptied else f"#setland {number}"
        if number in file.population:
            yield f"#population {file.population[number]}"
        yield from file.commands.get(number, [])


_PARTS = (_header, _starts, _provinces, _links, _scenario)
