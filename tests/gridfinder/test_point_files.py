import random

import pytest

from mapgen.cli.grid_run import read_points
from mapgen.errors import InputError
from mapgen.gridfinder import GridError, parse_points

POINTS = [(140.5, 70), (1050, 910.25)]


@pytest.mark.parametrize(
    "text",
    [
        "140.5,70\n1050,910.25",
        "X,Y\r\n140.5,70\r\n\r\n1050,910.25\r\n,\r\n",
        "y,x\n70,140.5\n910.25,1050",
        "Crypt, level 2\n\nname,X (px),Y (px)\ndoor,140.5,70\nwell,1050,910.25\nTotal,1190.5,980",
        "sep=;\nx;y\n140,5;70\n1.050;910,25",
        '"140,5","70"\n"1050","910,25"',
        'x,y\n140.5,70\n"1,050.00",910.25',
        " \tArea\tX\tY\n1\t0\t140.5\t70\n2\t0\t1050\t910.25",
        "1,140.5,70\n2,1050,910.25",
        "# clicked twice\n140.5   70\n 1050 910.25",
        "(140.5, 70)\n(1050 px, 910.25 px)",
        "| x | y |\n|---|---|\n| 140.5 | 70 |\n| 1050 | 910.25 |",
        "[[140.5, 70], [1050, 910.25]]",
        '// corners\n{"Points": [{"X": "140,5", "Y": 70}, {"y": 910.25, "x": 1.05e3}]}',
        '{"x": [140.5, 1050], "y": [70, 910.25]}',
        '{"x": 140.5, "y": 70}\n{"x": 1050, "y": 910.25}',
    ],
)
def test_as_people_write_them(text):
    assert parse_points(text) == POINTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_as_editors_save_them(encoding, tmp_path):
    text = "name;x;y\r\nTür zur Höhle;140,5;70\r\nBrücke;1050;910,25\r\n"
    (tmp_path / "points.csv").write_bytes(text.encode(encoding))
    assert read_points(tmp_path / "points.csv") == POINTS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no points"),
        ("x,y\n1,2\n3,four", "line 3: 'four' is not a number"),
        ("x,y\n#DIV/0!,2\n3,4", "line 2"),
        ("x,y\n1,2\n3", "line 3 lacks a value"),
        ("x,y\n140,5,70,5", "line 2 has more values"),
        ("140,5,70,5\n210,5,70,5", "line 1 needs 2 numbers"),
        ("x;y\n1,050;70", "thousands or a fraction"),
        ("x;y\n1,5;7.0.5", "'7.0.5' is not a number"),
        ("[[1, 2], [3]]", "point 2"),
        ("[[1, 2], [true, 4]]", "point 2"),
        ("[[1, 2],\n[3, 4", "line 2: not valid JSON"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param("1,2\n" * 10_001, "limit is 10,000", id="many"),
    ],
)
def test_errors_name_the_cause(text, cause):
    with pytest.raises(GridError, match=cause):
        parse_points(text)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.csv", None, "cannot read .*absent.csv"),
        ("sheet.xlsx", b"PK\x03\x04", "sheet.xlsx is a workbook"),
        ("short.csv", b"x,y\n1", "short.csv: line 2 lacks a value"),
        pytest.param("huge.csv", b"1" * 5_000_000, "huge.csv .* 4 MB", id="huge"),
    ],
)
def test_errors_name_the_file(name, content, cause, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_points(tmp_path / name)


def test_damaged_files_give_points_or_one_line():
    rng = random.Random(0)
    seeds = ["x;y\n1,5;2\n3;4\n", '{"points": [{"x": 1, "y": 2}, [3, 4]]}', "1,2\n3 4\n5,6"]
    for _ in range(3000):
        data = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 6)] = rng.choices('[]{}",;:.-e#x \t\n\0\xff19', k=2)
        try:
            assert all(len(point) == 2 for point in parse_points("".join(data)))
        except GridError as error:
            assert "\n" not in str(error)
