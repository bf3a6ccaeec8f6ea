"""Our games in the real TripleA."""

import shutil

import pytest

from tests.plugins.triplea.engine import MISSING, Engine, is_installed

pytestmark = pytest.mark.skipif(not is_installed(), reason=MISSING)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with Engine(tmp_path_factory.mktemp("home")) as running:
        yield running


def installed(engine, world, folder):
    target = engine.maps / world.name
    shutil.copytree(folder.parent, target)
    return target / "map" / "games" / f"{world.name}.xml"


def test_the_presets_game_is_listed_and_its_ai_plays_it(engine, cli, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(engine.maps.parents[1]))
    settings = ("--set", "name=Café War", "--set", "theme=flat")
    cli("build", "triplea", "--players", 2, "--seed", 1, *settings, "--install")
    xml = engine.maps / "Cafe_War/map/games/Cafe_War.xml"
    loaded = engine.load(xml)
    assert loaded["faults"] == []
    assert "Cafe War" in loaded["listed"]
    for ai in ("Easy", "Fast"):
        first, *_, last = engine.play(xml, ai, 4)["incomes"]
        assert sum(last.values()) > sum(first.values()), "nobody took neutral land"


def test_holding_the_victory_cities_wins(engine, build):
    world, folder = build(name="Won")
    xml = installed(engine, world, folder)
    assert engine.play(xml, "Easy", 1)["winners"] == []
    cities = [each.name for each in world.provinces if each.throne or each.start == 1]
    given = "".join(f'<territoryOwner territory="{name}" owner="Crimson"/>' for name in cities)
    text = xml.read_text(encoding="utf-8").replace(
        "</ownerInitialize>", f"{given}</ownerInitialize>"
    )
    kept = [line for line in text.splitlines() if not ("unitPlacement" in line and "Azure" in line)]
    xml.write_text("\n".join(kept), encoding="utf-8")
    assert engine.play(xml, "Does Nothing", 1)["winners"] == ["Crimson"]


def test_awkward_names_seams_an_island_and_twelve_players_in_teams(engine, build):
    nations = ["Neutral", "R'lyeh <i>", "r'lyeh <i>", "1066", "PUs", "infantry", "Ärger", "Germans"]
    players = [{"nation": name} for name in nations] + [{}, {}, {}, {"realm": "island"}]
    players = [player | {"team": index % 3 + 1} for index, player in enumerate(players)]
    world, folder = build(awkward=True, name="<Odd> & Ends", players=players, wrap="both")
    xml = installed(engine, world, folder)
    loaded = engine.load(xml)
    assert loaded["faults"] == []
    assert loaded["territories"] == len(world.provinces)
    assert loaded["links"] == sum(not each.impassable for each in world.surface.connections)
    assert loaded["alliances"] == ["Team_1", "Team_2", "Team_3"]
    assert len(engine.play(xml, "Easy", 1)["incomes"][0]) == 12
