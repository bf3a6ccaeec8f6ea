import base64
import io
import json
import re

import pytest
from PIL import Image

import mapgen
from mapgen import check
from mapgen.cli.tables import print_fairness
from mapgen.dominions.numbering import province_numbers
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld
from mapgen.report.build import write_report
from mapgen.report.territories import INKS, colour
from tests.art.sampler import at
from tests.dominions.worlds import export, lobby, small_world

MARKUP = "<script>[bold]x[/]\x1b[2J"


@pytest.fixture
def world(tmp_path):
    world = small_world(players=lobby("EA Ulm", "EA R'lyeh", None, "EA Agartha"))
    return ExportedWorld.of(world, Output(tmp_path, verified={"readback": "all is well"}))


def test_the_report_says_what_check_says_of_the_written_map(world, tmp_path):
    report = write_report(world)
    assert json.loads((tmp_path / "report.json").read_text()) == report
    assert report["verified"] == {"readback": "all is well"}
    assert [each["realm"] for each in report["capitals"]] == ["land", "sea", "land", "cave"]
    numbers = [province_numbers(world)[capital] for capital in world.starts]
    assert [each["province"] for each in report["capitals"]] == numbers
    # The ring of the first start takes in (0, 0) and (0, 1), which lie under the range.
    assert report["capitals"][0]["barriers"] == {"river": 0, "pass": 1, "cliff": 2}
    checked = check(export(world, tmp_path, image="d6m")).to_dict()
    assert checked["capitals"] == sorted(report["capitals"], key=lambda each: each["province"])
    assert (checked["spreads"], checked["misses"]) == (report["spreads"], report["misses"])
    assert report["misses"]


def test_the_pictures_show_each_capital_in_its_colour(world, tmp_path):
    write_report(world)
    pictures = re.findall(r'base64,([^"]+)', (tmp_path / "report.html").read_text("utf-8"))
    surface, caves, surface_year, caves_year = (
        Image.open(io.BytesIO(base64.b64decode(x))).convert("RGB") for x in pictures
    )
    for start, picture in ((0, surface), (2, surface_year), (3, caves), (3, caves_year)):
        assert picture.getpixel((world.starts[start].x, world.starts[start].y)) == colour(start)
    wall = at(world.planes[1], (0, 0))
    assert caves.getpixel((wall.x, wall.y)) == INKS["wall"]


def test_text_stays_text(world, tmp_path, capsys):
    world.players[0].nation = world.starts[0].name = world.output.verified["x"] = MARKUP
    world.warn(MARKUP)
    print_fairness(write_report(world), full=True)
    html = (tmp_path / "report.html").read_text("utf-8")
    assert "<script" not in html
    assert html.count("&lt;script&gt;") == 8  # the nation is in five tables
    assert set(re.findall(r'(?:href|src)="(\w+):', html)) == {"data"}
    out, err = capsys.readouterr()
    assert not out
    assert "[bold]x[/]" in err
    assert "\x1b" not in err


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_check_agrees_with_the_report_of_a_real_build(tmp_path, wrap):
    preset = {
        "name": "Real",
        "players": [{}, {}, {"realm": "sea"}, {"nation": "EA Agartha"}],
        "wrap": wrap,
        "export": {"dominions": {"image": "d6m"}},
        "validate": "readback",
    }
    mapgen.build(preset, seed=3, out=tmp_path)
    report = json.loads((tmp_path / "Real" / "report.json").read_text())
    result = mapgen.check(tmp_path / "Real" / "Real.map")
    assert not result.faults
    numbers = [capital["province"] for capital in report["capitals"]]
    for figure, values in report["fairness"].items():
        assert result.fairness[figure] == [values[numbers.index(n)] for n in sorted(numbers)]
