import pytest

import mapgen
from tests.importing import theirs
from tests.making import CHEAP

WESNOTH = "Gg, Gg, Ww\nGg, 1 Kh, Ww\n"


@mapgen.stage("export")
def wesnoth(world, options, rng):
    world.output.write(f"{world.name}.map", WESNOTH)
    return world


@pytest.mark.parametrize("game", ["dom6", "none"])
def test_a_plugin_may_write_another_games_map_file(tmp_path, game):
    changes = {"game": game, "export": ["svg", "wesnoth"], "validate": ["readback", "grid"]}
    mapgen.build(CHEAP | changes | {"options": {}}, plugins=[wesnoth], out=tmp_path)
    assert (tmp_path / "Mine/Mine.map").read_text() == WESNOTH


def test_so_it_may_for_an_imported_map(tmp_path):
    source = theirs.write(tmp_path / "a")
    _, written = theirs.imported(
        source, tmp_path, plugins=[wesnoth], overrides={"export": "wesnoth"}
    )
    assert written.read_text() == WESNOTH


def test_but_not_over_the_one_for_dominions(tmp_path):
    with pytest.raises(mapgen.CheckFailed, match="not a Dominions map"):
        mapgen.build(CHEAP | {"export": ["dominions", "wesnoth"]}, plugins=[wesnoth], out=tmp_path)
