"""What the gazetteer says of each place, in groups by kind."""

from collections import Counter, defaultdict
from typing import NamedTuple

import shapely
from shapely import Geometry

from mapgen.art.place_shapes import PlaceShapes
from mapgen.documents.spelling import in_ascii
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.places import COUNTRY, Lane, Place, Region, River, Road, Town
from mapgen.report.cells import counted

Named = Place | Province
Fact = list[str | Named]
"""Words, among which a place stands for its name."""

_HEADINGS = {
    COUNTRY: "Countries",
    "town": "Towns",
    "ocean": "Oceans and seas",
    "sea": "Oceans and seas",
    "lake": "Lakes",
    "river": "Rivers",
    "range": "Mountain ranges",
    "forest": "Forests",
    "desert": "Deserts",
    "island": "Islands",
}
_LAST_HEADINGS = {"road": "Roads", "lane": "Lanes", "province": "Provinces"}
_MOST_COUNTRIES = 3  # named for one region


class Entry(NamedTuple):
    place: Named
    title: str
    facts: list[Fact]
    shape: Geometry


def kind_of(place: Named) -> str:
    return place.kind if isinstance(place, Region) else type(place).__name__.lower()


def title_of(place: Named) -> str:
    if place.name:
        return place.name
    if isinstance(place, Road | Lane):
        return "{} to {}".format(*map(title_of, _ends(place)))
    return f"Province {place.id}" if isinstance(place, Province) else f"Unnamed {kind_of(place)}"


def _ends(way: Road | Lane) -> tuple[Named, Named]:
    return way.ports if isinstance(way, Lane) and way.ports else (way.a, way.b)


class Entries:
    def __init__(self, shapes: PlaceShapes, per_pixel: float, unit: str) -> None:
        """`per_pixel` is the length of one pixel in the `unit`."""
        self.shapes, self.plane, self.per_pixel, self.unit = shapes, shapes.plane, per_pixel, unit
        self.countries = {p: each for each in self.plane.countries for p in each.provinces}
        self.towns: dict[Region | None, list[Town]] = defaultdict(list)
        for town in self.plane.towns:
            self.towns[self.countries.get(town.province)].append(town)

    def by_heading(self) -> dict[str, list[Entry]]:
        """A plugin's kind of region is its own heading. Each group is in alphabetical order."""
        places: list[Named] = [
            *(
                each
                for each in self.plane.places
                if not (isinstance(each, Lane) and each.impassable)
            ),
            *(each for each in self.plane.provinces if each.terrain != Terrain.WALL),
        ]
        known = _HEADINGS | _LAST_HEADINGS
        others = {
            kind: kind.capitalize() for kind in sorted(set(map(kind_of, places)) - set(known))
        }
        headings = _HEADINGS | others | _LAST_HEADINGS
        groups: dict[str, list[Entry]] = {heading: [] for heading in headings.values()}
        for place in sorted(places, key=lambda each: in_ascii(title_of(each)).casefold()):
            groups[headings[kind_of(place)]].append(self._entry(place))
        return {heading: entries for heading, entries in groups.items() if entries}

    def _entry(self, place: Named) -> Entry:
        shape = (
            shapely.Point(place.centre) if isinstance(place, Province) else self.shapes.of(place)
        )
        facts = [each for each in self._facts(place, shape) if each]
        return Entry(place, title_of(place), facts, shape)

    def _facts(self, place: Named, shape: Geometry) -> list[Fact]:
        match place:
            case Province():
                return [[place.terrain.replace("_", " ")], self._lies_in([place])]
            case Town():
                return self._of_town(place)
            case Region() if place.kind == COUNTRY:
                return self._of_country(place, shape)
            case Region():
                return [self._size(shape), self._lies_in(place.provinces)]
            case River():
                return [self._size(shape), ["flows into ", place.into] if place.into else []]
            case Road() | Lane():
                start, end = _ends(place)
                return [self._size(shape), ["from ", start, " to ", end]]
        raise TypeError(place)

    def _of_town(self, town: Town) -> list[Fact]:
        country = self.countries.get(town.province)
        is_capital = country and country.capital is town
        return [
            ["capital of " if is_capital else "in ", country] if country else [],
            [f"population {town.population:,}"] if town.population else [],
            ["port"] if town.port else [],
        ]

    def _of_country(self, country: Region, shape: Geometry) -> list[Fact]:
        towns = self.towns[country]
        people = sum(town.population for town in towns)
        with_people = f" with {people:,} people" if people else ""
        return [
            ["capital ", country.capital] if country.capital else [],
            [counted(len(country.provinces), "province")],
            self._size(shape),
            [counted(len(towns), "town") + with_people] if towns else [],
        ]

    def _size(self, shape: Geometry) -> Fact:
        if shape.area:
            return [f"{_rounded(shape.area * self.per_pixel**2)} square {self.unit}"]
        return [f"{_rounded(shape.length * self.per_pixel)} {self.unit} long"] * bool(shape.length)

    def _lies_in(self, provinces: list[Province]) -> Fact:
        """The countries that hold most of it come first."""
        counts = Counter(self.countries[each] for each in provinces if each in self.countries)
        fact: Fact = []
        for country, _ in counts.most_common(_MOST_COUNTRIES):
            fact += [", " if fact else "in ", country]
        if (further := len(counts) - _MOST_COUNTRIES) > 0:
            fact.append(f" and {further} more")
        return fact


def _rounded(number: float) -> str:
    """To three digits, since no map is more exact."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"
