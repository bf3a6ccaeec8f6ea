"""Counts and names from a preset, on a new world and on a finished one."""

import json

import pytest

import mapgen
from mapgen.pipeline.worldfile.writer import world_json
from tests.making import run
from tests.places.atlases import ATLAS, atlas, land_of, own_atlas

NAMES = ["Ἑλλάς", "中原", "<b>Rock & Roll</b>"]


@pytest.fixture
def remade(tmp_path):
    """Exports a world with these settings, and returns the result and the world as written."""

    def export(*settings, world=None):
        (tmp_path / "world.json").write_bytes(world_json(world or atlas()))
        changes = [part for each in ("export=[]", *settings) for part in ("--set", each)]
        result = run("export", tmp_path / "world.json", "--out", tmp_path / "out", *changes)
        return result, None if result.exit_code else mapgen.load(tmp_path / "out/Atlas")

    return export


def names_of(places):
    return [place.name for place in places]


def share_of(point):
    return [round(each, 4) for each in (point[0] / 1280, point[1] / 800)]


def test_a_preset_gives_counts_and_names():
    inland = min((p for p in atlas().provinces if p.terrain.is_land), key=lambda p: p.x + p.y)
    river = atlas().surface.rivers[3]
    options = {
        "countries": {
            "count": 4,
            "names": [*NAMES, {"name": "Rus", "tongue": "slavic"}],
            "tongues": ["greek"],
        },
        "towns": {"count": 12, "names": [1066, {"name": "Rome", "at": share_of(inland.centre)}]},
        "nature": {"names": {"river": ["Nile", {"name": "Po", "at": share_of(river.line[9])}]}},
    }
    plane = mapgen.build(ATLAS | {"options": options}, write=False).surface
    assert names_of(plane.countries)[:3] == NAMES and len(plane.countries) == 4
    assert [country.tongue for country in plane.countries] == ["greek"] * 3 + ["slavic"]
    assert len(plane.towns) == 12 and "1066" in names_of(plane.towns[:2])
    assert next(town for town in plane.towns if town.name == "Rome").province.id == inland.id
    assert names_of(plane.rivers)[0:4:3] == ["Nile", "Po"]


def test_countries_are_made_again_on_the_same_land_with_the_same_names(remade):
    _, world = remade("options.countries.count=3")
    before, plane = atlas().surface, world.surface
    assert len(plane.countries) == 3 and all(names_of(plane.countries))
    assert land_of(world) == land_of(atlas())
    for kind in ("towns", "rivers"):
        assert names_of(getattr(plane, kind)) == names_of(getattr(before, kind))
    assert world.preset["places"][2]["countries"]["count"] == 3
    _, other = remade("options.countries.variant=1", world=world)
    assert len(other.surface.countries) == 3
    shapes = [[[p.id for p in c.provinces] for c in w.surface.countries] for w in (world, other)]
    assert shapes[0] != shapes[1]


def test_countries_are_added_to_a_world_that_has_no_places(remade):
    bare = mapgen.build(ATLAS | {"places": []}, write=False)
    _, world = remade("options.countries.count=5", world=bare)
    assert len(world.surface.countries) == 5 and world.surface.roads
    assert land_of(world) == land_of(bare)


def test_a_shorter_list_of_stages_keeps_the_others_and_roads_follow_the_towns(remade):
    _, world = remade("places=[{towns: {count: 10}}]")
    stages = [[next(iter(use)) for use in each.preset["places"]] for each in (world, atlas())]
    assert stages[0] == stages[1]
    plane = world.surface
    assert len(plane.towns) == 10 and plane.roads
    assert {end for road in plane.roads for end in (road.a, road.b)} <= set(plane.towns)


def test_a_plain_export_changes_no_place(remade):
    _, world = remade()
    planes = [json.loads(world_json(each))["planes"] for each in (world, atlas())]
    assert planes[0] == planes[1]


def test_what_a_person_named_outlasts_new_countries_and_new_names(remade):
    world = own_atlas()
    for place in (world.surface.countries[-1], world.surface.towns[-1]):
        place.name, place.pinned = "Mine", True
    settings = "options.countries.count=2", "options.towns.count=10"
    _, world = remade(*settings, "options.place_names.again=true", world=world)
    plane = world.surface
    assert "Mine" in names_of(plane.countries) and "Mine" in names_of(plane.towns)
    assert len(plane.towns) == 10
    assert {end for road in plane.roads for end in (road.a, road.b)} <= set(plane.towns)
    assert len(set(names_of(plane.rivers)) & set(names_of(atlas().surface.rivers))) < 3
    _, later = remade("options.countries.count=3", world=world)
    assert names_of(later.surface.rivers) == names_of(plane.rivers)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("options.countries.count=900", "900 countries are more than the map's"),
        ("options.countries.count=60", "with options.towns.count=60"),
        ("options.countries={count: 1, names: [A, B]}", "none is left for 'B'"),
        (
            "options.countries={count: 1, names: [{name: A, at: [0, 0]}, {name: B, at: [1, 1]}]}",
            "none is left for 'B'",
        ),
        ("places=[]", "a finished map keeps its places"),
        ("options.countries.tongues=[elvish]", "elvish"),
        ("options.towns.count=900", "900 towns are too many"),
        ("options.towns.names=[{name: Ys, at: [0%, 0%]}]", "'Ys' would lie in the open sea"),
        ("options.nature.names={desert: [{name: X, at: [0, 0]}]}", "no unnamed desert near"),
        ("options.nature.names={glacier: [X]}", "glacier"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(remade, tmp_path, setting, message):
    result, _ = remade(setting)
    assert result.exit_code == 2 and message in " ".join(result.output.split())
    assert not (tmp_path / "out/Atlas").exists()


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("towns", {"province": 9999}, "no province 9999"),
        ("towns", {"x": 5000}, "outside the picture"),
        ("roads", {"between": [0, 999]}, "no town 999"),
        ("regions", {"colour": "red"}, "the colour 'red'"),
        ("regions", {"provinces": list(range(150))}, "is in both"),
    ],
)
def test_a_hand_edit_of_a_place_is_checked(tmp_path, kind, change, message):
    saved = json.loads(world_json(atlas()))
    saved["planes"][0][kind][0] |= change
    (tmp_path / "world.json").write_text(json.dumps(saved), encoding="utf-8")
    with pytest.raises(mapgen.InputError, match=message):
        mapgen.load(tmp_path)
