"""Edits of what a province is, and of where it lies."""

from typing import Annotated, Literal

from pydantic import Field

from mapgen.dominions.faults.fault import listed
from mapgen.dominions.moved_starts import authors_lines, holdings
from mapgen.editing import geometry
from mapgen.editing.edits.base import Index, PlaneEdit, ProvinceEdit
from mapgen.editing.refusals import Refusal, label, terrains_of, words
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.report.cells import counted

Pixel = Annotated[float, Field(ge=-1e6, le=1e6)]


def set_terrain(world: World, plane: Plane, province: Province, terrain: Terrain) -> None:
    if terrain not in terrains_of(plane):
        where = "in the caves" if plane.underground else "on the surface"
        raise Refusal(f"There can be no {words(terrain)} {where}.")
    if terrain == Terrain.WALL != province.terrain:
        _empty(world, province)
    if province.terrain.is_land != terrain.is_land:
        # Coasts are drawn more ragged than other borders.
        for connection in plane.around(province):
            connection.border = None
    province.terrain, province.pinned = terrain, True


def _empty(world: World, province: Province) -> None:
    """No army can enter a wall, so nothing may stay in one."""
    if held := holdings(authors_lines(world, province)):
        raise Refusal(
            f"{label(province)} cannot be a wall: the map's author gave it {listed(held)}."
        )
    province.commands, province.population = [], None


class SetTerrain(ProvinceEdit):
    sets = ("terrain",)

    edit: Literal["terrain"] = "terrain"
    terrain: Terrain

    def change(self, world: World) -> str:
        province = self.touched(world)
        set_terrain(world, self.plane_in(world), province, self.terrain)
        return f"{label(province)} is now {words(self.terrain)}"


class Paint(PlaneEdit):
    """One stroke of the terrain brush. It passes over capitals, as a stroke easily crosses one."""

    sets = ("terrain",)

    edit: Literal["paint"] = "paint"
    provinces: list[Index] = Field(min_length=1, max_length=10_000)
    terrain: Terrain

    def change(self, world: World) -> str:
        crossed = [self.province_in(world, each) for each in dict.fromkeys(self.provinces)]
        painted = [province for province in crossed if province.start is None]
        if not painted:
            raise Refusal("The brush leaves capitals alone. Select one to change its terrain.")
        for province in painted:
            set_terrain(world, self.plane_in(world), province, self.terrain)
        spared = ", and left capitals alone" if painted != crossed else ""
        return f"Painted {counted(len(painted), 'province')} {words(self.terrain)}{spared}"


class SetSize(ProvinceEdit):
    sets = ("size",)

    edit: Literal["size"] = "size"
    size: Size

    def change(self, world: World) -> str:
        province = self.touched(world)
        province.size = self.size
        return f"{label(province)} is now {self.size}"


class MoveCentre(ProvinceEdit):
    sets = ("x", "y")

    edit: Literal["centre"] = "centre"
    x: Pixel | None = None
    y: Pixel | None = None
    """A coordinate that is left out stays as it is."""

    def change(self, world: World) -> str:
        province = self.touched(world)
        x = province.x if self.x is None else self.x
        y = province.y if self.y is None else self.y
        geometry.move_centre(self.plane_in(world), province, (x, y))
        return f"Moved the centre of {label(province)}"


class Unpin(ProvinceEdit):
    """Let rebalancing change a province and its borders again."""

    edit: Literal["unpin"] = "unpin"

    def change(self, world: World) -> str:
        province = self.province_in(world, self.province)
        province.pinned = False
        for connection in self.plane_in(world).around(province):
            connection.pinned = False
        return f"Rebalancing may change {label(province)} again"
