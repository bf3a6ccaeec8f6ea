"""What a report says of incomes, against the written files and against the game's rolls."""

import json

import pytest

import mapgen
from tests.making import BARE, lobby, run
from tests.plain_reader import PlainMap

QUICK = {
    "name": "Paid",
    "seed": 1,
    "theme": BARE,
    "layout": {"chunks": {"pitch": 64}},
    "style": [],
    "export": [{"dominions": {"looks": "summer"}}],
    "validate": [],
}


@pytest.mark.parametrize("game", ["dom5", "dom6"])
@pytest.mark.parametrize("realms", ["land land land land", "land land coast cave sea sea"])
def test_another_reader_finds_the_reports_even_incomes(tmp_path, game, realms):
    mapgen.build(QUICK | {"game": game, "players": lobby(realms)}, out=tmp_path)
    written = PlainMap(tmp_path / "Paid/Paid.map", game)
    report = json.loads((tmp_path / "Paid/report.json").read_text())
    starts = [each["province"] for each in report["capitals"]]
    assert sorted(starts) == written.starts and len(starts) == len(realms.split())
    assert sum(map(written.is_sea, starts)) == realms.count("sea")
    for name, found in (("worth", written.worth()), ("ring_income", written.ring_income())):
        assert max(written.spreads(found)) <= 0.03
        assert [found[each] for each in starts] == pytest.approx(report["fairness"][name], abs=0.01)


@pytest.mark.parametrize(
    ("game", "is_fixed", "source"),
    [("dom6", True, "assumed for Dominions 6"), ("dom5", False, "those of seas are assumed")],
)
def test_terminal_page_and_check_say_what_the_game_rolls(tmp_path, game, is_fixed, source):
    preset = QUICK | {"game": game, "players": 3, "options": {"balance": {"populations": is_fixed}}}
    (tmp_path / "preset.yaml").write_text(json.dumps(preset))
    built = run("build", tmp_path / "preset.yaml", "--out", tmp_path).output
    checked = run("check", tmp_path / "Paid/Paid.map").output
    report = json.loads((tmp_path / "Paid/report.json").read_text())
    rolled = {each["name"]: each["rolled_spread"] for each in report["figures"]}
    assert rolled["ring_resources"] > 0.1 and not report["misses"]
    for text in (built, checked, (tmp_path / "Paid/report.html").read_text("utf-8")):
        said = " ".join(text.split())
        assert source in said and f"ring_resources {rolled['ring_resources']:.0%}" in said
        assert ("rolls resources" if is_fixed else "rolls populations and resources") in said
        assert ("met, but only on average" in said) != is_fixed
