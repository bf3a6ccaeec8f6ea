import random

import pytest

from mapgen.gridfinder import GridError, read_points
from mapgen.gridfinder.point_files import parse_points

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
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_as_people_save_them(text, encoding):
    assert parse_points(text.encode(encoding)) == POINTS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no points"),
        (b"x,y\n1,2\n3,four", "line 3: 'four' is not a number"),
        (b"x,y\n#DIV/0!,2\n3,4", "line 2"),
        (b"x,y\n1,2\n3", "line 3 lacks a value"),
        (b"x,y\n140,5,70,5", "line 2 has more values"),
        (b"140,5,70,5\n210,5,70,5", "line 1 needs 2 numbers"),
        (b"x;y\n1,050;70", "thousands or a fraction"),
        (b"x;y\n1,5;7.0.5", "'7.0.5' is not a number"),
        (b"[[1, 2], [3]]", "point 2"),
        (b"[[1, 2], [true, 4]]", "point 2"),
        (b"[[1, 2],\n[3, 4", "line 2: not valid JSON"),
        (b"PK\x03\x04", "workbook"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
        pytest.param(b"1,2\n" * 10_001, "limit is 10,000", id="many"),
        pytest.param(b"1" * 4_000_001, "over 4 MB", id="huge"),
    ],
)
def test_errors_name_the_cause(data, cause):
    with pytest.raises(GridError, match=cause):
        parse_points(data)


def test_a_missing_file(tmp_path):
    with pytest.raises(GridError, match=r"cannot read .*absent\.csv"):
        read_points(tmp_path / "absent.csv")


def test_damaged_files_give_points_or_one_line():
    rng = random.Random(0)
    seeds = [b"x;y\n1,5;2\n3;4\n", b'{"points": [{"x": 1, "y": 2}, [3, 4]]}', b"1,2\n3 4\n5,6"]
    for _ in range(3000):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 6)] = rng.choices(b'[]{}",;:.-e#x \t\n\0\xff19', k=2)
        try:
            assert all(len(point) == 2 for point in parse_points(bytes(data)))
        except GridError as error:
            assert "\n" not in str(error)
