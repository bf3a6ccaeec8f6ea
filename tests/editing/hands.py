"""Small worlds, and a hand that edits them at random."""

from contextlib import suppress
from functools import cache

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.refusals import Refusal, ends, terrains_of
from mapgen.model.kinds import BorderKind, Size
from mapgen.pipeline.presets.layers import Override, draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.runner import Runner
from tests.making import BARE

SMALL = {
    "players": 2,
    "seed": 1,
    "theme": BARE,
    "layout": {"chunks": {"pitch": 96}},
    "export": [{"dominions": {"looks": "summer"}}],
}


def make(preset, *changes):
    return jobs.make_world(plan_build(draft_of(preset, map(Override.parse, changes))), Runner())


@cache
def small(*changes):
    """Shared between tests, which edits allow: they never change the world they are given."""
    return make(SMALL, *changes)


def tournament():
    exact = ["symmetry=exact", "populations=true", "strict=true", "limits={worth: 0, territory: 0}"]
    return small("players=3", *(f"populate.balance.{option}" for option in exact))


def beside_capital(world):
    """A province whose terrain matters to the first player alone."""
    ring = world.surface.neighbours(world.starts[0])
    return next(each for each in ring if each.terrain.is_land and each.terrain != "waste")


def plain_diagonal(world):
    """An open one on land, away from the seams, that can be flipped."""
    for each in world.surface.connections:
        if each.diagonal and each.on_land and each.offset == (0, 0) and each.kind == "open":
            with suppress(Refusal):
                apply_edit(world, edits.Flip(between=ends(each)))
                return each
    raise LookupError("this world has none")


def export(world, folder):
    plan = plan_export(world, [], [], "the world")
    return jobs.write_world(plan.world, plan, Runner(), folder, force=True)


def random_edit(world, chance):
    index = chance.randrange(len(world.planes))
    plane = world.planes[index]
    province = chance.choice(plane.provinces)
    connection = chance.choice(plane.connections)
    diagonal = chance.choice([each for each in plane.connections if each.diagonal] or [connection])
    here = {"plane": index, "province": province.id}
    x, y = (at + chance.uniform(-0.6, 0.6) * plane.pitch for at in (province.x, province.y))
    return chance.choice(
        [
            edits.SetTerrain(**here, terrain=chance.choice(terrains_of(plane))),
            edits.SetSize(**here, size=chance.choice(list(Size))),
            edits.Rename(**here, name=f'Ö "{chance.randrange(100)}" -- #land <b>'),
            edits.MoveStart(**here, player=chance.randrange(len(world.players))),
            edits.SetThrone(**here, throne=not province.throne),
            edits.MoveCentre(**here, x=x, y=y),
            edits.SetBorder(
                plane=index, between=ends(connection), kind=chance.choice(list(BorderKind))
            ),
            edits.Flip(plane=index, between=ends(diagonal)),
        ]
    )


def edited_at_random(world, chance, count):
    """The world after `count` edits that were not refused."""
    while count:
        try:
            world, count = apply_edit(world, random_edit(world, chance)).world, count - 1
        except Refusal:
            continue
    return world
