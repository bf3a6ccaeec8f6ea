import random

import pytest

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.refusals import Refusal
from mapgen.errors import InputError
from mapgen.model import invariants
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.pipeline.worldfile.writer import world_json
from tests.editing.hands import edited_at_random, ends, export, small

MIXED = ("players=[EA Ulm, EA Agartha, EA R'lyeh, EA Berytos]", "populate.balance.effort=3")


def edited(world, **change):
    return apply_edit(world, edits.parse_edit(change)).world


def refusal(world, **change):
    before = world_json(world)
    with pytest.raises(Refusal) as caught:
        edited(world, **change)
    assert world_json(world) == before
    return str(caught.value)


def inland(world):
    """An ordinary province with land all round."""
    plane = world.surface
    return next(
        each
        for each in plane.provinces
        if each.start is None and not each.throne
        if all(connection.on_land for connection in plane.around(each))
    )


def changed_borders(before, after):
    old = {ends(each): each.border for each in before.surface.connections}
    return [each for each in after.surface.connections if old.get(ends(each)) is not each.border]


@pytest.mark.parametrize(
    ("edit", "value"), [("terrain", "gorge"), ("size", "large"), ("name", "Elm"), ("throne", True)]
)
def test_an_edit_changes_and_pins_one_province_of_a_copy(edit, value):
    world = small()
    before, target = world_json(world), inland(world).id
    after = edited(world, edit=edit, province=target, **{edit: value})
    assert getattr(after.provinces[target], edit) == value
    assert [each.id for each in after.provinces if each.pinned] == [target]
    others = [(getattr(p, edit), p.x, p.y) for p in world.provinces if p.id != target]
    assert [(getattr(p, edit), p.x, p.y) for p in after.provinces if p.id != target] == others
    assert world_json(world) == before


def test_flooding_dries_up_its_rivers_and_redraws_only_round_its_coast():
    world = small()
    river = next(c for c in world.surface.connections if c.kind == BorderKind.RIVER)
    after = edited(world, edit="terrain", province=river.a.id, terrain="sea")
    shores = after.surface.around(after.provinces[river.a.id])
    assert {each.kind for each in shores} == {BorderKind.OPEN}
    redrawn, near = set(changed_borders(world, after)), {end for c in shores for end in ends(c)}
    assert redrawn >= set(shores)
    assert all(near.intersection(ends(each)) for each in redrawn)


def test_a_flip_swaps_the_diagonal_and_leaves_distant_borders():
    world = small()
    diagonal = next(each for each in world.surface.connections if each.diagonal)
    flanks = sorted(third.id for third, _ in world.surface.flanks(diagonal))
    after = edited(world, edit="flip", between=ends(diagonal))
    assert not after.surface.graph.has_edge(*ends(diagonal))
    assert [list(ends(each)) for each in after.surface.connections if each.pinned] == [flanks]
    square = {*flanks, *ends(diagonal)}
    assert all(set(ends(each)) <= square for each in changed_borders(world, after))
    assert not list(invariants.geometry_problems(after))


def test_a_centre_can_be_dragged_over_a_seam(tmp_path):
    world = small()
    province = min(world.provinces, key=lambda each: each.x)
    after = edited(world, edit="centre", province=province.id, x=-2, y=province.y)
    assert after.provinces[province.id].x == world.surface.torus.width - 2
    near = {province.id, *(each.id for each in world.surface.neighbours(province))}
    assert all(set(ends(each)) <= near for each in changed_borders(world, after))
    assert "match the graph" in export(after, tmp_path).verified["readback"]


def test_swapped_starts_keep_the_chunks_and_a_moved_one_gives_them_up(tmp_path):
    world = small()
    first, second = (each.id for each in world.starts)
    swapped = edited(world, edit="start", province=second, player=0)
    assert [each.id for each in swapped.starts] == [second, first]
    assert swapped.surface.lattice == world.surface.lattice
    beside = next(p for p in world.surface.neighbours(world.starts[0]) if p.terrain.is_land)
    moved = edited(world, edit="start", province=beside.id, player=0)
    measured = export(moved, tmp_path).verified["grid"]
    assert "provinces at" in measured
    assert "chunks" not in measured


def test_fixed_populations_follow_the_size():
    world = small()
    province = next(p for p in world.provinces if p.population and p.size == "normal")
    after = edited(world, edit="size", province=province.id, size="large")
    # Populations are rounded to tens.
    assert after.provinces[province.id].population == pytest.approx(
        1.52 * province.population, abs=10
    )


def test_unpinning_frees_a_province_and_its_borders():
    world = small()
    province = inland(world)
    world = edited(world, edit="size", province=province.id, size="small")
    world = edited(
        world, edit="border", between=ends(world.surface.around(province)[0]), kind="road"
    )
    assert b'"pinned"' in world_json(world)
    assert b'"pinned"' not in world_json(edited(world, edit="unpin", province=province.id))


def test_the_last_way_into_a_province_cannot_be_shut():
    world = small()
    province = inland(world)
    *others, last = sorted(world.surface.around(province), key=lambda each: not each.impassable)
    for connection in others:
        world = edited(world, edit="border", between=ends(connection), kind="cliff")
    reason = refusal(world, edit="border", between=ends(last), kind="cliff")
    assert reason == f"No army could reach {province.name} over land."


def test_capitals_are_protected():
    world = small()
    capital, throne = world.starts[0], next(each for each in world.provinces if each.throne)
    beside = next(each for each in world.surface.neighbours(capital) if each.terrain.is_land)
    assert "must start on land" in refusal(
        world, edit="terrain", province=capital.id, terrain="sea"
    )
    assert "is a capital" in refusal(world, edit="throne", province=capital.id, throne=True)
    assert "is a throne site" in refusal(world, edit="start", province=throne.id, player=0)
    assert "next to Player" in refusal(world, edit="start", province=beside.id, player=1)


def test_realms_and_gates_are_protected():
    world = small(*MIXED)
    ulm, _, rlyeh, _ = world.starts
    assert "must start" in refusal(world, edit="start", province=rlyeh.id, player=0)
    assert "on the surface" in refusal(world, edit="terrain", province=ulm.id, terrain="wall")
    gate = next(each for each in world.surface.provinces if each.gate)
    assert "has a gate" in refusal(world, edit="terrain", province=gate.id, terrain="sea")


def test_impossible_borders_and_centres_are_refused():
    world = small()
    plane, province = world.surface, inland(world)
    coast = next(each for each in plane.connections if each.is_coast)
    side = next(each for each in plane.connections if not each.diagonal)
    assert "land on both sides" in refusal(world, edit="border", between=ends(coast), kind="river")
    assert "Only a diagonal" in refusal(world, edit="flip", between=ends(side))
    assert "share no border" in refusal(world, edit="flip", between=(0, 0))
    assert "no province" in refusal(world, edit="unpin", province=999)
    other = plane.neighbours(province)[0]
    assert "too far" in refusal(world, edit="centre", province=province.id, x=other.x, y=other.y)
    assert "open edge" in refusal(small("wrap=none"), edit="centre", province=0, x=-5, y=40)


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\x1b[2J", "🐉", "\ud800x"])
def test_names_that_the_game_cannot_show_are_refused(name):
    with pytest.raises(InputError, match="name"):
        edited(small(), edit="name", province=0, name=name)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"edit": "terain"}, "Did you mean 'terrain'"),
        ({"edit": "size", "province": 0, "size": "huge"}, "large"),
        ({"edit": "size", "province": -1, "size": "large"}, "province"),
        ({"edit": "title", "name": "../up"}, "starts with a letter"),
        ({"edit": "theme", "theme": "../mine.yaml"}, "theme"),
    ],
)
def test_malformed_edits_are_explained(change, words):
    with pytest.raises(InputError, match=words):
        edited(small(), **change)


@pytest.mark.parametrize("changes", [("game=dom5",), ("wrap=none",), MIXED])
def test_any_run_of_accepted_edits_exports_without_a_fault(changes, tmp_path):
    world = small(*changes)
    written = export(edited_at_random(world, random.Random(7), 16), tmp_path)
    assert "match the graph" in written.verified["readback"]
    assert written.world.warnings == world.warnings
    assert all(p.terrain != Terrain.WALL for p in written.world.surface.provinces)
