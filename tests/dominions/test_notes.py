"""`check` tells design from damage."""

import pytest

from mapgen import check
from tests.making import run
from tests.shared_files import shared

HEAD = "#dom2title Map\n#imagefile Map.tga\n#mapsize 256 256\n#domversion 450\n"
ROAD = "".join(f"#terrain {n} 0\n#neighbour {n} {n + 1}\n" for n in (1, 2, 3)) + "#terrain 4 0\n"


def checked(tmp_path, added):
    (tmp_path / "Map.map").write_text(HEAD + ROAD + added)
    result = check(tmp_path / "Map.map")
    result.codes = [fault.code for fault in result.faults if fault.code != "image-missing"]
    return result


@pytest.mark.parametrize(
    ("added", "note"),
    [
        ("#terrain 5 4\n#terrain 6 0\n#neighbour 4 5\n#neighbour 5 6", "province 6: an island"),
        ("#terrain 5 0\n#specstart 499 5", "province 5: an observer's start"),
        ("#terrain 5 512", "province 5: scenery"),
        ("#terrain 5 0\n#nostart 5", "province 5: scenery"),
        ("#setland 2\n#poptype 4000", "line 13: #poptype has 4000, where the manuals allow 25"),
        ("#setland 2\n#population 90000", "#population has 90000"),
        ("#scale_cold 5 9", "#scale_cold has 9"),
        ("neighbour 1 4", "line 12: 'neighbour' lacks its #"),
    ],
)
def test_what_may_be_meant_is_a_note(tmp_path, added, note):
    result = checked(tmp_path, added)
    assert result.codes == []
    assert any(note in each for each in result.notes)


@pytest.mark.parametrize(
    "added",
    [
        "#terrain 5 0",
        "#terrain 5 4\n#terrain 6 0\n#terrain 7 0\n#neighbour 5 6\n#neighbour 6 7\n#start 6",
    ],
)
def test_forgotten_land_and_a_stranded_start_are_still_faults(tmp_path, added):
    assert checked(tmp_path, added).codes == ["unreachable-land"]


def test_a_sealed_start_of_a_player_is_still_a_fault(tmp_path):
    assert checked(tmp_path, "#terrain 5 0\n#specstart 7 5").codes == [
        "unreachable-land",
        "bad-start",
    ]


def test_real_commands_and_prose_give_no_note(tmp_path):
    added = '#scale_chaos 5 -2\n#description "A map for\nstart 2 players"\nwritten 2 years ago'
    assert checked(tmp_path, added).notes == checked(tmp_path, "").notes


def test_a_river_with_a_bridge_is_open_and_one_move_is_singular(tmp_path):
    starts = "#start 1\n#start 4\n#terrain 2 16777216\n#terrain 3 16777216\n"
    assert checked(tmp_path, starts + "#neighbourspec 1 2 2").fairness["shut_reach"] == [0, 2]
    result = checked(tmp_path, starts + "#neighbourspec 1 2 18")
    assert result.fairness["shut_reach"] == [2, 2]
    assert result.misses == ["throne is 1 move away; it should be equal, and at least 2"]


def test_many_faults_of_one_kind_are_folded_after_the_rare_one(tmp_path):
    result = checked(tmp_path, "#start\n" * 9)
    printed = run("check", tmp_path / "Map.map").stdout
    assert printed.index("image-missing: ") < printed.index("syntax, 9 times: such as")
    assert printed.count("#start needs") == 1
    assert result.to_html().count("#start needs") == 9


@pytest.mark.parametrize("name", ["island", "backdrop", "scales"])
def test_maps_that_are_as_their_authors_meant(name):
    result = check(shared(f"cases/maps/{name}"))
    assert result.faults == []
    assert not any("known command" in note for note in result.notes)
