"""Free surfaces to choose from: each an outline cut into provinces, with its sea starts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy import ndimage

from mapgen.errors import InputError
from mapgen.fairness.graph import SAILING_RANGE
from mapgen.geography.chains import ChainTracer
from mapgen.geography.land.cutting import cut_into_provinces
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.marks import marked_starts
from mapgen.geography.land.outlining import outlined, players_by_landmass
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.shapes import WATER
from mapgen.geography.land.spec import WATER_TOLERANCE, LandSpec
from mapgen.geography.walking import moves_from, within_sailing
from mapgen.model.kinds import BorderKind, Realm
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points
from mapgen.model.world import World

_MOST_TRIES, _FEWEST_TRIES = 30, 6
_MOST_AREA = 9000  # in provinces, of all the lands that are tried
# A sea player's provinces may be so much larger than usual, and less after each failure.
_MOST_STRETCH, _LESS_STRETCH = 4.5, 0.88
# A land without room is enlarged, once chance alone has failed a few times.
_CRAMPED_BY_CHANCE, _MORE_ENLARGEMENT, _MOST_ENLARGEMENT = 2, 1.2, 4
_LARGEST_ISLAND = 3  # provinces that may lie apart where the land is to be joined
_ALONG = np.linspace(0, 1, 120)[:, None]


class Surface(NamedTuple):
    plane: Plane
    """Its sea and island players have their starts, and no others do."""
    regions: Regions
    landmasses: list[tuple[list[Province], int]]
    """Each that has players, and how many."""
    marked: list[Province]
    """Where the sketch marks starts."""

    def allowed_starts(
        self, world: World, players: list[int], rng: Random
    ) -> dict[int, list[Province]]:
        """Each landmass gets its share of the players, teams together, and a sea keeps its own."""
        allowed = {
            capital.start: list(moves_from(self.plane, [capital], lambda p: p.terrain.is_water))
            for capital in self.plane.provinces
            if capital.start is not None and capital.terrain.is_water
        }
        on_land = [n for n in players if world.players[n].realm not in (Realm.SEA, Realm.ISLAND)]
        on_land = sorted(
            rng.permutation(on_land).tolist(), key=lambda n: world.players[n].team or 0
        )
        places = []
        for provinces, count in self.landmasses:
            marked = [each for each in self.marked if each in provinces]
            places += [marked] * min(len(marked), count) + [provinces] * (count - len(marked))
        return allowed | dict(zip(on_land, places, strict=False))


class _Unsound(Exception):
    """Chance gave a land that is not as asked. The message says what would make one likelier."""


class _Cramped(_Unsound):
    """Coasts, channels and sea starts have their least widths, and the picture was too small."""


def sound_surfaces(spec: LandSpec, rng: Random) -> Iterator[Surface]:
    """Those of a bounded number of tries that came out as asked. If none does, it says why."""
    players, complaints = players_by_landmass(spec, rng), Counter[str]()
    tries = min(max(round(_MOST_AREA / spec.area), _FEWEST_TRIES), _MOST_TRIES)
    cramped = 0
    for _ in range(tries):
        stretch = max(_MOST_STRETCH * _LESS_STRETCH ** (complaints.total() - cramped), 1)
        try:
            yield _surface(_enlarged(spec, cramped), players, stretch, rng)
        except _Unsound as complaint:
            complaints[str(complaint)] += 1
            # Any fault that lasts so long is no chance, and more room is the last thing to try.
            cramped += isinstance(complaint, _Cramped) or complaints.total() > tries / 2
    if complaints.total() == tries:
        raise InputError(f"in {tries} tries, {complaints.most_common(1)[0][0]}")


def _enlarged(spec: LandSpec, cramped: int) -> LandSpec:
    """The spec to try after so many lands that were cramped, as far as its `size` allows."""
    for steps in range(cramped - _CRAMPED_BY_CHANCE, 0, -1):
        larger = replace(spec, enlargement=min(_MORE_ENLARGEMENT**steps, _MOST_ENLARGEMENT))
        if larger.shortfall <= 1:
            return larger
    return spec


def _surface(spec: LandSpec, players_of_shape: list[int], stretch: float, rng: Random) -> Surface:
    regions = outlined(spec, players_of_shape, rng)
    if not regions and spec.sketch:
        raise _Cramped(
            "the sketch has too little open water for the nations that start at sea. Each needs "
            "a sea about as large as a player's land, and three provinces wide at one place. "
            "Draw more sea, or ask for more provinces"
        )
    if not regions or not regions.masses:
        raise _Cramped(
            "the land left no room for the sea and island players. Ask for more provinces or water"
        )
    _check_water(spec, regions)
    marks = marked_starts(spec, regions)
    players = regions.players_by_landmass(spec.land_players, marks)
    counts = regions.counts(players, spec, stretch)
    asked = np.concatenate([marks, *_rings(regions, spec.ring, rng)])
    starts = len(asked)
    if not spec.sketch:
        asked = np.concatenate([asked, _middles_of_islands(regions, players)])
    if not counts or any(n > counts[region] for region, n in Counter(regions.at(asked)).items()):
        raise _Unsound("the land had more islands and lakes than provinces. Ask for more provinces")
    exact = {*players, *(regions.at(start.centre)[0] for start in regions.sea_starts)}
    if not (cut := cut_into_provinces(regions, counts, exact, asked, spec.torus, rng)):
        raise _Unsound("the land could not be cut into sound provinces. Ask for more provinces")

    plane, centres = cut.plane, cut.centres
    fixed = [plane.provinces[each] for each in centres.fixed[:starts]]
    for start, capital in zip(regions.sea_starts, fixed[len(marks) :: 1 + spec.ring], strict=True):
        ring = plane.neighbours(capital)
        if capital.terrain.is_water == start.is_island or any(p.terrain.is_land for p in ring):
            raise _Unsound(
                "a capital at sea lay too near the land. Ask for more provinces or water"
            )
        if start.is_island and len(ring) != spec.ring and not spec.sketch:
            raise _Unsound("an island did not get its ring of sea. Ask for more provinces")
        capital.start = start.player
    landmasses = [
        ([plane.provinces[each] for each in np.flatnonzero(centres.regions == mass)], count)
        for mass, count in players.items()
    ]
    _check_landmasses(spec, plane, landmasses, players_of_shape)
    for capital in plane.provinces:
        if capital.start in spec.island_players:
            _give_a_share_to(capital, plane, landmasses)
    if spec.sea_players and not spec.sketch and cut.false_links and stretch > 1:
        raise _Unsound("the sea's provinces were too few for its coasts. Ask for less water")
    for link in cut.false_links:
        if link.on_land:  # the water between them is crossed as a river is
            link.kind, link.pinned = BorderKind.RIVER, True
    if spec.sketch and spec.sketch.rivers.any():
        _add_drawn_rivers(plane, spec.sketch, rng)
    return Surface(plane, regions, landmasses, fixed[: len(marks)])


def _middles_of_islands(regions: Regions, players: dict[int, int]) -> Points:
    """Where one player has a landmass, only a province in its middle is sure of a ring of land."""
    lone = [mass for mass, count in players.items() if count == 1]
    cells = ndimage.maximum_position(regions.depth, regions.labels, lone) if lone else []
    return np.array([regions.grid.places[cell] for cell in cells]).reshape(-1, 2)


def _give_a_share_to(
    island: Province, plane: Plane, landmasses: list[tuple[list[Province], int]]
) -> None:
    """An island player takes its land where it sails to, so one player fewer starts there."""
    sailed = moves_from(plane, [island], through=lambda each: each.terrain.is_water)
    seas = [each for each, moves in sailed.items() if moves <= SAILING_RANGE]
    shores = {shore for sea in seas for shore in plane.neighbours(sea)}
    landings = [len(shores.intersection(land)) if count else -1 for land, count in landmasses]
    land, count = landmasses[nearest := int(np.argmax(landings))]
    landmasses[nearest] = land, count - 1


def _check_water(spec: LandSpec, regions: Regions) -> None:
    """Channels, gulfs and the margin take some water, however little is asked for.

    Seas that are dug for players come on top, but for what they share with the shape's own.
    """
    water, most = 1 - regions.land.mean(), (spec.sea + spec.dug) / spec.area
    if spec.asked_water and not spec.water - WATER_TOLERANCE <= water <= most + WATER_TOLERANCE:
        raise _Cramped(
            f"this shape did not come out with {spec.asked_water:.0%} water. "
            f"Set 'water' nearer to its usual {WATER[spec.shape]:.0%}, or choose another shape"
        )


def _check_landmasses(
    spec: LandSpec, plane: Plane, landmasses: list[tuple[list[Province], int]], wanted: list[int]
) -> None:
    if not spec.land_players:
        return
    lands, players = zip(*landmasses, strict=True)
    dry = plane.graph.subgraph(each.id for each in plane.provinces if each.terrain.is_land)
    settled = {each.id for land in lands for each in land}
    largest_island = _LARGEST_ISLAND if spec.joined and not spec.sketch else len(dry)
    pieces = [
        piece
        for piece in nx.connected_components(dry)
        if piece & settled or len(piece) > largest_island
    ]
    if spec.joined and len(pieces) > 1:
        raise _Unsound("no army could walk to all the players' land. Ask for more provinces")
    if spec.joined or spec.sketch:
        return
    if len(pieces) != len(wanted) or sorted(players) != sorted(wanted):
        raise _Unsound(
            "the landmasses did not come out apart and alike. Ask for more water or provinces, "
            "or for 'landmasses: joined'"
        )
    if not within_sailing(plane, list(lands), SAILING_RANGE):
        raise _Unsound(
            "the landmasses lay too far apart to sail between. Ask for less water, "
            "or for 'landmasses: joined'"
        )


def _rings(regions: Regions, ring: int, rng: Random) -> list[Points]:
    """For each sea start, its capital's centre and then those of its ring."""
    places = []
    for start in regions.sea_starts:
        turns = 2 * np.pi * (np.arange(ring) + rng.random()) / ring
        around = start.centre + start.radius * np.column_stack([np.cos(turns), np.sin(turns)])
        places.append(regions.grid.wrapped(np.vstack([start.centre, around])))
    return places


def _add_drawn_rivers(plane: Plane, sketch: Sketch, rng: Random) -> None:
    """On the borders between provinces that lie on either bank, and from there on to the sea."""
    size = np.array(sketch.rivers.shape[::-1])
    rivers = ndimage.maximum_filter(sketch.rivers, 3)
    for link in plane.connections:
        spots = plane.torus.wrap(link.a.centre + _ALONG * plane.step(link.a, link))
        x, y = (spots / plane.torus.size * size).astype(np.intp).clip(0, size - 1).T
        if link.on_land and rivers[y, x].any():
            link.kind = BorderKind.RIVER
    ChainTracer(plane, rng).lead_rivers_to_the_sea()
    for link in plane.connections:
        link.pinned |= link.kind.has_river
