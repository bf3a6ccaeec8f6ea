"""Refusing a scenario that needs water, where the preset shows that the map will have none."""

from mapgen.dominions.scenario.entries import entries_of
from mapgen.errors import OptionError
from mapgen.layouts.caves import check_caves
from mapgen.layouts.chunks import ChunkOptions
from mapgen.model.kinds import Realm
from mapgen.model.world import Player, World
from mapgen.pipeline.presets.steps import Step
from mapgen.stages import BUILT_IN
from mapgen.stages.populate.terrain import TerrainOptions


def refuse_picks_of_absent_water(world: World, steps: list[Step]) -> None:
    """Only a pick with a `count` must find a province."""
    names = [step.stage.name for step in steps]
    if "scenario" not in names or not _stays_dry(world, steps[: names.index("scenario")]):
        return
    for index, entry in enumerate(entries_of(world)):
        pick = entry.pick
        if pick and pick.count and pick.terrain and all(each.is_water for each in pick.terrain):
            message = (
                "this picks water, and the map will have none. Give it a share in "
                "options.terrain.shares, or pick another terrain"
            )
            raise steps[names.index("scenario")].refusal(OptionError(str(index), message))


def _stays_dry(world: World, steps: list[Step]) -> bool:
    """A free layout, caves, a nation's home and a plugin may each bring water of their own."""
    layout, *others = (step.options for step in steps)
    shares = [each.shares for each in others if isinstance(each, TerrainOptions)]
    return (
        isinstance(layout, ChunkOptions)
        and not any(each.water for each in shares)
        and not check_caves(world, layout, layout.each)
        and not any(map(_needs_water, world.players))
        and all(step.stage.name in BUILT_IN for step in steps)
    )


def _needs_water(player: Player) -> bool:
    return player.near_sea or player.realm not in (Realm.LAND, Realm.CAVE)
