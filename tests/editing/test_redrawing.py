"""An edit has only the borders near it bent."""

import pytest

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.copies import copy_of
from mapgen.editing.refusals import ends
from mapgen.errors import StageError
from mapgen.geometry.splicing import splice_missing
from mapgen.model.invariants import geometry_problems
from mapgen.stages.style import bezier
from tests.editing.hands import plain_diagonal, small


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_a_flip_bends_only_the_borders_round_the_two_provinces_that_meet(monkeypatch, wrap):
    world = small() if wrap == "both" else small("wrap=none")
    diagonal, bent, bend = plain_diagonal(world), [], bezier.bend

    def noting(plane, *options):
        bent.append(len(plane.connections))
        bend(plane, *options)

    monkeypatch.setattr(bezier, "bend", noting)
    after = apply_edit(world, edits.Flip(between=ends(diagonal))).world
    graph = after.surface.graph
    near = {each for third, _ in world.surface.flanks(diagonal) for each in graph[third.id]}
    assert bent == [len(graph.edges(near))] != [len(graph.edges)]
    assert all(each.border.bezier for each in after.surface.connections)
    assert not list(geometry_problems(after))


def test_a_splice_that_fails_leaves_the_plane_as_it_was():
    plane = copy_of(small()).surface
    drawn = [each.border for each in plane.connections]
    plane.connections[0].border = plane.connections[1].border = drawn[1] = None
    with pytest.raises(StageError, match="left undrawn"):
        splice_missing(plane, drawn)
    assert [each.border for each in plane.connections] == [None, *drawn[1:]]
