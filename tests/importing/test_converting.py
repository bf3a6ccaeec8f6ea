"""From one game to the other. The values are those of the games' manuals."""

import pytest

import mapgen
from tests.importing import theirs
from tests.importing.theirs import changed_lines, codes, file_of, imported, lines_of, text
from tests.making import run
from tests.shared_files import shared

IN_DOM6 = theirs.HEAD.replace("450", "600")


def test_to_dominions_6_and_back(tmp_path):
    tail = theirs.TAIL + "#scenario\n#god 36 244\n#owner 2\n"  # 36 is EA Atlantis
    content = text(tail=tail).replace("Theirs.tga", "art.png")
    source = theirs.write(tmp_path / "a", content, picture="art.png")
    world, written = imported(source, tmp_path, overrides={"game": "dom6"})
    file = file_of(written)
    assert mapgen.check(written).game == "dom6" and not codes(written)
    assert [file.terrain[n] for n in (2, 10, 12, 19)] == [
        144 + 8388608,
        67108864,
        256 + 33554432,
        2097152,
    ]
    assert [file.links[ends] for ends in ((3, 4), (11, 19), (15, 16))] == [2, 33, 4]
    assert {"#god 43 244", "#owner 2", "-- #scenario", "#imagefile Theirs.tga"} <= {
        *lines_of(written)
    }
    assert "#scenario" in world.warnings[1] and "unit and site numbers" in world.warnings[0]
    assert (
        run("export", written.parent, "--set", "game=dom5", "--out", tmp_path / "b").exit_code == 0
    )
    went, _ = changed_lines(source, tmp_path / "b/Theirs/Theirs.map")
    assert went == {"#scenario", "#imagefile art.png"}


def test_what_dominions_5_lacks_is_named(tmp_path):
    masks = dict.fromkeys(theirs.MASKS, 0) | {1: 1 << 20, 2: 1 << 31, 48: 1 << 36}
    tail = "#neighbourspec 3 4 18\n#neighbourspec 4 5 36\n#gate 5 1\n#start 10\n#specstart 15 60\n"
    tail += "#god 34 244\n#mag_fire 2\n#setland 3\n#commander 5\n#mag_fire 3\n"  # 34 is Muspelheim
    source = theirs.write(tmp_path / "a", text(masks, head=IN_DOM6, tail=tail))
    (source.parent / "Theirs_plane2.map").write_text(
        text(masks, head="#nodeepcaves\n", tail="#gate 1 1\n")
    )
    world, written = imported(source, tmp_path, overrides={"game": "dom5"})
    file, told = file_of(written), " ".join(world.warnings)
    assert mapgen.check(written).game == "dom5" and len(world.planes) == len(world.players) == 1
    assert [file.terrain[n] for n in (1, 2, 48)] == [0, 1073741824, 4096 + 512]
    assert [file.links[ends] for ends in ((3, 4), (4, 5), (47, 48))] == [0, 4, 4]
    assert not file.gates and not file.nation_starts
    assert {"-- #god 34 244", "-- #mag_fire 2", "#mag_fire 3"} <= set(lines_of(written))
    for lost in ("Theirs_plane2.map", "glamour", "bridges 3-4", "Muspelheim", "walls 48"):
        assert lost in told


def test_a_map_of_dominions_4_gets_its_size_and_a_tga(tmp_path):
    _, written = imported(shared("maps/GiantFight"), tmp_path, overrides={"game": "dom6"})
    result = mapgen.check(written)
    assert (result.game, result.starts, result.faults) == ("dom6", 12, [])
    assert (file_of(written).size, file_of(written).image) == ((640, 640), "GiantFight.tga")


def test_an_imported_map_stays_one_for_a_game(tmp_path):
    with pytest.raises(mapgen.InputError, match="stays one for Dominions"):
        mapgen.import_map(theirs.write(tmp_path), overrides={"game": "none"}, write=False)
