"""Lanes, from the plugin that adds one to the files that hold it."""

import json
from copy import deepcopy
from xml.etree import ElementTree

import numpy as np
import pytest

import mapgen
from mapgen import BorderKind, Lane, Terrain, Town
from mapgen.dominions.gamemap import read_game_map
from mapgen.editing.differences import differences
from mapgen.fairness.worlds import move_graph
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.invariants import structure_problems, tidy
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import world_json
from tests.importing import theirs
from tests.making import SMALL, figures_of, made, run

PLUGIN = '''
from mapgen import Lane, stage

@stage("{phase}")
def ferry(world, options, rng):
    """Join the first capital to the furthest land that is free."""
    plane, capital = world.surface, world.starts[0]
    free = [p for p in plane.provinces if p.terrain.is_land and p.start is None]
    free = [p for p in free if not any(n.start is not None for n in plane.neighbours(p))]
    near = next(p for p in plane.neighbours(capital) if p.terrain.is_land)
    plane.lanes.append(Lane(a=max(free, key=lambda p: plane.distance(p, near)), b=near))
    return world

@stage("export")
def loses(world, options, rng):
    """Take the lane out of the written map."""
    path = world.output.path(f"{{world.name}}.map")
    lines = path.read_text().splitlines()
    del lines[lines.index("-- lane") + 1]
    path.write_text("\\n".join(lines))
    return world
'''


def built_with_ferry(folder, phase, stages, **settings):
    (folder / "ferry.py").write_text(PLUGIN.format(phase=phase))
    preset = SMALL | {"name": "Mine", "export": ["dominions"], phase: stages} | settings
    return mapgen.build(preset, plugins=[folder / "ferry.py"], out=folder)


@pytest.fixture(scope="module")
def plain():
    return made(**SMALL)


@pytest.fixture
def world(plain):
    return deepcopy(plain)


def far_apart(plane):
    land = [each for each in plane.provinces if each.terrain.is_land]
    return land[0], max(land, key=lambda each: plane.distance(land[0], each))


@pytest.mark.parametrize(
    ("phase", "stages"),
    [
        ("layout", ["chunks", "ferry"]),
        ("populate", ["terrain", "features", "ferry", "balance", "names"]),
        ("tessellate", ["centroid", "ferry"]),
        ("style", ["ferry", "bezier"]),
        ("places", ["ferry"]),
    ],
)
def test_a_lane_from_any_phase_is_in_the_map_that_was_measured(tmp_path, phase, stages):
    world = built_with_ferry(tmp_path, phase, stages)
    (lane,), numbers = world.surface.lanes, mapgen.province_numbers(world)
    a, b = sorted((numbers[lane.a], numbers[lane.b]))
    assert f"\n-- lane\n#neighbour {a} {b}\n" in (tmp_path / "Mine/Mine.map").read_text()
    checked = mapgen.check(tmp_path / "Mine")
    assert not checked.faults and f"Mine.map: lanes join provinces {a}-{b}" in checked.notes
    report = json.loads((tmp_path / "Mine/report.json").read_text())
    assert sorted(checked.fairness["territory"]) == sorted(report["fairness"]["territory"])
    assert "1 lane and 2 starts match" in report["verified"]["readback"]
    if "balance" in stages or phase == "layout":
        assert not report["misses"]


def test_a_lane_that_the_file_lacks_fails_the_build(tmp_path):
    with pytest.raises(mapgen.CheckFailed, match=r"the lane \d+-\d+ is missing"):
        built_with_ferry(tmp_path, "places", ["ferry"], export=["dominions", "loses"])


def test_an_export_stage_cannot_add_one(tmp_path):
    with pytest.raises(mapgen.StageError, match="changed the map while it was being written"):
        built_with_ferry(tmp_path, "export", ["dominions", "ferry"])


def test_the_svg_and_the_geojson_have_it(tmp_path):
    world = built_with_ferry(tmp_path, "places", ["ferry"], export=["svg", "geojson"])
    (lane,) = world.surface.lanes
    assert len(ElementTree.parse(tmp_path / "Mine/Mine.svg").find(".//*[@id='lanes']"))
    features = json.loads((tmp_path / "Mine/Mine.geojson").read_text())["features"]
    with_lanes = {f["id"]: f["properties"]["lanes"] for f in features if f["properties"]["lanes"]}
    assert with_lanes == {lane.a.id: [lane.b.id], lane.b.id: [lane.a.id]}
    assert lane.b.id in features[lane.a.id]["properties"]["neighbours"]


def test_armies_move_over_it_when_its_kind_lets_them(world):
    before, (a, b) = figures_of(world), far_apart(world.surface)
    assert move_graph(world).distances(a.id)[b.id] > 1
    world.surface.lanes.append(lane := Lane(a=b, b=a))
    assert move_graph(world).distances(a.id, shut=True)[b.id] == 1
    assert b in world.surface.neighbours(a) and figures_of(world) != before
    lane.kind = BorderKind.RIVER
    graph = move_graph(world)
    assert graph.distances(a.id)[b.id] == 1 < graph.distances(a.id, shut=True).get(b.id, 99)


def test_no_flip_gives_its_provinces_a_border(world):
    plane, mesh = world.surface, Triangulation(world.surface)
    loose = next(each for each in plane.connections if mesh.can_flip(*each.ends))
    (a, _), (b, _) = plane.flanks(loose)
    plane.lanes.append(Lane(a=a, b=b))
    assert not Triangulation(plane).can_flip(*loose.ends)


def test_it_is_stored_whole_and_a_copy_does_not_differ(world):
    a, b = far_apart(world.surface)
    line = np.array([b.centre, (10, 20), a.centre])
    world.surface.lanes.append(Lane(name="Ice road", a=b, b=a, kind="river", line=line))
    tidy(world)
    (lane,) = parse_world(world_json(world), "world.json").surface.lanes
    assert (lane.name, lane.a.id, lane.b.id, lane.kind) == ("Ice road", b.id, a.id, "river")
    assert np.array_equal(lane.line, line)
    copy = deepcopy(world)
    assert not list(differences(world, copy))
    copy.surface.lanes.clear()
    assert [(each.field, each.provinces) for each in differences(world, copy)] == [
        ("link", lane.ends)
    ]


def nonsense(world, plain):
    plane, (a, b) = world.surface, far_apart(world.surface)
    wall = next(
        p
        for p in plane.provinces
        if p.start is None and not p.throne and not plane.link(a, p)
        if p not in (a, b)
    )
    wall.terrain = Terrain.WALL
    return {
        "must join two different provinces": [Lane(a=a, b=a)],
        "joins what another lane joins already": [Lane(a=a, b=b), Lane(a=b, b=a)],
        "share a border": [Lane(a=a, b=plane.neighbours(a)[0])],
        "only a gate joins two planes": [Lane(a=a, b=plain.surface.provinces[b.id])],
        "ends in a wall": [Lane(a=a, b=wall)],
        "needs a Province": [Lane(a=a.id, b=b.id)],
        "has the kind 'ferry'": [Lane(a=a, b=b, kind="ferry")],
        "ports that are not two towns": [Lane(a=a, b=b, ports=(a, b))],
        "a line that is not two or more points": [Lane(a=a, b=b, line=[a.centre])],
    }


def test_nonsense_is_refused_with_its_reason(world, plain):
    for reason, lanes in nonsense(world, plain).items():
        world.surface.lanes = lanes
        tidy(world)
        problem = next(structure_problems(world))
        assert reason in problem.message and problem.path[:3] == ("planes", 0, "lanes")


def test_the_picture_follows_its_line_and_a_sea_route_is_finer(world):
    plane, (a, b) = world.surface, far_apart(world.surface)
    bare = np.asarray(mapgen.paint(world), dtype=int)

    def changed(**fields):
        plane.lanes = [Lane(a=a, b=b, line=np.array([(40.0, 100), (240, 100)]), **fields)]
        return np.abs(np.asarray(mapgen.paint(world), dtype=int) - bare).sum(axis=2) > 30

    ports = tuple(Town(x=each.x, y=each.y, province=each) for each in (a, b))
    bold, fine = changed(), changed(ports=ports)
    for drawn in (bold, fine):
        y, x = np.nonzero(drawn)
        assert np.abs(y - 100).max() < 8 and np.ptp(x) > 150
    assert fine.sum() < bold.sum() / 2
    assert not changed(kind=BorderKind.CLIFF).any()


# Imported maps

FAR = {(1, 11): "", (4, 30): "#neighbourspec 4 30 2\n", (2, 41): "#neighbourspec 2 41 4\n"}
KINDS = {(0, 10): "open", (3, 29): "river", (1, 40): "cliff"}


@pytest.fixture
def source(tmp_path):
    text = theirs.text(links=[*theirs.LINKS, *FAR], tail="".join(FAR.values()) + theirs.TAIL)
    return theirs.write(tmp_path / "theirs", text)


def test_an_authors_links_without_a_border_are_lanes_and_the_text_stays(source, tmp_path):
    assert run("import", source, "--out", tmp_path).exit_code == 0
    stored = json.loads((tmp_path / "Theirs/world.json").read_text())["planes"][0]
    assert {tuple(e["between"]): e.get("kind", "open") for e in stored["lanes"]} == KINDS
    assert len(stored["connections"]) == len(theirs.LINKS)
    assert run("export", tmp_path / "Theirs", "--out", tmp_path / "again").exit_code == 0
    assert (tmp_path / "again/Theirs/Theirs.map").read_bytes() == source.read_bytes()


def test_a_world_that_stored_them_as_connections_opens_with_lanes(source, tmp_path):
    theirs.imported(source, tmp_path)
    path = tmp_path / "Theirs/world.json"
    old = json.loads(path.read_text()) | {"format": 3}
    lanes = old["planes"][0].pop("lanes")
    for lane in lanes:
        del lane["name"]
    lanes[0] |= {"data": {"toll": 3}, "pinned": True}
    old["planes"][0]["connections"] += lanes
    path.write_text(json.dumps(old))
    plane = mapgen.load(path).surface
    assert {lane.ends: lane.kind for lane in plane.lanes} == KINDS
    assert (plane.lanes[0].data, plane.lanes[0].pinned) == ({"toll": 3}, True)
    assert all(each.border for each in plane.connections)


def test_lanes_added_and_removed_by_hand_change_only_their_lines(source, tmp_path):
    theirs.imported(source, tmp_path)
    path = tmp_path / "Theirs/world.json"
    stored = json.loads(path.read_text())
    stored["planes"][0]["lanes"][0] = {"between": [47, 0]}
    path.write_text(json.dumps(stored))
    assert run("export", path, "--out", tmp_path / "again").exit_code == 0
    written = tmp_path / "again/Theirs/Theirs.map"
    assert theirs.changed_lines(source, written) == (
        {"#neighbour 1 11"},
        {"-- lane", "#neighbour 1 48"},
    )
    assert read_game_map(written).planes[0].file.lanes == {(1, 48)}
    assert theirs.codes(written) == ["link-without-border"] * 2
