import networkx as nx

from mapgen.editing import edits, leeway
from mapgen.editing.applying import apply_edit
from mapgen.editing.refusals import ends
from mapgen.pipeline.worldfile.writer import world_json
from tests.editing.hands import small


def test_a_fence_pins_what_is_far_from_an_edit_and_only_for_a_while():
    world = apply_edit(small(), edits.Rename(province=0, name="Elm")).world
    plane, before = world.surface, world_json(world)
    steps = nx.shortest_path_length(plane.graph, 0)
    with leeway.fenced(world, 1):
        free_borders = {ends(each) for each in plane.connections if not each.pinned}
        free = {each.id for each in plane.provinces if not each.pinned}
    assert free_borders == {ends(c) for c in plane.connections if min(map(steps.get, ends(c))) <= 1}
    assert free == {each for each in steps if 0 < steps[each] <= 2} | {p.id for p in world.starts}
    assert len(free) < len(steps) - 1
    assert world_json(world) == before
