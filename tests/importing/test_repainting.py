"""New pictures from a map's pixel owners."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import mapgen
from mapgen.dominions.gamemap import read_game_map
from mapgen.model.imported.origin import NOBODY, Raster
from mapgen.model.imported.tracing import points_of, trace
from mapgen.model.outlines import signed_area
from mapgen.model.torus import Torus
from tests.importing import theirs
from tests.importing.theirs import changed_lines, codes, file_of, imported, text
from tests.shared_files import shared

FLAT = {"theme": "flat"}


def test_a_map_without_a_picture_gets_all_of_them(tmp_path):
    source = theirs.write(tmp_path / "a", text(links=[*theirs.LINKS, (1, 11)]), picture=None)
    world = mapgen.import_map(source, repaint=True, out=tmp_path)
    written = tmp_path / "Theirs/Theirs.map"
    assert changed_lines(source, written) == (set(), {"#winterimagefile Theirs_winter.tga"})
    assert codes(written) == ["link-without-border"] and not world.warnings
    with Image.open(written.with_suffix(".tga")) as image:
        red, _, blue = np.asarray(image).transpose(2, 0, 1)
    at_sea = np.isin(world.surface.ownership() + 1, theirs.SEAS)
    assert ((blue > red) == at_sea).mean() > 0.95  # the rest is ink, a river and a swamp's pools
    svg = ElementTree.parse(written.with_suffix(".svg"))
    assert len(svg.findall(".//{*}path[@data-number]")) == theirs.COUNT
    assert len(svg.find(".//*[@id='lanes']"))
    assert [lane.ends for lane in world.surface.lanes] == [(0, 10)]


def test_the_authors_white_pixels_stay(tmp_path):
    _, written = imported(theirs.write(tmp_path / "a"), tmp_path, repaint=True, overrides=FLAT)
    for picture in read_game_map(written).planes[0].pictures.values():
        assert list(map(tuple, picture.centres.tolist())) == list(theirs.WHITES.values())


def test_numbers_that_no_white_pixels_can_give_change_in_every_command(tmp_path):
    """The map's numbers run from the top down, as a .d6m allows."""

    def turned(number):
        return theirs.COUNT + 1 - number

    source = theirs.write(tmp_path / "a", text(owner=turned), picture=None)
    world, written = imported(source, tmp_path, repaint=True, overrides=FLAT)
    old, new = file_of(source), file_of(written)
    assert "renumbered" in world.origin.changes[-1] and not codes(written)
    place = {
        n: read_game_map(written).planes[0].ownership.at(*theirs.WHITES[turned(n)])
        for n in old.terrain
    }
    assert new.terrain == {place[n]: mask for n, mask in old.terrain.items()}
    assert new.links == {tuple(sorted((place[a], place[b]))): m for (a, b), m in old.links.items()}
    assert new.commands == {place[n]: lines for n, lines in old.commands.items()}
    assert new.nation_starts == {7: place[10], 6: place[38]}
    assert (new.names, new.no_starts, new.emptied) == (
        {place[12]: "Café Fields"},
        {place[20]},
        {place[21]},
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (text().partition("#pb")[0], "Put Theirs.tga beside it"),
        (text(owner=lambda number: min(number, 47)), "no pixel belongs to province 48"),
    ],
    ids=["no owners", "no pixel"],
)
def test_what_cannot_be_painted_is_refused(tmp_path, content, words):
    with pytest.raises(mapgen.InputError, match=words):
        mapgen.import_map(theirs.write(tmp_path, content, picture=None), repaint=True, write=False)


@pytest.mark.parametrize("wraps", [(False, False), (True, False), (True, True)])
@pytest.mark.parametrize("background", [0, NOBODY])
def test_outlines_tile_the_picture_with_enclaves_exclaves_and_seams(wraps, background):
    y, x = np.mgrid[:120, :160]
    ids = np.where(y < 60, background, np.where((x + 30) % 160 < 80, 1, 2))
    ids[:, 60:100][:12] = 0
    ids[np.hypot(x - 90, y - 90) < 14] = 3  # inside province 2
    ids[np.hypot(x - 40, y - 30) < 10] = 3
    ids[100, 20] = 2  # a speck
    raster = Raster((160, 120), np.ones(ids.size, dtype=np.int64), ids.ravel().astype(np.int16))
    centres = np.array([(80, 5), (10, 90), (120, 70), (90, 90)], dtype=float)
    tracing = trace(raster, Torus(160, 120, *wraps), centres, pitch=60)
    areas = [sum(signed_area(points_of(ring)) for ring in rings) for rings in tracing.rings]
    assert sum(areas) == pytest.approx(160 * 120)
    owned = np.bincount(np.add(tracing.owners, 1), areas, 5)
    # Smoothing shaves a little off a disc, and off the corners of a small square.
    assert owned == pytest.approx(np.bincount(ids.ravel() + 1), rel=0.05)
    assert tracing.owners.count(3) == 2


def test_a_d6m_becomes_a_painted_map_of_dominions_5(tmp_path):
    source = shared("maps/da5_s1/da5_s1.map")
    overrides = FLAT | {"game": "dom5", "convert": "drop", "export.dominions.looks": "summer"}
    _, written = imported(source, tmp_path, overrides=overrides)
    assert set(codes(written)) == {"link-without-border", "border-without-link"}
    before, after = (read_game_map(each).planes[0] for each in (source, written))
    assert sorted(before.contacts.values()) == sorted(after.contacts.values())
