"""Edits of the map as a whole."""

from typing import Literal

from mapgen.art.theme import load_theme
from mapgen.dominions.limits import name_problem, title_problem
from mapgen.editing.edits.base import Edit
from mapgen.editing.refusals import Refusal
from mapgen.exporting.workshop import Visibility
from mapgen.model.world import World
from mapgen.pipeline.presets.map_names import file_name


class RenameMap(Edit):
    sets = ("name", "title")

    edit: Literal["title"] = "title"
    name: str

    def change(self, world: World) -> str:
        title = " ".join(self.name.split())
        if not title or not title.isprintable():
            raise Refusal("A map needs a name, without control characters.")
        name = file_name(title, world.game)
        if problem := name_problem(name, world.game) or title_problem(title, world.game):
            raise Refusal(problem)
        world.name, world.title = name, title if title != name else None
        return f"The map is now called {title}" + (f", and its files {name}" if world.title else "")


class SetTheme(Edit):
    sets = ("theme", "preset")

    edit: Literal["theme"] = "theme"
    theme: str
    """A shipped theme's name, never a path."""

    def change(self, world: World) -> str:
        load_theme(self.theme)
        world.theme = world.preset["theme"] = self.theme.lower()
        return f"The theme is now {world.theme}"


class SetWorkshop(Edit):
    """Whether the map's files include those for the Steam Workshop."""

    sets = ("preset",)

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
    return steps[0].get("visibility", "private") if steps else None


class Relax(Edit):
    """Let a strict map be exported as it is, and be rebalanced to limits that can be met."""

    sets = ("rules",)

    edit: Literal["relax"] = "relax"

    def change(self, world: World) -> str:
        usual = {name: None for name, limit in world.rules.limits if limit == 0}
        limits = world.rules.limits.model_copy(update=usual)
        world.rules = world.rules.model_copy(update={"strict": False, "limits": limits})
        return "The rule is relaxed: starts may differ a little, and the map can be exported"
