"""Which places get a label, in which order, and in which sizes each is tried."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from mapgen.art.atlas import searches, styles, towns
from mapgen.art.atlas.description import PlacedLabel, Style
from mapgen.art.atlas.grid import Grid
from mapgen.art.atlas.room import Room
from mapgen.art.atlas.searches import AreaShape, Costs, Found, cheapest
from mapgen.art.atlas.setting import Pose, Setting, discs_of, line_breaks, placed, set_text
from mapgen.art.caching import Owners
from mapgen.art.painters.lettering import one_line
from mapgen.art.painters.raster import Artwork
from mapgen.art.scene.lanes import open_lanes
from mapgen.art.scene.palette import Palette, Tint
from mapgen.geometry import curves
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.places import COUNTRY, Lane, Place, Region, River, Road, Town, kind_of
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_GAP = 0.16  # kept free round a label, in sizes
_WATERS = ("ocean", "sea", "lake")
# The lower, the sooner it chooses its place. Within one, the larger goes first.
_ORDER = {
    "capital": 0,
    COUNTRY: 1,
    "ocean": 2,
    "city": 3,
    "sea": 4,
    "range": 5,
    "town": 6,
    "river": 7,
    "lake": 8,
    "island": 9,
    "village": 11,
    "road": 12,
    "lane": 12,
}
_OTHER_REGIONS = 10
_GREAT_ISLAND = 130  # in points: the side of a square as large
_SLIVER = 50  # likewise: a crop does not name a country of which it shows less
_SPECK = 10  # likewise: a smaller lake or island waits for a larger picture
_MOST_OVERHANG = {COUNTRY: 0.55, "ocean": 0.3, "sea": 0.35}  # where a name does not fit inside
_PROVINCE_SIZE = 0.095  # in pitches
_NUDGES = np.array(sorted(product((0, -1, 1, -2, 2), (0, -1, 1, -2, 2, -3, 3)), key=np.linalg.norm))


class Labeller:
    def __init__(
        self,
        plane: Plane,
        grid: Grid,
        room: Room,
        art: Artwork,
        colours: dict[Region, str],
        settlement_radius: float,
    ) -> None:
        """`colours` are those of the tinted regions."""
        self.plane, self.grid, self.room, self.page = plane, grid, room, grid.page
        self.palette, self.font, self.colours = Palette(art.theme), art.font, colours
        self._least_town_radius = 0.8 * settlement_radius if art.theme.sprites else 0
        self.point, self.ranks = self.page.point, towns.ranked(plane)
        self.labels: list[PlacedLabel] = []
        self._great_islands: set[Region] = set()

    def in_order(self, countries: bool) -> list[Place]:
        """The places that have names, with the most important first."""
        plane = self.plane
        regions = [each for each in plane.regions if countries or each.kind != COUNTRY]
        if not (countries and plane.countries):  # then the landmasses are lettered like countries
            least = (_GREAT_ISLAND * self.point / plane.pitch) ** 2
            islands = (each for each in regions if each.kind == "island")
            self._great_islands = {each for each in islands if len(each.provinces) > least}
        places: list[Place] = [
            *self.ranks,
            *sorted(regions, key=lambda each: -len(each.provinces)),
            *sorted(plane.rivers, key=lambda each: -each.flow),
            *plane.roads,
            *open_lanes(plane),
        ]
        named = [each for each in places if one_line(each.name)]
        return sorted(named, key=lambda each: _ORDER.get(self._rank(each), _OTHER_REGIONS))

    def _rank(self, place: Place) -> str:
        if isinstance(place, Town):
            return self.ranks[place].name
        if place in self._great_islands:
            return COUNTRY
        return kind_of(place)

    def label(self, place: Place) -> None:
        """Give a place its label, if there is room or a person has put it somewhere."""
        at = None if place.label_at is None else self.page.place(place.label_at)
        if at is not None and not self.page.shows(at):
            return
        kind = self._rank(place)
        if isinstance(place, Town):
            found, kind = self._town(place, at), "capital" if kind == "capital" else "town"
        elif isinstance(place, Region):
            found, kind = self._region(place, at), place.kind
        else:
            assert isinstance(place, River | Road | Lane)
            found = self._way(place, at)
        self._keep(place, kind, found)

    def _keep(self, place: Place | Province, kind: str, found: Found | None) -> None:
        if found:
            _, setting, pose = found
            self.room.take(discs_of(setting, pose), setting.radius + _GAP * setting.size)
            self.labels.append(placed(place, kind, setting, pose))

    def _settings(
        self,
        name: str,
        style: Style,
        sizes: list[float],
        trackings: tuple[float, ...] = (0.02,),
        most_lines: int = 3,
    ) -> Iterator[tuple[float, Setting]]:
        """The best first, each with its cost. Sizes are in points."""
        if style.halo and style.halo.name == "paper":
            style = styles.on_land(style, self.palette)
        breaks = [rows for rows in line_breaks(name) if len(rows) <= most_lines]
        ways = [
            (
                1.5 * math.log(sizes[0] / size) + 0.16 * closer + 0.3 * (len(rows) - 1),
                size,
                each,
                rows,
            )
            for size, (closer, each), rows in product(sizes, enumerate(trackings), breaks)
        ]
        for cost, size, tracking, rows in sorted(ways):
            yield cost, set_text(rows, style, size * self.point, tracking, self.font)

    def must_show(self, town: Town) -> bool:
        return self.ranks[town] is towns.CAPITAL or town.label_at is not None

    def town_radius(self, town: Town) -> float:
        radius = towns.mark_radius(self.ranks[town], town.port) * self.point
        return max(radius, self._least_town_radius)

    def _town(self, town: Town, at: Points | None) -> Found | None:
        rank = self.ranks[town]
        sizes = [rank.size, 0.85 * rank.size] if rank is towns.CAPITAL else [rank.size]
        settings = self._settings(town.name, styles.TOWN, sizes)
        if at is not None:
            return Found(0, next(settings)[1], Pose(at))
        if not self.page.shows((town.x, town.y)):
            return None
        spot, radius = self.page.place((town.x, town.y)), self.town_radius(town)
        return cheapest(settings, lambda each: searches.beside(self.room, each, spot, radius), 0.2)

    def _way(self, way: River | Road | Lane, at: Points | None) -> Found | None:
        size, style = 10.5, styles.ROAD
        if isinstance(way, River):
            greatest = max(each.flow for each in self.plane.rivers) or 1
            size, style = 10.5 + 2.5 * math.sqrt(max(way.flow, 0) / greatest), styles.RIVER
        elif isinstance(way, Lane):
            style = styles.on_water(style, self.palette)
        settings = self._settings(way.name, style, [size], (0.12, 0.03), most_lines=1)
        line = self.plane.course(way) if isinstance(way, Lane) else way.line

        def on_its_medium(discs: Points) -> Costs:
            astray = (self.grid.at(self.grid.dry, discs) == isinstance(way, Lane)).mean(axis=1)
            return np.where(astray > 0.25, np.inf, 3 * astray)

        gap = 3.5 * self.grid.context.unit + 0.8 * self.point
        return self._along(settings, np.asarray(line), at, gap, 0.9, on_its_medium)

    def _along(
        self,
        settings: Iterator[tuple[float, Setting]],
        line: Points,
        at: Points | None,
        gap: float | None,
        longest: float,
        wanted: Callable[[Points], Costs],
    ) -> Found | None:
        """`longest` is the label's greatest length, as a share of the line's."""
        length = curves.distances_along(line)[-1]
        if at is not None:
            setting = next(settings)[1]
            if not length:
                return Found(0, setting, Pose(at))
            middles, turns, curvatures, _ = searches.arcs_along(line, 1.1 * setting.length, 200)
            nearest = self.plane.torus.distance(middles, at).argmin()
            curvature = curvatures[nearest] * min(length / setting.length, 1) * setting.can_bend
            return Found(0, setting, Pose(at, float(turns[nearest]), float(curvature)))
        copies = self.page.copies(line)

        def search(setting: Setting) -> Found | None:
            if setting.length > longest * length:
                return None
            found = (searches.along(self.room, setting, each, gap, wanted) for each in copies)
            return min(filter(None, found), key=lambda each: each.cost, default=None)

        return cheapest(settings, search, good_enough=0.4)

    def _region(self, region: Region, at: Points | None) -> Found | None:
        look = styles.area_style(self._rank(region))
        style = look.style
        if region in self.colours:
            style = style._replace(colour=Tint(self.colours[region], -0.72, inked=True))
        found = None
        if region.line is not None and len(region.line) > 1:
            sizes = [look.largest, (look.largest + look.smallest) / 2, look.smallest]
            settings = self._settings(region.name, style, sizes, look.trackings, most_lines=2)
            found = self._along(settings, np.asarray(region.line), at, None, 1.9, self._off_water)
        elif patch := self.grid.patch(region):
            if region.kind in _WATERS:
                patch = patch._replace(mask=patch.mask & ~self.grid.dry[patch.window])
            found = self._across(
                region, AreaShape(self.grid, patch), look._replace(style=style), at
            )
        if not found and at is not None:
            found = Found(0, next(self._settings(region.name, style, [look.smallest]))[1], Pose(at))
        is_at_sea = found and self._wet_share(discs_of(found.setting, found.pose)) > 0.75
        if found and is_at_sea and region.kind != "lake":  # lakes are shallow, and so pale
            style = styles.on_water(style, self.palette)
            return found._replace(setting=found.setting._replace(style=style))
        return found

    def _wet_share(self, discs: Points) -> Costs:
        return np.asarray(1 - self.grid.at(self.grid.dry, discs).mean(axis=-1))

    def _off_water(self, discs: Points) -> Costs:
        return 2 * self._wet_share(discs)

    def _across(
        self, region: Region, area: AreaShape, look: styles.AreaStyle, at: Points | None
    ) -> Found | None:
        side, is_country = area.side / self.point, region.kind == COUNTRY
        ideal = float(np.clip(look.fill * side, look.smallest, look.largest))
        count = math.ceil(math.log(ideal / look.smallest) / 0.2) + 1
        sizes = np.geomspace(ideal, look.smallest, count).tolist()
        settings = partial(self._settings, region.name, look.style, sizes, look.trackings)
        middles = area.middles(90 if is_country or region.kind == "ocean" else 40)
        # A label that a person placed takes the pose that suits its area, whatever else is there.
        room = self.room if at is None else Room(self.page, -math.inf)
        search = partial(
            searches.across,
            room,
            area=area,
            middles=middles if at is None else at[None],
            steepest=look.steepest,
        )
        enough = 0.1 if is_country or region.kind == "ocean" else 0.5
        overhang = 0.06 if region.kind in (*_WATERS, "island") else 0.2
        if (
            found := cheapest(settings(), partial(search, overhang=overhang), enough)
        ) or at is not None:
            return found
        if self.page.region and side < _SLIVER and region is not self.page.region and is_country:
            return None
        most = _MOST_OVERHANG.get(region.kind)
        if most and (found := cheapest(settings(), partial(search, overhang=most))):
            return found
        if region.kind in (COUNTRY, "island", "lake") and (side > _SPECK or is_country):
            small = self._settings(region.name, look.style, [look.smallest], look.trackings[-1:])
            return cheapest(small, lambda each: searches.near(self.room, self.grid, each, area))
        return None

    def name_provinces(self, provinces: list[Province], smallest: float) -> None:
        """`smallest` is in the picture's pixels."""
        pitch = self.plane.pitch
        size = _PROVINCE_SIZE * pitch * self.page.label_size
        if self.labels:  # they must look less than any town
            size = min(size, 9.5 * self.point)
        sizes = sorted({max(size * share, smallest / self.page.zoom) for share in (1, 0.85, 0.7)})
        sizes = [each / self.point for each in reversed(sizes)]
        nudges = _NUDGES * (0.09 * pitch)
        costs = np.hypot(*_NUDGES.T) * 0.08
        for province in provinces:
            if province.terrain == Terrain.WALL or not one_line(province.name):
                continue
            if not self.page.shows(province.centre):
                continue
            style = styles.PROVINCE
            if province.terrain.is_water:
                style = styles.on_water(styles.RIVER, self.palette)
            middles = self.page.place(province.centre) + nudges
            search = partial(self._within, self.grid.context.owners, province, middles, costs)
            settings = self._settings(province.name, style, sizes)
            self._keep(province, "province", cheapest(settings, search, good_enough=0.45))

    def _within(
        self, owners: Owners, province: Province, middles: Points, costs: Costs, setting: Setting
    ) -> Found | None:
        context = self.grid.context
        own = context.at(owners, province.centre[None])[0]  # an imported map is painted in pieces
        outside = (context.at(owners, middles[:, None] + setting.discs) != own).mean(axis=1)
        return searches.level(
            self.room, setting, middles, np.where(outside > 0.5, np.inf, costs + 1.5 * outside)
        )
