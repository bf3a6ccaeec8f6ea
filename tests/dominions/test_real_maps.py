"""Maps that other people and tools made."""

from collections import Counter

import pytest

from mapgen import check
from mapgen.dominions.gamemap import read_game_map
from tests.dominions.strips import faults_in
from tests.shared_files import shared


@pytest.mark.parametrize(
    ("file", "game", "counts"),
    [
        ("MapNuke3v3v3/MapNuke3v3v3", "dom6", (144, 432, 9)),
        ("MapNuke3v3v3/MapNuke3v3v3_plane2", "dom6", (144, 432, 0)),
        ("ea_advanced_12p/ea_advanced_12p", "dom6", (204, 612, 13)),
        ("ea_advanced_12p/ea_advanced_12p_plane2", "dom6", (216, 648, 0)),
        ("ArenaDom6/ArenaDom6", "dom6", (18, 29, 4)),
        ("ArenaDom6/ArenaDom6_plane2", "dom6", (18, 22, 2)),
        ("Abyssal_elves/Abyssal_elves", "dom6", (36, 108, 2)),
        ("Abyssal_elves/Abyssal_elves_plane2", "dom6", (36, 108, 0)),
        ("testWinter/testWinter", "dom5", (144, 432, 9)),
        ("DominionsEditorMap_Arena/DominionsEditorMap_Arena", "dom5", (18, 29, 4)),
        ("GiantFight/GiantFight", "dom4", (18, 55, 12)),
        ("da5_s1/da5_s1", "dom6", (79, 234, 5)),
    ],
)
def test_counts(file, game, counts):
    result = check(shared(f"maps/{file}.map"))
    assert (result.game, (result.provinces, result.connections, result.starts)) == (game, counts)
    assert not {"syntax", "header", "unknown-province"} & {fault.code for fault in result.faults}
    assert "<svg" in result.to_html()


def test_the_editors_own_map_pins_down_numbering():
    plane = read_game_map(shared("maps/ArenaDom6/ArenaDom6.map")).planes[0]
    centres = plane.pictures["ArenaDom6_winter.tga"].centres
    assert plane.ownership.at(*centres.T).tolist() == list(range(1, 19))
    assert centres[6, 1] == centres[7, 1]


def test_a_missing_white_pixel_is_found_although_the_main_image_is_absent():
    faults = faults_in(shared("maps/MapNuke3v3v3/MapNuke3v3v3.map"))
    assert [(fault.code, fault.plane, fault.provinces) for fault in faults] == [
        ("image-missing", 1, ()),
        ("white-missing", 1, (37,)),
        ("white-missing", 2, (37,)),
    ]


@pytest.mark.parametrize(
    ("name", "links", "borders"), [("ea_advanced_12p", 17, 18), ("da5_s1", 20, 24)]
)
def test_links_against_borders(name, links, borders):
    faults = faults_in(shared(f"maps/{name}/{name}.map"))
    codes = Counter(fault.code for fault in faults if fault.plane == 1)
    assert not {"bad-start", "unreachable-land"} & {fault.code for fault in faults}
    assert (codes["link-without-border"], codes["border-without-link"]) == (links, borders)


def test_a_foreign_d6m_agrees_with_its_pb_lines():
    for plane in read_game_map(shared("maps/da5_s1/da5_s1.map")).planes:
        assert plane.picture.size == (1792, 1024)
        assert plane.picture.ownership.difference(plane.drawn_ownership) is None


def test_a_running_number_leads_into_the_caves():
    capitals = check(shared("maps/Abyssal_elves/Abyssal_elves.map")).to_dict()["capitals"]
    assert [(each["province"], each["plane"], each["nation"]) for each in capitals] == [
        (27, 1, "EA Tir na n'Og"),
        (48, 2, "EA Abysia"),
    ]


def test_reference_figures():
    territory = [15.75, 18.17, 13.75, 17.00, 13.67, 14.33, 17.17, 14.08, 15.08]
    sums = {
        "shut_territory": [16.25, 18.25, 14.17, 16.83, 13.67, 15.00, 17.75, 13.67, 13.42],
    }
    # The references have two decimals.
    fairness = check(shared("maps/testWinter/testWinter.map")).fairness
    expected = {
        **{name: pytest.approx(values, abs=0.0051) for name, values in sums.items()},
        "shut_reach": [17, 19, 13, 15, 15, 15, 19, 13, 16],
        "shut_throne": [2, 2, 3, 3, 2, 3, 2, 2, 2],
        "fronts": [7, 7, 6, 5, 6, 5, 7, 6, 5],
        "thrones_near": [4, 4, 4, 4, 3, 4, 4, 4, 4],
        "ring": [5] * 9,
        "reach": [17, 19, 14, 16, 15, 15, 19, 16, 19],
        "rival": [4] * 9,
        "throne": [2, 2, 3, 3, 2, 3, 2, 2, 2],
        "territory": pytest.approx(territory, abs=0.0051),
    }
    assert {name: fairness[name] for name in expected} == expected
