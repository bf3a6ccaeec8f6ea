"""What a hand can change. `applying.apply_edit` makes a change whole, and judges it."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from mapgen.art.theme import load_theme
from mapgen.documents.checking import checked, unknown
from mapgen.dominions.limits import MAX_PROVINCE_NAME, name_problem
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.scripting import CLEAR, checked_lines
from mapgen.editing import geometry
from mapgen.editing.defenders import Defenders
from mapgen.editing.refusals import Refusal, border_label, label, player_label, terrains_of, words
from mapgen.errors import InputError
from mapgen.model.invariants import MAX_NAME, MAX_POPULATION
from mapgen.model.kinds import BorderKind, Climate, MagicPath, Size, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.report.cells import counted
from mapgen.stages.export.workshop import Visibility
from mapgen.stages.scenario.picking import nation_id

Index = Annotated[int, Field(ge=0)]
Pixel = Annotated[float, Field(ge=-1e6, le=1e6)]


class Edit(Options):
    def change(self, world: World) -> str:
        """Change the world in place, and say what was done. It may leave borders missing."""
        raise NotImplementedError


class _PlaneEdit(Edit):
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


class _ProvinceEdit(_PlaneEdit):
    province: Index

    def touched(self, world: World) -> Province:
        province = self.province_in(world, self.province)
        province.pinned = True
        return province


class _ConnectionEdit(_PlaneEdit):
    between: tuple[Index, Index]

    def touched(self, world: World) -> Connection:
        a, b = (self.province_in(world, end) for end in self.between)
        connection = self.plane_in(world).connection(a, b)
        if connection is None:
            raise Refusal(f"{label(a)} and {label(b)} share no border.")
        connection.pinned = True
        return connection


def set_terrain(plane: Plane, province: Province, terrain: Terrain) -> None:
    if terrain not in terrains_of(plane):
        where = "in the caves" if plane.underground else "on the surface"
        raise Refusal(f"There can be no {words(terrain)} {where}.")
    if province.terrain.is_land != terrain.is_land:
        # Coasts are drawn more ragged than other borders.
        for connection in plane.around(province):
            connection.border = None
    province.terrain, province.pinned = terrain, True


class SetTerrain(_ProvinceEdit):
    edit: Literal["terrain"] = "terrain"
    terrain: Terrain

    def change(self, world: World) -> str:
        province = self.touched(world)
        set_terrain(self.plane_in(world), province, self.terrain)
        return f"{label(province)} is now {words(self.terrain)}"


class Paint(_PlaneEdit):
    """One stroke of the terrain brush. It passes over capitals, as a stroke easily crosses one."""

    edit: Literal["paint"] = "paint"
    provinces: list[Index] = Field(min_length=1, max_length=10_000)
    terrain: Terrain

    def change(self, world: World) -> str:
        crossed = [self.province_in(world, each) for each in dict.fromkeys(self.provinces)]
        painted = [province for province in crossed if province.start is None]
        if not painted:
            raise Refusal("The brush leaves capitals alone. Select one to change its terrain.")
        for province in painted:
            set_terrain(self.plane_in(world), province, self.terrain)
        spared = ", and left capitals alone" if painted != crossed else ""
        return f"Painted {counted(len(painted), 'province')} {words(self.terrain)}{spared}"


class SetSize(_ProvinceEdit):
    edit: Literal["size"] = "size"
    size: Size

    def change(self, world: World) -> str:
        province = self.touched(world)
        province.size = self.size
        return f"{label(province)} is now {self.size}"


class Rename(_ProvinceEdit):
    edit: Literal["name"] = "name"
    name: str

    def change(self, world: World) -> str:
        name = " ".join(self.name.split())
        is_free = world.game == "none"
        most = MAX_NAME if is_free else MAX_PROVINCE_NAME
        if not 1 <= len(name) <= most:
            raise Refusal(f"A province's name has 1 to {most} characters.")
        if not name.isprintable():
            raise Refusal("A province's name cannot have control characters.")
        in_game = name if is_free else plain_text(name, MAX_PROVINCE_NAME)
        if not in_game:
            raise Refusal("The game shows Latin letters only, and this name has none.")
        province = self.touched(world)
        before, province.name = label(province), name
        respelled = f" (in the game: {in_game})" if in_game != name else ""
        namesakes = sum(each.name.casefold() == name.casefold() for each in world.provinces)
        shared = ". Another province has that name too" if namesakes > 1 else ""
        return f"{before} is now called {name}{respelled}{shared}"


class MoveStart(_ProvinceEdit):
    """Move a player's capital here. If another player starts here, the two change places."""

    edit: Literal["start"] = "start"
    player: Index

    def change(self, world: World) -> str:
        if self.player >= len(world.players):
            raise Refusal(f"This map has {len(world.players)} players.")
        old, new = world.starts[self.player], self.touched(world)
        if new.throne:
            raise Refusal(f"{label(new)} is a throne site, so it cannot be a capital.")
        if new.no_start or CLEAR in new.commands:
            why = "is closed to starts" if new.no_start else "has had its defenders removed"
            raise Refusal(f"{label(new)} {why}, so it cannot be a capital.")
        old.start, new.start = new.start, self.player
        # The game sets a capital's population itself.
        new.population = None
        return f"{player_label(world, self.player)} now starts in {label(new)}"


class SetThrone(_ProvinceEdit):
    edit: Literal["throne"] = "throne"
    throne: bool

    def change(self, world: World) -> str:
        province = self.touched(world)
        if self.throne and province.start is not None:
            raise Refusal(f"{label(province)} is a capital, so it cannot be a throne site.")
        province.throne = self.throne
        return f"{label(province)} is {'now' if self.throne else 'no longer'} a throne site"


class SetMarks(_ProvinceEdit):
    """A mark that is left out stays as it is."""

    edit: Literal["marks"] = "marks"
    climate: Climate = Climate.NORMAL
    many_sites: bool = False
    site_paths: tuple[MagicPath, ...] = ()
    no_start: bool = False
    population: int | None = Field(None, ge=0, le=MAX_POPULATION)

    def change(self, world: World) -> str:
        province = self.touched(world)
        if self.no_start and province.start is not None:
            raise Refusal(f"{label(province)} is a capital, so it cannot be closed to starts.")
        if world.game == "dom5" and MagicPath.GLAMOUR in self.site_paths:
            raise Refusal("Dominions 5 has no glamour sites.")
        said = {name: text for name, text in self._sayings() if name in self.model_fields_set}
        for name in said:
            setattr(province, name, getattr(self, name))
        return f"{label(province)} {' and '.join(said.values()) or 'is pinned'}"

    def _sayings(self) -> Iterator[tuple[str, str]]:
        paths, people = ", ".join(self.site_paths) or "no path", self.population
        yield "climate", f"now has a {self.climate} climate"
        yield "many_sites", f"now has {'many' if self.many_sites else 'the usual'} sites"
        yield "site_paths", f"now leans to {paths}"
        yield "no_start", f"is now {'closed' if self.no_start else 'open'} to starts"
        yield "population", f"now has {'its usual' if people is None else f'{people:,}'} people"


class SetDefenders(_ProvinceEdit):
    """All of a province's commands."""

    edit: Literal["defenders"] = "defenders"
    defenders: Defenders

    def change(self, world: World) -> str:
        province, find_nation = self.touched(world), partial(nation_id, world)
        lines = checked_lines(self.defenders.lines(), world.game, "province", find_nation)
        if CLEAR in lines and province.start is not None:
            raise Refusal("Removing a capital's defenders would kill its nation's army and god.")
        province.commands = lines
        armies = counted(len(Defenders.of(lines).armies), "army", "armies")
        return f"{label(province)} now has {armies} and {counted(len(lines), 'command')} in all"


class MoveCentre(_ProvinceEdit):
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


class Unpin(_ProvinceEdit):
    """Let rebalancing change a province and its borders again."""

    edit: Literal["unpin"] = "unpin"

    def change(self, world: World) -> str:
        province = self.province_in(world, self.province)
        province.pinned = False
        for connection in self.plane_in(world).around(province):
            connection.pinned = False
        return f"Rebalancing may change {label(province)} again"


class SetBorder(_ConnectionEdit):
    edit: Literal["border"] = "border"
    kind: BorderKind

    def change(self, world: World) -> str:
        connection = self.touched(world)
        if self.kind != BorderKind.OPEN and not connection.on_land:
            raise Refusal(f"A {self.kind} needs land on both sides.")
        connection.kind = self.kind
        what = "open" if self.kind == BorderKind.OPEN else f"a {self.kind}"
        return f"The border of {border_label(connection)} is now {what}"


class UnpinBorder(_ConnectionEdit):
    edit: Literal["unpin_border"] = "unpin_border"

    def change(self, world: World) -> str:
        connection = self.touched(world)
        connection.pinned = False
        return f"Rebalancing may change the border of {border_label(connection)} again"


class Flip(_ConnectionEdit):
    edit: Literal["flip"] = "flip"

    def change(self, world: World) -> str:
        flipped = geometry.flip(self.plane_in(world), self.touched(world))
        flipped.pinned = True
        return f"{label(flipped.a)} now borders {label(flipped.b)}"


class RenameMap(Edit):
    edit: Literal["title"] = "title"
    name: str

    def change(self, world: World) -> str:
        if problem := name_problem(self.name, world.game):
            raise Refusal(problem)
        world.name, world.title = self.name, None
        return f"The map is now called {self.name}"


class SetTheme(Edit):
    edit: Literal["theme"] = "theme"
    theme: str
    """A shipped theme's name, never a path."""

    def change(self, world: World) -> str:
        load_theme(self.theme)
        world.theme = world.preset["theme"] = self.theme.lower()
        return f"The theme is now {world.theme}"


class SetWorkshop(Edit):
    """Whether the map's files include those for the Steam Workshop."""

    edit: Literal["workshop"] = "workshop"
    visibility: Visibility | None

    def change(self, world: World) -> str:
        steps = [step for step in world.preset.get("export", []) if "workshop" not in step]
        if self.visibility:
            if not any("dominions" in step for step in steps):
                steps.append({"dominions": {}})
            steps.append({"workshop": {"visibility": self.visibility}})
        world.preset["export"] = steps
        return f"The game files {'now' if self.visibility else 'no longer'} include the Workshop's"


def workshop_visibility(world: World) -> str | None:
    steps = [step["workshop"] for step in world.preset.get("export", []) if "workshop" in step]
    return steps[0].get("visibility", "public") if steps else None


class Relax(Edit):
    """Let a strict map be exported as it is, and be rebalanced to limits that can be met."""

    edit: Literal["relax"] = "relax"

    def change(self, world: World) -> str:
        usual = {name: None for name, limit in world.rules.limits if limit == 0}
        limits = world.rules.limits.model_copy(update=usual)
        world.rules = world.rules.model_copy(update={"strict": False, "limits": limits})
        return "The rule is relaxed: starts may differ a little, and the map can be exported"


_KINDS: list[type[Edit]] = [
    *(SetTerrain, Paint, SetSize, Rename, MoveStart, SetThrone, MoveCentre, Unpin),
    *(SetMarks, SetDefenders, SetWorkshop),
    *(SetBorder, UnpinBorder, Flip, RenameMap, SetTheme, Relax),
]
_EDITS = {kind.model_fields["edit"].default: kind for kind in _KINDS}


def parse_edit(data: Any) -> Edit:
    """From plain data such as {"edit": "size", "province": 3, "size": "large"}."""
    name = data.get("edit") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in _EDITS:
        raise InputError(unknown("edit", name, list(_EDITS)))
    return checked(_EDITS[name], data, lambda path: "This edit")
