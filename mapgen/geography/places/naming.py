"""Inventing the names of places, each in the tongue of the country where it lies."""

import re
from collections import Counter

import networkx as nx

from mapgen.geography.names.invented import TONGUES, Tongue, invented_name, new_word, tongues_of
from mapgen.geography.names.namesakes import name_after
from mapgen.geography.names.words import place_words
from mapgen.geography.places.countryside import countryside_of
from mapgen.model.parts import Province
from mapgen.model.places import COUNTRY, Place, Region, River, Town, kind_of
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

_FORMS = {
    "ocean": ("{} Ocean",),
    "sea": ("{} Sea", "Sea of {}"),
    "gulf": ("Gulf of {}", "Bay of {}", "{} Sound"),
    "lake": ("Lake {}",),
    "island": ("{}", "{}", "Isle of {}"),
    "range": ("{} Mountains", "{} Mountains", "{} Range", "{} Peaks"),
    "forest": ("{} Forest", "Forest of {}", "{} Woods"),
    "desert": ("{} Desert", "{} Waste", "Sands of {}"),
    "river": ("{} River", "River {}"),
    "port": ("{}", "{}", "{}", "{}", "{}", "Port {}"),
}
_LARGEST_GULF = 3  # in provinces
_TRIES = 12
_NAMESAKES = 2  # the provinces that are named after one river or range


class Namer:
    def __init__(self, world: World, rng: Random) -> None:
        self.countryside, self.plane, self.rng = countryside_of(world), world.surface, rng
        self.tongues = tongues_of(world, rng) | _tongues_of_countries(self.plane)
        names = [each.name for each in world.provinces] + [each.name for each in self.plane.places]
        self.taken = {word.casefold() for name in names for word in (name, *name.split())}
        self.sounds = {_consonants(w) for each in self.plane.places for w in each.name.split()}
        self.words: dict[Place, str] = {}
        """The invented word in each new name."""

    def name_places(self) -> None:
        """Those without a name. Roads and lanes need none."""
        plane = self.plane
        places: list[Town | Region | River] = [*plane.countries, *plane.towns, *plane.regions]
        for place in places + list(plane.rivers):
            if not place.name:
                place.name = self._name(place)
                self.taken.add(place.name.casefold())

    def _name(self, place: Town | Region | River) -> str:
        tongue = self._tongue_of(place)
        kind = ("port" if place.port else "town") if isinstance(place, Town) else kind_of(place)
        if kind == COUNTRY:
            return new_word(tongue.for_countries(), self.taken, self.rng)
        word = self.words[place] = self._distinct_word(tongue)
        self.taken.add(word.casefold())
        if isinstance(place, Region) and kind == "sea" and len(place.provinces) <= _LARGEST_GULF:
            kind, word = "gulf", self._port_on(place) or word
        forms = _FORMS.get(kind, ("{}",))
        name = forms[self.rng.integers(len(forms))].format(word)
        return name if name == word or name.casefold() not in self.taken else self._name(place)

    def _tongue_of(self, place: Town | Region | River) -> Tongue:
        return Counter(self.tongues[each] for each in self._provinces(place)).most_common(1)[0][0]

    def _distinct_word(self, tongue: Tongue) -> str:
        """Places whose names differ only in a vowel would be taken for each other."""
        for _ in range(_TRIES):
            word = new_word(tongue, self.taken, self.rng)
            if _consonants(word) not in self.sounds:
                break
        self.sounds.add(_consonants(word))
        return word

    def _provinces(self, place: Town | Region | River) -> list[Province]:
        if isinstance(place, River):
            return self.countryside.provinces_at(place.line)
        return [place.province] if isinstance(place, Town) else place.provinces

    def _port_on(self, sea: Region) -> str | None:
        """The invented word of its largest port, unless a water is named after that already."""
        shores = {other for each in sea.provinces for other in self.plane.neighbours(each)}
        ports = [town for town in self.plane.towns if town.port and town.province in shores]
        return next((self.words.pop(town) for town in ports if town in self.words), None)

    def rename_provinces(self) -> None:
        """Those whose names this build invented: after their river or range, or in their tongue."""
        waiting = {p: None for p in self.plane.provinces if p.name and p.name == p.invented_name}
        for place, word in self.words.items():
            if isinstance(place, River) or (isinstance(place, Region) and place.kind == "range"):
                tongue = self._tongue_of(place)
                beside = dict.fromkeys(p for p in self._provinces(place) if p.terrain.is_land)
                own = [p for p in beside if p in waiting and self.tongues[p] == tongue]
                for province in own[:: max(len(own) // _NAMESAKES, 1)][:_NAMESAKES]:
                    if name_after(province, word, self.taken, self.rng):
                        del waiting[province]
        for province in waiting:
            words, tongue = place_words(province.terrain), self.tongues[province]
            province.name = invented_name(province.terrain, tongue, words, self.taken, self.rng)


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "", word.casefold())


def _tongues_of_countries(plane: Plane) -> dict[Province, Tongue]:
    """Water and unclaimed land have the tongue of the nearest country."""
    spoken = {
        province.id: TONGUES[country.tongue]
        for country in plane.countries
        if country.tongue in TONGUES
        for province in country.provinces
    }
    paths = nx.multi_source_dijkstra_path(plane.graph, spoken) if spoken else {}
    return {plane.provinces[id]: spoken[path[0]] for id, path in paths.items()}
