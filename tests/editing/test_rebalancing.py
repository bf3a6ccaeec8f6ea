from copy import deepcopy

import pytest

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.naming import restore_fitting_names
from mapgen.editing.rebalancing import rebalance
from mapgen.editing.refusals import Refusal, ends
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Size, Terrain
from tests.editing.hands import export, small


def missed(world):
    return {miss.figure for miss in measure_world(world).misses()}


def test_a_fair_map_is_left_alone():
    with pytest.raises(Refusal, match="already meets"):
        rebalance(small())


def test_fairness_returns_and_the_edits_stay(tmp_path):
    world = small()
    capital = world.starts[0]
    diagonal = next(each for each in world.surface.around(capital) if each.diagonal)
    rich = next(each for each in world.surface.neighbours(world.starts[1]) if each.terrain.is_land)
    for edit in (
        edits.Flip(between=ends(diagonal)),
        edits.SetTerrain(province=rich.id, terrain="farm"),
        edits.SetSize(province=rich.id, size="large"),
        edits.Rename(province=rich.id, name="Mine"),
    ):
        world = apply_edit(world, edit).world
    assert {"ring", "worth"} <= missed(world)

    after, summary, _ = rebalance(world)

    assert summary == f"Rebalanced: {tally(changes_between(world, after))} changed"
    assert not missed(after)
    kept = after.provinces[rich.id]
    assert (kept.terrain, kept.size, kept.name) == ("farm", "large", "Mine")
    assert not after.surface.graph.has_edge(*ends(diagonal))
    assert all(each.name for each in after.provinces)
    assert "match the graph" in export(after, tmp_path).verified["readback"]


def test_a_map_with_everything_pinned_is_refused():
    world = small("populate.balance.effort=5")
    world = apply_edit(world, edits.SetSize(province=world.starts[0].id, size="normal")).world
    beside = next(
        each for each in world.surface.neighbours(world.starts[0]) if each.terrain.is_land
    )
    beside.terrain, beside.size = Terrain.WASTE, Size.SMALL
    beside.population = 50_000
    for part in [*world.provinces, *world.surface.connections]:
        part.pinned = True
    for province in world.provinces:
        province.balanced_population = None  # so that each population counts as typed
    with pytest.raises(Refusal, match="Undo or unpin"):
        rebalance(world)


@pytest.mark.parametrize(
    ("name", "was", "now", "kept"),
    [
        ("Amberfield", Terrain.PLAINS, Terrain.FARM, True),
        ("Gull Bay", Terrain.SEA, Terrain.KELP, True),
        ("Mine", Terrain.FOREST, Terrain.WASTE, True),
        ("Oakwood", Terrain.FOREST, Terrain.WASTE, False),
        ("Mine", Terrain.FOREST, Terrain.SEA, False),
    ],
)
def test_a_name_stays_while_it_fits(name, was, now, kept):
    before, after = deepcopy(small()), deepcopy(small())
    before.provinces[0].name, before.provinces[0].terrain = name, was
    after.provinces[0].name, after.provinces[0].terrain = "", now
    restore_fitting_names(before, after)
    assert after.provinces[0].name == (name if kept else "")


def test_a_capital_that_was_moved_towards_a_rival_stays_there_and_is_made_fair(tmp_path):
    def rivals(world):
        return measure_world(world).values("rival")

    world = small("players=8", "fairness.play=false")
    steps = [each for each in world.surface.neighbours(world.starts[0]) if each.terrain.is_land]
    moves = (apply_edit(world, edits.MoveStart(province=each.id, player=0)).world for each in steps)
    moved = next(each for each in moves if len(set(rivals(each))) > 1)
    after = rebalance(moved).world
    assert not missed(after)
    assert after.starts[0].id == moved.starts[0].id
    assert [each.id for each in after.provinces if each.pinned] == [moved.starts[0].id]
    assert not any(each.pinned for each in after.surface.connections)
    sides = {ends(each) for each in moved.surface.connections if not each.diagonal}
    assert not any(each.diagonal for each in after.surface.connections if ends(each) in sides)
    assert "match the graph" in export(after, tmp_path).verified["readback"]
