"""What all edits share: finding the part of the map that one names."""

from typing import Annotated, ClassVar

from pydantic import Field

from mapgen.editing.differences import Difference
from mapgen.editing.refusals import Refusal, label
from mapgen.model.parts import Connection, Province
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.stage import Options
from mapgen.model.world import World

Index = Annotated[int, Field(ge=0)]


class Edit(Options):
    sets: ClassVar[tuple[str, ...]] = ()
    """The model's fields that it is meant to change."""

    def asks_for(self, difference: Difference) -> bool:
        """Any other difference is listed to the user."""
        return not difference.place and difference.field in self.sets

    def change(self, world: World) -> str:
        """Change the world in place, and say what was done. It may leave borders missing."""
        raise NotImplementedError


class PlaneEdit(Edit):
    plane: Index = 0

    def plane_in(self, world: World) -> Plane:
        if self.plane >= len(world.planes):
            raise Refusal(f"This map has no plane {self.plane}.")
        return world.planes[self.plane]

    def province_in(self, world: World, province_id: int) -> Province:
        provinces = self.plane_in(world).provinces
        if province_id >= len(provinces):
            raise Refusal(f"This plane has no province with the id {province_id}.")
        return provinces[province_id]


class ProvinceEdit(PlaneEdit):
    province: Index

    def asks_for(self, difference: Difference) -> bool:
        is_here = (difference.plane, difference.provinces) == (self.plane, (self.province,))
        return is_here and super().asks_for(difference)

    def touched(self, world: World) -> Province:
        province = self.province_in(world, self.province)
        province.pinned = True
        return province


class ConnectionEdit(PlaneEdit):
    between: tuple[Index, Index]

    def asks_for(self, difference: Difference) -> bool:
        is_here = difference.plane == self.plane and set(difference.provinces) == set(self.between)
        return is_here and super().asks_for(difference)

    def touched(self, world: World) -> Connection | Lane:
        a, b = (self.province_in(world, end) for end in self.between)
        connection = self.plane_in(world).link(a, b)
        if connection is None:
            raise Refusal(f"{label(a)} and {label(b)} share no border.")
        connection.pinned = True
        return connection
