import json

import pytest
from click.testing import CliRunner

from mapgen.cli import main
from tests.dominions.strips import TEXT, write_strips
from tests.importing import theirs


def check(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


def test_a_sound_map_passes_and_unfairness_fails_only_when_strict(tmp_path):
    result = check(write_strips(tmp_path))
    assert result.exit_code == 0
    assert "4 provinces, 3 connections, 2 starts" in result.stdout
    assert "missed: throne is 1 to 2 moves away" in result.stdout
    assert check(tmp_path, "--strict").exit_code == 1


def test_json(tmp_path):
    result = check(write_strips(tmp_path, TEXT + "#neighbour 1 3"), "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (found["provinces"], found["connections"], found["starts"]) == (4, 4, 2)
    assert [(each["code"], each["provinces"]) for each in found["faults"]] == [
        ("link-without-border", [1, 3])
    ]
    assert found["fairness"]["ring"] == [2, 1]


def test_the_game_can_be_given(tmp_path):
    # The throne bit of Dominions 6 is the start bit of Dominions 5.
    result = check(write_strips(tmp_path), "--json", "--game", "dom5")
    assert json.loads(result.stdout)["starts"] == 3


def test_bad_input_exits_with_2(tmp_path):
    for path in (tmp_path, tmp_path / "absent.map", "x" * 5000):
        result = check(path)
        assert (result.exit_code, result.stderr[:7]) == (2, "error: ")


def test_the_page_replaces_only_a_report(tmp_path):
    path, page = write_strips(tmp_path), tmp_path / "page.html"
    assert [check(path, "--report", page).exit_code for _ in range(2)] == [0, 0]
    assert "<svg" in page.read_text("utf-8")
    assert check(path, "--report", path).exit_code == 2
    assert path.read_text("utf-8") == TEXT
    assert check(path, "--report", tmp_path / "absent" / "page.html").exit_code == 2


def test_a_foreign_maps_text_stays_text(tmp_path):
    path = write_strips(tmp_path, TEXT + '#imagefile <b>[red]\x1b[2J.tga\n#landname 1 "<b>"')
    result = check(path, "--report", tmp_path / "page.html")
    assert r"<b>[red]\x1b[2J.tga" in result.stdout
    assert "<b>" not in (tmp_path / "page.html").read_text("utf-8")


def test_fairness_is_not_claimed_where_nothing_was_compared(tmp_path):
    source = theirs.write(tmp_path, theirs.text(theirs.MASKS | {38: 0}, tail=""))
    result = check(source, "--report", tmp_path / "page.html")
    for said in (result.stdout, (tmp_path / "page.html").read_text("utf-8")):
        assert "Fairness is not judged" in said and "limit is met" not in said
    assert (result.exit_code, check(source, "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("line", "codes"), [("3 2", ["scenario"]), ("6 500", ["scenario"]), ("6 3", []), ("0", [])]
)
def test_a_victory_condition_must_be_the_games_and_within_reach(tmp_path, line, codes):
    result = check(write_strips(tmp_path, f"{TEXT}#victorycondition {line}\n"), "--json")
    assert [each["code"] for each in json.loads(result.stdout)["faults"]] == codes
