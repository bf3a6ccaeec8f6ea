"""Whatever an action changes beyond what was asked is listed."""

import random
from dataclasses import fields

import pytest

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.changes import changes_between
from mapgen.editing.copies import copy_of
from mapgen.editing.defenders import Army, Defenders
from mapgen.editing.differences import differences
from mapgen.editing.refusals import Refusal, ends
from mapgen.model.parts import Province
from mapgen.pipeline.worldfile.writer import world_json
from tests.editing.hands import beside_capital, plain_diagonal, random_edit, small


def listed(world, edit):
    after = apply_edit(world, edit).world
    return [each.text for each in changes_between(world, after, edit.asks_for)]


@pytest.mark.parametrize(
    "name",
    sorted(
        {each.name for each in fields(Province)}
        - {"id", "pinned", "balanced_population", "invented_name"}
    ),
)
def test_every_field_of_a_province_is_compared(name):
    changed = copy_of(small())
    setattr(changed.provinces[3], name, "another")
    assert [(each.provinces, each.field) for each in differences(small(), changed)] == [
        ((3,), name)
    ]


def test_an_edit_that_is_stored_differently_has_a_difference():
    chance, world, tried = random.Random(1), small(), 0
    while tried < 15:
        try:
            after = apply_edit(world, random_edit(world, chance)).world
        except Refusal:
            continue
        pinned_alike = copy_of(world)
        for plane, edited in zip(pinned_alike.planes, after.planes, strict=True):
            parts = zip(
                plane.provinces + plane.connections,
                edited.provinces + edited.connections,
                strict=True,
            )
            for part, edited_part in parts:
                part.pinned = edited_part.pinned
        assert bool(changes_between(world, after)) == (
            world_json(pinned_alike) != world_json(after)
        )
        world, tried = after, tried + 1


def test_what_was_asked_is_not_listed():
    world = small()
    assert listed(world, edits.Rename(province=0, name="Ours")) == []
    assert listed(world, edits.Flip(between=ends(plain_diagonal(world)))) == []
    assert listed(world, edits.SetMarks(province=beside_capital(world).id, many_sites=True)) == []


def test_the_other_player_of_a_swap_is_listed():
    world = small()
    (line,) = listed(world, edits.MoveStart(province=world.starts[1].id, player=0))
    assert line == f"{world.starts[0].name}: now the capital of Player 2"


def test_a_cave_that_becomes_wall_loses_its_fort_and_commander():
    world = small("players=[{}, {realm: cave}]")
    defenders = Defenders(others=["fort 2"], armies=[Army(commander="Troglodyte")])
    for cave in world.planes[1].provinces:
        if cave.terrain.is_cave and cave.start is None and cave.gate is None and not cave.throne:
            here = {"plane": 1, "province": cave.id}
            guarded = apply_edit(world, edits.SetDefenders(**here, defenders=defenders)).world
            try:
                lines = listed(guarded, edits.SetTerrain(**here, terrain="wall"))
            except Refusal:
                continue
            (line,) = [each for each in lines if each.startswith(f"{cave.name}: ")]
            assert line.endswith('loses #fort 2, #commander "Troglodyte"')
            return
    pytest.fail("no cave can be walled up")


def test_an_edit_leaves_the_population_that_an_author_gave_a_wall():
    world = copy_of(small("players=[{}, {realm: cave}]", "populate=[terrain]"))
    next(each for each in world.provinces if each.terrain == "wall").population = 0
    assert listed(world, edits.Rename(province=0, name="Ours")) == []


def test_a_map_is_renamed_to_a_title_as_in_a_preset():
    edit = edits.RenameMap(name="The  Second War")
    renamed = apply_edit(small("name=First War"), edit).world
    assert (renamed.name, renamed.title) == ("The_Second_War", "The Second War")
    assert listed(small("name=First War"), edit) == []
