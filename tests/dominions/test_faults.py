"""Each fault, made by one change to a sound map."""

import re
from pathlib import Path

import pytest

import mapgen
from mapgen import check
from mapgen.dominions.faults.fault import CODES
from tests.dominions.strips import TEXT, WHITES, faults_in, write_strips
from tests.making import CHEAP

HUB = "".join(f"#terrain {n} 4\n#neighbour 1 {n}\n" for n in range(5, 26))


def faults_of(path):
    found = [(fault.code, fault.message) for fault in faults_in(path)]
    assert {code for code, _ in found} <= CODES.keys()
    return found


def assert_fault(path, code, words):
    found = faults_of(path)
    assert any(each == code and words in message for each, message in found), found


@pytest.mark.parametrize(
    ("added", "code", "words"),
    [
        ("#neighbour 2 2", "syntax", "to itself"),
        ("#neighbourspec 1 4 2", "syntax", "no #neighbour line"),
        ("#neighbour 4 9", "unknown-province", "#neighbour names province 9"),
        ("#specstart 5 9", "unknown-province", "#specstart names province 9"),
        ("#specstart 5 1\n#specstart 5 4", "syntax", "a second start, after province 1"),
        ("#gate 2 1", "gate", "leads nowhere"),
        (HUB, "limit", "province 1 has 22 neighbours"),
        ("#terrain 2000 0", "limit", "2000 provinces"),
        ("#imagefile Other.tga", "image-missing", "Other.tga"),
        ("#imagefile Strips.map", "image-unreadable", "is not a .tga"),
        ("#mapsize 256 300", "image-size", "is 256x256, but the map is 256x300"),
        ("#mapsize 200 256", "image-size", "needs 256"),
        ("#pb 250 3 10 4", "pixels", "leave the picture"),
        ("#pb 10 3 10 4", "pixels", "10 pixels a second owner"),
        ("#terrain 5 4", "pixels", "no pixel belongs to province 5"),
        ("#neighbour 1 3", "link-without-border", "1 and 3"),
        ("#hwraparound", "border-without-link", "1 and 4 share a border of 256 px"),
        ("#neighbourspec 2 3 36", "unreachable-land", "provinces 3 and 4"),
        ("#terrain 2 4", "bad-start", "no neighbour"),
        ("#nostart 1", "bad-start", "nostart"),
        ("#terrain 1 512", "bad-start", "nostart"),
        ("#land 4", "bad-start", "kills"),
        ("#start 3", "bad-start", "next to a rival's, in province 4"),
        ("#start 2", "bad-start", "throne"),
        ("#specstart 44 1", "bad-start", "on land, but pinned to EA R'lyeh"),
        ("#specstart 2 1", "bad-start", "nobody can play"),
        ("#specstart 5 1\n#specstart 6 1", "bad-start", "EA Arcoscephale and EA Mekone"),
    ],
    ids=lambda value: value[:24],
)
def test_a_line_too_many(tmp_path, added, code, words):
    assert_fault(write_strips(tmp_path, TEXT + added), code, words)


@pytest.mark.parametrize("command", ["#dom2title", "#imagefile", "#mapsize"])
def test_a_missing_header_line(tmp_path, command):
    assert_fault(write_strips(tmp_path, TEXT.replace(command, "--")), "header", command)


@pytest.mark.parametrize(
    ("whites", "code", "words"),
    [
        (WHITES[:2] + WHITES[3:], "white-missing", "province 3 has no white pixel"),
        ([*WHITES, (70, 5)], "white-stray", "(70, 250)"),
        ([*WHITES[:3], (224, 250)], "numbering", "province 4 before province 1"),
    ],
)
def test_white_pixels(tmp_path, whites, code, words):
    assert_fault(write_strips(tmp_path, whites=whites), code, words)


def test_allies_may_be_neighbours(tmp_path):
    assert faults_of(write_strips(tmp_path, TEXT + "#teamstart 3 0\n#teamstart 4 0")) == []


def test_the_rest_is_checked_without_the_image(tmp_path):
    path = write_strips(tmp_path, TEXT + "#neighbour 1 3")
    (tmp_path / "Strips.tga").unlink()
    assert [code for code, _ in faults_of(path)] == ["image-missing", "link-without-border"]


def test_planes(tmp_path):
    path = write_strips(tmp_path)
    (tmp_path / "Strips_plane3.map").write_text("#imagefile Low.d6m\n#terrain 1 4096")
    assert_fault(path, "planes", "will not find Strips_plane3.map")
    (tmp_path / "Strips_plane3.map").rename(tmp_path / "Strips_plane2.map")
    assert_fault(path, "planes", "all planes must use")


@pytest.mark.parametrize("name", ["../Strips.tga", "..\\Strips.tga", "{outside}", "Link.tga"])
def test_the_image_name_cannot_lead_out_of_the_folder(tmp_path, name):
    outside = write_strips(tmp_path, whites=[]).with_suffix(".tga")
    (folder := tmp_path / "map").mkdir()
    if name == "Link.tga":
        try:
            (folder / name).symlink_to(outside)
        except OSError:
            pytest.skip("this user may not make links")
    path = write_strips(folder, TEXT + f"#imagefile {name.format(outside=outside)}")
    assert [code for code, _ in faults_of(path)] == ["image-path"]


def test_an_image_in_another_case_is_named_and_still_read(tmp_path):
    path = write_strips(tmp_path, TEXT + "#imagefile strips.TGA", whites=WHITES[1:])
    assert [code for code, _ in faults_of(path)] == ["image-path", "white-missing"]


def test_an_unknown_command_is_a_note(tmp_path):
    result = check(write_strips(tmp_path, TEXT + "#neighbor 1 2"))
    assert not result.faults
    assert "Did you mean '#neighbour'?" in result.notes[0]


def test_a_missing_wrap_command_is_a_note(tmp_path):
    mapgen.build(CHEAP | {"name": "Ring"}, players=4, out=tmp_path)
    path = tmp_path / "Ring" / "Ring.map"
    assert not check(path).notes
    path.write_text(path.read_text().replace("#wraparound", "#hwraparound"))
    (note,) = check(path).notes
    assert "run on across the top and bottom edges" in note


def test_the_manual_lists_every_code():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
    manual = manual.partition("### Faults")[2]
    assert dict(re.findall(r"^\| `([a-z-]+)` \| (.*\.) \|$", manual, re.MULTILINE)) == CODES
