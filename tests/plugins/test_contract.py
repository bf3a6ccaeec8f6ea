"""Every stage that comes with mapgen keeps the contract, and the check finds breaches."""

import pytest

from mapgen import InputError, StageError, Terrain, stage
from mapgen.dominions.exported import BUILT_IN_EXPORTERS
from mapgen.pipeline.presets.registry import Registry, shipped_plugins
from mapgen.stages import BUILT_IN
from mapgen.testing import check_stage, sample_world

QUICK = {"players": 2, "layout": {"chunks": {"pitch": 64, "size": [3, 3]}}, "populate": ["terrain"]}
# Straight borders do wherever no file is drawn from them.
QUICKER = QUICK | {"style": []}


@pytest.mark.parametrize("name", Registry(shipped_plugins()).names)
def test_stage_keeps_the_contract(name):
    found = Registry(shipped_plugins()).find(name)
    phase = found.stage.phase
    preset = QUICKER if phase in ("layout", "populate") else QUICK
    if name == "workshop":
        preset = QUICK | {"export": ["dominions"]}
    world = check_stage(name, plugins=[] if name in BUILT_IN else [found.source], preset=preset)
    assert any(name in step for steps in world.preset.values() for step in listed(steps))


def test_a_plugin_may_share_its_name_with_a_built_in_stage_of_another_phase():
    own = stage("populate", name="roads")(lambda world, options, rng: world)
    registry = Registry([own])
    assert registry.find("roads", "populate").stage is own
    assert registry.find("roads", "places").source == "built in"


def test_a_plugin_cannot_take_the_name_of_a_built_in_stage():
    own = stage("export", name="png")(lambda world, options, rng: world)
    with pytest.raises(InputError, match="two stages are named 'png'"):
        Registry([own])


def test_the_built_in_exporters_are_known_as_such():
    stages = [Registry().find(name).stage for name in BUILT_IN]
    assert {each.name for each in stages if each.phase == "export"} == BUILT_IN_EXPORTERS


def listed(value):
    return value if isinstance(value, list) else []


@pytest.mark.parametrize(
    ("phase", "body", "complaint"),
    [
        ("populate", "import uuid; world.data['x'] = uuid.uuid4().hex", "two maps from one seed"),
        ("style", "world.starts[0].data['x'] = [{1: 'a'}]", "key that is not text"),
        ("style", "world.starts[0].throne = True", "both a start and a throne"),
        ("style", "world.starts[0].name = 'x' * 2000", "up to 1000 letters"),
        ("style", "world.players[0].team = -1", "cannot be loaded"),
        ("export", "world.output.write('a.txt', str(world.output.folder))", "other bytes"),
        ("validate", "raise KeyError('lost')", "raised KeyError"),
    ],
)
def test_a_breach_is_found(plugin, phase, body, complaint):
    with pytest.raises(StageError, match=f"stage 'probe'.*{complaint}"):
        check_stage("probe", plugins=[plugin(body, phase)], preset=QUICKER | {"export": []})


def test_an_exporter_may_not_rely_on_what_is_not_saved(plugin):
    hides = plugin("world.surface.graph.graph['note'] = 'hidden'", name="hides")
    tells = plugin("world.output.write('a.txt', str(world.surface.graph.graph))", "export")
    with pytest.raises(StageError, match="other bytes"):
        check_stage("probe", plugins=[hides, tells], preset=QUICKER | {"populate": ["hides"]})


@pytest.mark.parametrize(
    ("declares", "populate", "expected"),
    [
        ("", ["terrain", "names"], ["terrain", "names", "probe"]),
        ("provides='terrain'", ["terrain", "names"], ["probe", "names"]),
        ("", ["probe", "terrain"], ["probe", "terrain"]),
    ],
)
def test_the_stage_is_placed_and_given_its_options(plugin, declares, populate, expected):
    path = plugin("world.data['depth'] = options.depth", declares=declares)
    world = check_stage(
        "probe", {"depth": 9}, plugins=path, preset=QUICKER | {"populate": populate}
    )
    assert [name for step in world.preset["populate"] for name in step] == expected
    assert world.data == {"depth": 9}


def test_a_stage_is_checked_by_its_name():
    with pytest.raises(InputError, match="give the stage's name"):
        check_stage(Registry().find("names").stage)


def test_the_sample_stops_after_a_phase():
    bare, populated, finished = map(sample_world, ("layout", "populate", "style"))
    assert {province.terrain for province in bare.provinces} == {Terrain.PLAINS}
    assert all(province.name for province in populated.provinces)
    assert not any(connection.border for connection in populated.surface.connections)
    assert all(connection.border.bezier for connection in finished.surface.connections)
    with pytest.raises(InputError, match="after is one of"):
        sample_world("export")
