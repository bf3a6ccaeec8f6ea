"""A plugin's mistakes are caught where they happen, and can be looked into."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import mapgen


@pytest.fixture
def run(cli, plugin):
    def build_with(body, *flags, phase="style", declares="", status=1):
        path = plugin(body, phase, declares=declares)
        use = ("--plugin", path, "--set", f"{phase}=[probe]")
        return cli("build", "small.yaml", *use, *flags, status=status).stderr

    return build_with


def test_an_unmet_need_is_refused_before_the_run(run):
    message = run("pass", phase="populate", declares="requires=['borders']", status=2)
    assert "needs 'borders', which no earlier stage provides" in message
    assert "chunks" not in message


@pytest.mark.parametrize(
    ("options", "body", "complaint"),
    [
        ("depth: deep", "pass", "Give a whole number"),
        ("dept: 1", "pass", "Did you mean 'depth'"),
        ("depth: 9", "raise OptionError('depth', 'too deep')", "too deep"),
    ],
)
def test_a_bad_option_is_given_its_file_and_line(cli, plugin, options, body, complaint):
    Path("mine.yaml").write_text(f"extends: small.yaml\npopulate:\n  probe:\n    {options}\n")
    message = cli("build", "mine.yaml", "--plugin", plugin(body), status=2).stderr
    assert "mine.yaml:4" in message
    assert complaint in message


@pytest.mark.parametrize(
    ("phase", "body", "complaint"),
    [
        ("style", "1 / 0", "raised ZeroDivisionError: division by zero (probe.py:7)"),
        ("style", "raise SystemExit(0)", "raised SystemExit"),
        ("style", "return None", "end it with 'return world'"),
        ("style", "world.output.write('a', '')", "only in the export and validate phases"),
        ("style", "world.starts[0].terrain = 'lava'", "has the terrain 'lava'"),
        ("style", "world.starts[0].start = None", "no province has start = 0"),
        ("style", "world.data['x'] = {1}", "not plain JSON"),
        ("style", "world.name = '../up'", "its name is unusable"),
        ("style", "world.theme = 'nowhere'", "theme"),
        ("style", "world.surface.connections[0].border = Border([[0, 0], [9, 9]])", "leave a gap"),
        ("tessellate", "pass", "has no border"),
        ("export", "world.starts[0].name = 'Late'", "changed the map while it was being written"),
        ("export", "world.output.write('world.json', '')", "changed the file world.json"),
        ("export", "world.output.write('../up.txt', '')", "not a plain file name"),
    ],
)
def test_the_stage_is_named_and_nothing_is_published(run, phase, body, complaint):
    declares = "provides='borders'" * (phase == "tessellate")
    message = run(body, phase=phase, declares=declares)
    assert "error: stage 'probe'" in message
    assert complaint in message
    assert "Traceback" not in message
    assert not Path("out/Small").exists()


def test_a_failed_validation_publishes_nothing(run):
    assert "error: probe: too wet" in run("raise CheckFailed('too wet')", phase="validate")
    assert not Path("out/Small").exists()


def test_what_a_validation_reports_becomes_text(run):
    body = "world.output.verified['probe'] = rng.integers(7, 8); world.warn(OSError('damp'))"
    run(body, phase="validate", status=0)
    report = json.loads(Path("out/Small/report.json").read_text())
    assert (report["verified"], report["warnings"]) == ({"probe": "7"}, ["damp"])


def test_debug_gives_the_plugins_own_traceback(run):
    assert 'probe.py", line 7, in probe' in run("1 / 0", "--debug")


@pytest.mark.parametrize(("body", "status"), [("pass", 0), ("1 / 0", 1)])
def test_trace_has_a_picture_after_each_stage_that_ended(run, body, status):
    run(body, "--trace", "trace", status=status)
    pictures = sorted(Path("trace/Small").glob("*.png"))
    stems = ["01_chunks", "02_terrain", "03_centroid"] + ["04_probe"] * (status == 0)
    assert [picture.stem for picture in pictures] == stems
    assert len({picture.read_bytes() for picture in pictures[:3]}) == 3


def test_the_report_describes_the_map_after_the_last_plugin(run):
    wall_in = "world.surface.around(world.starts[0])[0].kind = 'cliff'"
    rings = []
    for body in ("pass", wall_in):
        run(body, "--set", "populate=[terrain, balance]", status=0)
        report = json.loads(Path("out/Small/report.json").read_text())
        rings.append(sorted(report["fairness"]["ring"]))
    assert rings == [[5, 5], [4, 5]]
    assert "ring" in [miss["figure"] for miss in report["misses"]]
    assert "strict" in run(wall_in, "--set", "populate=[terrain, {balance: {strict: true}}]")


def test_a_world_shows_itself_in_a_notebook_without_writing(cli):
    world = mapgen.build("small.yaml", write=False)
    picture = Image.open(BytesIO(world._repr_png_()))
    assert picture.format == "PNG"
    # A blank or plainly filled picture has only a few colours; this one has thousands.
    assert len(picture.convert("RGB").getcolors(1 << 24)) > 20
    assert [path.name for path in Path().iterdir()] == ["small.yaml"]


@pytest.mark.parametrize(
    "body",
    [
        "world.players[0].team = -1",
        "world.starts[0].cell = 'middle'",
        "world.seed = -4",
        "world.preset['players'] = 'many'",
        "world.surface.lattice = Lattice((1e9, 0), (0, 1))",
        "world.surface.draw(shape := Shape([(0, 0), (9, 9)])); shape.opacity = 7",
    ],
)
def test_a_world_that_would_not_load_again_is_not_built(run, body):
    assert "error: stage 'probe'" in run(body)
    assert not Path("out/Small").exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("world.output.write('Small.svg', '')", 1),
        ("world.output.path('Small.svg').unlink()", 1),
        ("world.output.write('Small_winter.tga', '')", 1),
        ("world.output.write('notes/checked.txt', 'all well')", 0),
    ],
)
def test_verified_files_cannot_be_changed(run, body, status):
    stages = ("--set", "export=[svg]", "--set", "validate=[readback, probe]")
    message = run(body, *stages, phase="validate", status=status)
    assert ("after the map was verified" in message) == (status == 1)
    assert Path("out/Small").exists() == (status == 0)


def test_subfolders_are_replaced_and_keep_the_users_files(run):
    def write(*names, status=0):
        body = f"for name in {names!r}: world.output.write(name, {' '.join(names)!r})"
        return run(body, phase="export", status=status)

    write("map/a.txt", "map/old/b.txt")
    Path("out/Small/map/mine.txt").write_text("mine")
    write("map/a.txt")
    found = {path.name: path.read_text() for path in Path("out/Small/map").iterdir()}
    assert found == {"a.txt": "map/a.txt", "mine.txt": "mine"}
    Path("out/Small/map/a.txt").write_text("edited")
    assert "map/a.txt (changed since it was written)" in write("map/a.txt", "b.txt", status=2)
