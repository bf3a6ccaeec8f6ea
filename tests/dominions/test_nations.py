import csv

import pytest

from mapgen.dominions.limits import name_problem
from mapgen.dominions.nations import era_of, nation_table, nations
from mapgen.dominions.roster import find_nation
from mapgen.errors import InputError
from mapgen.model.world import Player
from tests.shared_files import shared


@pytest.mark.parametrize(
    ("query", "game", "nation", "number"),
    [
        ("ea ULM", "dom6", "EA Ulm", 13),
        ("EA Ulm", "dom5", "EA Ulm", 7),
        (13, "dom5", "EA Abysia", 13),
        (" 13 ", "dom6", "EA Ulm", 13),
        ("MA R\u2019lyeh", "dom6", "MA R'lyeh", 89),
        ("ma_rlyeh", "dom6", "MA R'lyeh", 89),
        ("Pyrene (LA)", "dom6", "LA Pyrène", 123),
        ("late age Midgard", "dom6", "LA Midgård", 115),
        ("Ind", "dom6", "MA Ind", 67),
    ],
)
def test_spellings(query, game, nation, number):
    player = find_nation(query, game)
    assert (player.nation, player.nation_id) == (nation, number)


@pytest.mark.parametrize(
    ("query", "game", "hint"),
    [
        ("Ulm", "dom6", "'EA Ulm', 'MA Ulm' or 'LA Ulm'"),
        ("MA Pangeaa", "dom6", "Did you mean 'MA Pangaea'"),
        ("EA Man", "dom6", "'MA Man' or 'LA Man'"),
        ("Zemaitia", "dom5", "Dominions 6 only"),
        (4, "dom6", "no nation with the id 4"),
        ("", "dom6", "like 'EA Ulm'"),
    ],
)
def test_refusals(query, game, hint):
    with pytest.raises(InputError, match=hint):
        find_nation(query, game)


def test_players_carry_their_tastes_and_are_not_shared():
    find_nation("EA Caelum", "dom6").team = 1
    assert find_nation("EA Caelum", "dom6") == Player(
        "EA Caelum", 24, terrain=("highland",), ideal_cold=2
    )
    assert (era_of(find_nation(127, "dom6")), era_of(Player("Modded", 200))) == ("LA", None)


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_every_nation_is_found_by_its_own_name(game):
    assert [find_nation(player.nation, game) for player in nations(game)] == nations(game)


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_the_table_agrees_with_its_source(game):
    rows = csv.DictReader(shared(f"formats/nations-{game}.csv").read_text("utf-8").splitlines())
    keys = ("id", "era", "name", "epithet", "home_realm", "ideal_cold")
    assert [
        (str(each.id), each.era, each.name, each.epithet, each.realm, str(each.ideal_cold))
        for each in nation_table(game).values()
    ] == [tuple(row[key] for key in keys) for row in rows]


def test_map_names():
    assert [name_problem(name) for name in ("Waterbowl", "my_map2", "x" * 30)] == [None] * 3
    for name in (
        "",
        "2p",
        "a b",
        "../a",
        "é",
        "a\n",
        "x" * 31,
        "big_waterbowl",
        "a_Plane2",
        "COM1",
    ):
        assert name_problem(name), name
