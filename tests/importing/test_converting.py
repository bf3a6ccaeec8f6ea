"""From one game to the other. The values are those of the games' manuals."""

import pytest

import mapgen
from tests.importing import theirs
from tests.importing.theirs import changed_lines, codes, file_of, imported, lines_of, text
from tests.making import run
from tests.shared_files import shared

IN_DOM6 = theirs.HEAD.replace("450", "600")


def test_to_dominions_6_and_back(tmp_path):
    tail = (
        theirs.TAIL + "#scenario\n#allowedplayer 36\n#god 36 244\n#owner 2\n"
    )  # 36 is EA Atlantis
    content = text(tail=tail).replace("Theirs.tga", "art.png")
    source = theirs.write(tmp_path / "a", content, picture="art.png")
    world, written = imported(source, tmp_path, overrides={"game": "dom6", "convert": "keep"})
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
    assert "#scenario" in world.warnings[0] and "#commander 1256" in world.warnings[1]
    back = ["--set", "game=dom5", "--set", "convert=keep", "--out", tmp_path / "b"]
    assert run("export", written.parent, *back).exit_code == 0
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
    world, written = imported(source, tmp_path, overrides={"game": "dom5", "convert": "keep"})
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


def test_a_conversion_that_loses_or_doubts_anything_waits_for_the_users_word(tmp_path):
    tail = theirs.TAIL + '#victorycondition 2 50\n#setland 4\n#feature "Avalon"\n#unrest 5\n'
    source = theirs.write(tmp_path / "a", text(tail=tail))
    refused = run("import", source, "--set", "game=dom6", "--out", tmp_path / "b")
    assert refused.exit_code == 2 and not (tmp_path / "b").exists()
    named = ["#victorycondition 2 50", '#feature "Avalon"', "#commander 1256", '#units 6 "Militia"']
    assert all(f"'{line}'" in refused.stderr for line in named)
    kept, dropped = (
        set(lines_of(imported(source, tmp_path / word, overrides={"game": 6, "convert": word})[1]))
        for word in ("keep", "drop")
    )
    assert {f"-- {named[0]}", *named[1:], "#land 21"} < kept
    assert {*(f"-- {line}" for line in named), "#unrest 5", "#setland 21"} < dropped


def test_a_cave_plane_and_its_player_are_not_dropped_unasked(tmp_path):
    head = IN_DOM6.replace("Two lines", "For 3 players")
    tail = "#start 10\n#start 38\n#specstart 15 60\n"
    plains = dict.fromkeys(theirs.MASKS, 0)
    source = theirs.write(tmp_path / "a", text(plains, head=head, tail=tail))
    (source.parent / "Theirs_plane2.map").write_text(text(plains, head="#nodeepcaves\n", tail=""))
    with pytest.raises(mapgen.InputError, match=r"(?s)Theirs_plane2\.map.*start of EA Agartha"):
        imported(source, tmp_path, overrides={"game": "dom5"})
    _, written = imported(source, tmp_path, overrides={"game": "dom5", "convert": "drop"})
    assert file_of(written).description.startswith("For 2 players")


def test_a_nation_that_is_lost_takes_its_defence_and_the_list_of_nations_along(tmp_path):
    tail = "#allowedplayer 34\n#allowedplayer 13\n#setland 3\n#defence 9\n#owner 34\n"
    tail += "#setland 4\n#owner 13\n#defence 8\n"
    content = text(dict.fromkeys(theirs.MASKS, 0), head=IN_DOM6, tail=tail)
    source = theirs.write(tmp_path / "a", content)
    file = file_of(imported(source, tmp_path, overrides={"game": "dom5", "convert": "keep"})[1])
    assert (file.allowed_nations, file.commands) == ([], {4: ["#owner 7", "#defence 8"]})


def test_a_map_without_its_picture_is_not_installed(tmp_path):
    source = theirs.write(tmp_path / "a", picture=None)
    refused = run("import", source, "--out", tmp_path / "b", "--install", tmp_path / "maps")
    assert refused.exit_code == 2 and "without Theirs.tga" in refused.stderr
    assert not (tmp_path / "maps").exists()


def test_a_map_with_nothing_to_lose_is_converted_unasked(tmp_path):
    source = theirs.write(tmp_path / "a", text(tail="#specstart 7 10\n#setland 3\n#lab\n"))
    world, written = imported(source, tmp_path, overrides={"game": "dom6"})
    assert not world.warnings and file_of(written).nation_starts == {13: 10}


def test_a_map_of_dominions_4_is_installed_only_once_converted(tmp_path):
    source = theirs.write(tmp_path / "a", text(head=theirs.HEAD.replace("450", "350"), tail=""))
    install = ["import", source, "--out", tmp_path / "b", "--install", tmp_path / "maps"]
    for arguments in (install, [*install[:4], "--workshop"]):
        refused = run(*arguments)
        assert refused.exit_code == 2 and "--set game=dom5" in refused.stderr
    assert not (tmp_path / "maps").exists()
    assert run(*install, "--set", "game=dom5").exit_code == 0
    assert mapgen.check(tmp_path / "maps/Theirs").game == "dom5"
