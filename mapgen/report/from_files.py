"""A survey of a map known only by its files."""

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.joined_map import JoinedMap, MapStart
from mapgen.dominions.nations import nation_of
from mapgen.fairness.measurement import Fairness
from mapgen.model.kinds import Realm
from mapgen.model.world import World
from mapgen.report.survey import PICTURE_SIDE, Capital, SiteRaster, Survey

_MAX_STARTS, _MAX_SITES = 500, 10_000
_MAX_STEPS = 3_000_000


def is_measurable(joined: JoinedMap) -> bool:
    """Each start needs a search of the map, so thousands of both would take minutes."""
    starts, sites = len(joined.starts), len(joined.sites)
    steps = starts * (sites + len(joined.borders) + len(joined.gate_links))
    return starts <= _MAX_STARTS and sites <= _MAX_SITES and steps <= _MAX_STEPS


def survey(joined: JoinedMap, rules_from: World | None = None) -> Survey:
    """`rules_from` gives the rules, any plugins' figures, and whether island capitals sail."""
    rules_from = rules_from or World("", 0, [])
    graph = joined.graph(
        islands_sail=any(each.realm == Realm.ISLAND for each in rules_from.players)
    )
    starts = joined.starts
    if not is_measurable(joined):
        starts, graph.starts = [], []
    return Survey(
        Fairness(graph, rules_from.rules, joined.map.game, rules_from.figures),
        capitals=[_capital(joined, start) for start in starts],
        numbers=list(range(1, len(joined.sites) + 1)),
        gates={end - 1: gate for gate, ends in enumerate(joined.gates.values(), 1) for end in ends},
    )


def _capital(joined: JoinedMap, start: MapStart) -> Capital:
    plane, number = joined.map.locate(start.province)
    game = plane.game
    known = {each: None if game == "dom4" else nation_of(each, game) for each in start.nations}
    names = [(player and player.nation) or f"nation {each}" for each, player in known.items()]
    return Capital(plane.index + 1, " / ".join(names) or None, plane.file.names.get(number, ""))


def raster(plane: GamePlane) -> SiteRaster | None:
    """None when neither pixel owners nor an image say where the provinces lie."""
    ownership, picture = plane.ownership, plane.picture
    centres: dict[int, tuple[int, int]] = {}
    if picture and len(picture.centres) == plane.count and picture.size == plane.size:
        centres = {number: (x, y) for number, (x, y) in enumerate(picture.centres.tolist(), 1)}
    place = f" on plane {plane.index + 1}" if plane.index else ""
    if ownership:
        width, height = ownership.width, ownership.height
        step = max(round(max(width, height) / PICTURE_SIDE + 0.1), 1)
        numbers, centres = ownership.raster(step), centres or ownership.middles()
    elif picture and centres:
        width, height = picture.size
        step = -(-max(width, height) // (PICTURE_SIDE // 2))
        numbers = _nearest(centres, width, height, step)
        place += " (shapes guessed from the centres)"
    else:
        return None
    known = (numbers >= 1) & (numbers <= plane.count)
    return SiteRaster(
        place,
        np.where(known, numbers + (plane.offset - 1), -1).astype(np.int16),
        {
            plane.offset + number - 1: (x / step, (height - 1 - y) / step)
            for number, (x, y) in centres.items()
            if 1 <= number <= plane.count
        },
    )


def _nearest(
    centres: dict[int, tuple[int, int]], width: int, height: int, step: int
) -> NDArray[np.int16]:
    from scipy.spatial import KDTree

    grid = np.meshgrid(np.arange(0, width, step), np.arange(height - 1, -1, -step))
    _, nearest = KDTree(list(centres.values())).query(np.stack(grid, axis=-1))
    return np.array(nearest + 1, dtype=np.int16)
