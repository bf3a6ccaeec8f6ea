"""Edits of the surface's countries, towns and other places, and of their labels."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from mapgen.editing.counterparts import place_label
from mapgen.editing.differences import Difference
from mapgen.editing.edits.base import Edit, Index, PlaneEdit
from mapgen.editing.edits.land import Pixel
from mapgen.editing.refusals import Refusal
from mapgen.errors import InputError
from mapgen.geography.places.mending import keep_capitals_at_home, move_town
from mapgen.model.places import COUNTRY, LONGEST_NAME, Place, Region, Town, kind_of
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.report.cells import counted

Kind = TypeVar("Kind", bound=Place)


class PlaceKey(Options):
    index: Index
    """In `plane.places`."""
    name: str
    """An edit that was made meanwhile may have given the index to another place."""

    def find(self, world: World, kind: type[Kind]) -> Kind:
        places = world.surface.places
        found = [each for each in places[self.index : self.index + 1] if each.name == self.name]
        found = found or [each for each in places if self.name and each.name == self.name]
        if len(found) != 1:
            raise Refusal(f"The map no longer has {self.name or 'that place'}.")
        if not isinstance(found[0], kind):
            raise Refusal(f"{place_label(found[0])} is no {kind.__name__.lower()}.")
        return found[0]


class PlaceEdit(Edit):
    place: PlaceKey

    def asks_for(self, difference: Difference) -> bool:
        is_here = difference.place is not None and difference.place.name == self.place.name
        return is_here and difference.field in self.sets


class RenamePlace(PlaceEdit):
    edit: Literal["place_name"] = "place_name"
    name: str

    def asks_for(self, difference: Difference) -> bool:
        return difference.field == "name" and difference.old == self.place.name

    def change(self, world: World) -> str:
        name = " ".join(self.name.split())
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Refusal(f"A name has 1 to {LONGEST_NAME} characters.")
        if not name.isprintable():
            raise Refusal("A name cannot have control characters.")
        place = self.place.find(world, Place)
        before, place.name, place.pinned = place_label(place), name, True
        return f"{before} is now called {name}"


class MoveLabel(PlaceEdit):
    """Its middle. A coordinate that is left out stays as it is."""

    sets = ("label_at",)

    edit: Literal["label"] = "label"
    x: Pixel | None = None
    y: Pixel | None = None
    shown_at: tuple[Pixel, Pixel]
    """Where the page shows it, if nobody has moved it yet."""

    def change(self, world: World) -> str:
        place, torus = self.place.find(world, Place), world.surface.torus
        to = _moved(place.label_at or self.shown_at, self.x, self.y)
        x, y = torus.wrap([round(each) for each in to]).tolist()
        if not (0 <= x < torus.width and 0 <= y < torus.height):
            raise Refusal("A label cannot lie outside the map.")
        place.label_at = (float(x), float(y))
        return f"Moved the label of {place_label(place)}"


class FreeLabel(PlaceEdit):
    sets = ("label_at",)

    edit: Literal["free_label"] = "free_label"

    def change(self, world: World) -> str:
        place = self.place.find(world, Place)
        place.label_at = None
        return f"The label of {place_label(place)} is placed automatically again"


class MoveTown(PlaceEdit):
    """A coordinate that is left out stays as it is."""

    sets = ("x", "y")

    edit: Literal["town"] = "town"
    x: Pixel | None = None
    y: Pixel | None = None

    def change(self, world: World) -> str:
        town = self.place.find(world, Town)
        try:
            move_town(world, town, _moved((town.x, town.y), self.x, self.y))
        except InputError as error:
            raise Refusal(f"{place_label(town)} stays where it is: {error}.") from error
        return f"Moved {place_label(town)}"


def _moved(point: tuple[float, float], x: float | None, y: float | None) -> tuple[float, float]:
    return point[0] if x is None else x, point[1] if y is None else y


class MakeCapital(PlaceEdit):
    """Of the country in which the town lies."""

    edit: Literal["capital"] = "capital"

    def asks_for(self, difference: Difference) -> bool:
        return difference.field == "capital"

    def change(self, world: World) -> str:
        town = self.place.find(world, Town)
        for country in world.surface.countries:
            if town.province in country.provinces:
                country.capital = town
                return f"{place_label(town)} is now the capital of {place_label(country)}"
        raise Refusal(f"{place_label(town)} lies in no country.")


class SetColour(PlaceEdit):
    sets = ("colour",)

    edit: Literal["colour"] = "colour"
    colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]

    def change(self, world: World) -> str:
        region = self.place.find(world, Region)
        region.colour = self.colour
        return f"{place_label(region)} has another colour"


class PaintCountry(PlaneEdit):
    """One stroke of the country brush. It passes over water, as a stroke easily crosses some."""

    edit: Literal["country"] = "country"
    plane: Literal[0] = 0
    provinces: list[Index] = Field(min_length=1, max_length=10_000)
    country: PlaceKey | None
    """With None, the provinces belong to no country."""

    def asks_for(self, difference: Difference) -> bool:
        return difference.field == "provinces" and difference.place is not None

    def change(self, world: World) -> str:
        country = self.country.find(world, Region) if self.country else None
        if country and kind_of(country) != COUNTRY:
            raise Refusal(f"{place_label(country)} is no country.")
        crossed = {self.province_in(world, each) for each in self.provinces}
        if not (land := {each for each in crossed if each.terrain.is_land}):
            raise Refusal("Only land belongs to a country.")
        for other in world.surface.countries:
            own = {*other.provinces, *land} if other is country else set(other.provinces) - land
            if own != set(other.provinces):
                other.provinces, other.outline = sorted(own, key=lambda each: each.id), []
        keep_capitals_at_home(world.surface)
        owner = place_label(country) if country else "no country"
        return f"{counted(len(land), 'province now belongs', 'provinces now belong')} to {owner}"
