"""What has one cure is mended, and what may be design is left."""

import pytest
from PIL import Image, ImageChops

import mapgen
from mapgen.dominions.gamemap import read_game_map
from tests.importing import theirs
from tests.importing.theirs import HEAD, LINKS, TAIL, WHITES, changed_lines, codes, imported, text
from tests.shared_files import shared

TITLE = "#dom2title Their land -- second draft\n"
BORDER = "#neighbourspec 3 4 2\n"


@pytest.mark.parametrize(
    ("damaged", "words"),
    [
        (text(links=[each for each in LINKS if each != (34, 35)]), "linked provinces 34 and 35"),
        (text(head=HEAD.replace(TITLE, "") + TITLE), "moved #dom2title"),
        (text().replace("#mapsize 384 288\n", ""), "#mapsize to 384 288"),
        (text().replace("#mapsize 384 288", "#mapsize 288 384"), "#mapsize to 384 288"),
        (text().replace("#imagefile Theirs.tga\n", ""), "added #imagefile"),
        (text(head=HEAD + BORDER, tail=TAIL.replace(BORDER, "")), "moved #neighbourspec 3 4 2"),
        (text(tail=TAIL + "#gate 5 9\n"), "removed gate 9 in province 5"),
    ],
    ids=lambda each: each[:20] if len(each) < 50 else "",
)
def test_damaged_text_becomes_the_sound_one(tmp_path, damaged, words):
    sound, source = theirs.write(tmp_path / "sound"), theirs.write(tmp_path / "a", damaged)
    assert mapgen.check(source, "dom5").faults
    world, written = imported(source, tmp_path, repair=True, game="dom5")
    (change,) = world.origin.changes
    assert words in change
    assert changed_lines(sound, written) == (set(), set()) and not codes(written)


def test_white_pixels_are_put_right_and_no_other_pixel_changes(tmp_path):
    whites = [centre for number, centre in WHITES.items() if number != 13] + [(100, 5)]
    source = theirs.write(tmp_path / "a", whites=whites)
    world, written = imported(source, tmp_path, repair=True)
    assert len(world.origin.changes) == 2 and not codes(written)
    centres = read_game_map(written).planes[0].picture.centres.tolist()
    assert [n for n, centre in enumerate(centres, 1) if tuple(centre) != WHITES[n]] == [13]
    with Image.open(source.with_suffix(".tga")) as a, Image.open(written.with_suffix(".tga")) as b:
        differences = ImageChops.difference(a, b).getcolors()
    assert sum(count for count, colour in differences if any(colour)) == 2


def test_a_sea_lane_and_scenery_are_left(tmp_path):
    links = [each for each in LINKS if 28 not in each] + [(1, 48)]
    source = theirs.write(tmp_path / "a", text(links=links))
    world, written = imported(source, tmp_path, repair=True)
    assert written.read_bytes() == source.read_bytes()
    assert any("1 and 48" in warning and "sea lane" in warning for warning in world.warnings)


def test_flooded_margins_are_left():
    world = mapgen.import_map(shared("maps/Nipponia"), repair=True, repaint=True, write=False)
    assert any("margins, which are painted as provinces" in each for each in world.warnings)
    assert len(world.origin.changes) == 1 and len(world.surface.links) == 324
    assert any("flood the picture's margins" in warning for warning in world.warnings)
