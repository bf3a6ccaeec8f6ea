"""Edits of what a province holds: its name, a capital, a throne, marks and defenders."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from mapgen.dominions.limits import MAX_PROVINCE_NAME
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.moved_starts import move_problem
from mapgen.dominions.scenario.picking import nation_id
from mapgen.dominions.scripting import CLEAR, checked_lines
from mapgen.editing.defenders import Defenders
from mapgen.editing.differences import Difference
from mapgen.editing.edits.base import Index, ProvinceEdit
from mapgen.editing.refusals import Refusal, label, player_label
from mapgen.model.invariants import MAX_NAME, MAX_POPULATION
from mapgen.model.kinds import Climate, MagicPath
from mapgen.model.world import World
from mapgen.report.cells import counted


class Rename(ProvinceEdit):
    sets = ("name",)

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


class MoveStart(ProvinceEdit):
    """Move a player's capital here. If another player starts here, the two change places."""

    edit: Literal["start"] = "start"
    player: Index

    def asks_for(self, difference: Difference) -> bool:
        return difference.field == "start" and difference.new in (None, self.player)

    def change(self, world: World) -> str:
        if self.player >= len(world.players):
            raise Refusal(f"This map has {len(world.players)} players.")
        old, new = world.starts[self.player], self.touched(world)
        if new.throne:
            raise Refusal(f"{label(new)} is a throne site, so it cannot be a capital.")
        if problem := "it is closed to starts" if new.no_start else move_problem(world, old, new):
            raise Refusal(f"{label(new)} cannot be the capital: {problem}.")
        old.start, new.start = new.start, self.player
        return f"{player_label(world, self.player)} now starts in {label(new)}"


class SetThrone(ProvinceEdit):
    sets = ("throne",)

    edit: Literal["throne"] = "throne"
    throne: bool

    def change(self, world: World) -> str:
        province = self.touched(world)
        if self.throne and province.start is not None:
            raise Refusal(f"{label(province)} is a capital, so it cannot be a throne site.")
        province.throne = self.throne
        return f"{label(province)} is {'now' if self.throne else 'no longer'} a throne site"


class SetMarks(ProvinceEdit):
    """A mark that is left out stays as it is."""

    sets = ("climate", "many_sites", "site_paths", "no_start", "population")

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
        said = {name: text for name, text in self._descriptions() if name in self.model_fields_set}
        for name in said:
            setattr(province, name, getattr(self, name))
        if "population" in said:
            province.balanced_population = None
        return f"{label(province)} {' and '.join(said.values()) or 'is pinned'}"

    def asks_for(self, difference: Difference) -> bool:
        return super().asks_for(difference) and difference.field in self.model_fields_set

    def _descriptions(self) -> Iterator[tuple[str, str]]:
        paths, people = ", ".join(self.site_paths) or "no path", self.population
        yield "climate", f"now has a {self.climate} climate"
        yield "many_sites", f"now has {'many' if self.many_sites else 'the usual'} sites"
        yield "site_paths", f"now leans to {paths}"
        yield "no_start", f"is now {'closed' if self.no_start else 'open'} to starts"
        yield "population", f"now has {'its usual' if people is None else f'{people:,}'} people"


class SetDefenders(ProvinceEdit):
    """All of a province's commands."""

    sets = ("commands",)

    edit: Literal["defenders"] = "defenders"
    defenders: Defenders

    def change(self, world: World) -> str:
        province, find_nation = self.touched(world), partial(nation_id, world)
        lines = checked_lines(self.defenders.lines(), world.game, "province", find_nation)
        if CLEAR in lines and province.start is not None:
            raise Refusal("Removing a capital's defenders would kill its nation's army and god.")
        province.commands = lines
        if not lines:
            return f"{label(province)} now has only what the game gives it"
        armies = counted(len(Defenders.of(lines).armies), "army", "armies")
        return f"{label(province)} now has {armies} and {counted(len(lines), 'command')} in all"
