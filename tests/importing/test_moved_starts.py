"""What becomes of an author's lines when starts are moved or replaced, or the map is renamed."""

import pytest

import mapgen
from mapgen.editing.applying import apply_edit
from mapgen.editing.edits import MoveStart
from mapgen.editing.refusals import Refusal
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.running.jobs import write_world
from mapgen.pipeline.running.runner import Runner
from tests.importing import theirs
from tests.importing.theirs import file_of, imported, lines_of, text

GODS = """\
#god 7 244
#mag_fire 4
#scale_cold 7 1
#god 6 270
#computerplayer 6 3
#setland 44
#owner 6
#defence 20
#unrest 5
"""
PEOPLE = "".join(
    f"#setland {number}\n#population {40000 if number in (10, 38) else 8000}\n"
    for number in theirs.MASKS
)
TWO = {"players": 2, "seed": 1}


def source_with(tmp_path, tail, head=theirs.HEAD):
    diagonals = [(n, n + 9) for n in range(1, 40) if n % 8]
    content = text(links=theirs.LINKS + diagonals, head=head, tail=theirs.TAIL + tail)
    return theirs.write(tmp_path / "a", content)


def moved(source, to, player=0):
    world = mapgen.import_map(source, overrides={"export": "dominions"}, write=False)
    return apply_edit(world, MoveStart(province=to - 1, player=player))


def exported(world, out):
    plan = plan_export(world, [], [], "the map")
    return write_world(plan.world, plan, Runner(), out).folder / "Theirs.map"


def test_the_lines_of_absent_nations_become_comments(tmp_path):
    lobby = {"players": ["EA Ulm", "EA Caelum"]}  # Ulm is 7
    world, written = imported(source_with(tmp_path, GODS), tmp_path, lobby=lobby, seed=1)
    lines = set(lines_of(written))
    assert {"#god 7 244", "#mag_fire 4", "#scale_cold 7 1", "#unrest 5"} < lines
    assert {"-- #god 6 270", "-- #computerplayer 6 3", "-- #owner 6", "-- #defence 20"} < lines
    assert any("'#god 6 270'" in change for change in world.origin.changes)
    _, written = imported(source_with(tmp_path, GODS), tmp_path / "b", **TWO)
    assert {"-- #god 7 244", "-- #mag_fire 4", "-- #scale_cold 7 1"} < set(lines_of(written))


def test_new_capitals_get_the_games_population_and_former_ones_the_usual(tmp_path):
    _, written = imported(source_with(tmp_path, PEOPLE), tmp_path, **TWO)
    file = file_of(written)
    assert set(file.population) == set(theirs.MASKS) - set(file.starts)
    assert set(file.population.values()) == {8000} and {10, 38} - set(file.starts)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "Player count: 9, Throne count: 9, Province count: 48, Provinces per player: 5",
            "Player count: 2, Throne count: 2, Province count: 48, Provinces per player: 24",
        ),
        ("A three-player map, 12 thrones, 300 years", "A 2-player map, 2 thrones, 300 years"),
        ("For 4 to 6 players. 1 throne per player", "For 2 players. 1 throne per player"),
        (
            "Players: 6. Provinces: 48. Throne sites: 6. Create a disciple game.",
            "Players: 2. Provinces: 48. Throne sites: 2.",
        ),
    ],
)
def test_the_description_gives_the_new_counts(tmp_path, old, new):
    source = source_with(tmp_path, "", theirs.HEAD.replace("Two lines", old))
    world, written = imported(source, tmp_path, **TWO)
    assert "in the description" in world.origin.changes[-1]
    assert file_of(written).description == f"{new},\n\nand -- a dash."


def test_a_victory_that_fewer_thrones_cannot_give_is_left_to_the_host(tmp_path):
    source = source_with(tmp_path, "#victorycondition 6 7\n")
    more = "".join(f"#terrain {number} {theirs.THRONE}\n" for number in (1, 3, 5))
    source.write_bytes(source.read_bytes() + more.encode())
    _, written = imported(source, tmp_path, **TWO)
    assert "-- #victorycondition 6 7" in lines_of(written)


@pytest.mark.parametrize("name", ["Ours", "Our land"])
def test_a_renamed_map_gets_its_new_title(tmp_path, name):
    _, written = imported(source_with(tmp_path, ""), tmp_path, overrides={"name": name})
    assert file_of(written).title == name


@pytest.mark.parametrize("version", ["450", "350"])
def test_every_nation_pinned_to_a_capital_follows_it(tmp_path, version):
    head = theirs.HEAD.replace("450", version)
    source = source_with(tmp_path, "#specstart 49 10\n#specstart 84 10\n" + GODS + PEOPLE, head)
    edited = moved(source, to=11)
    written = exported(edited.world, tmp_path)
    file = file_of(written)
    assert file.nation_starts == {7: 11, 49: 11, 84: 11, 6: 38}
    assert (file.population[10], file.population[11]) == (8000, 40000)
    assert set(GODS.splitlines()) < set(lines_of(written))


def test_two_capitals_change_places(tmp_path):
    world = moved(source_with(tmp_path, "#specstart 49 10\n"), to=38).world
    assert file_of(exported(world, tmp_path)).nation_starts == {7: 38, 49: 38, 6: 10}


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        ("#land 11\n", "kill the nation's army"),
        ("#setland 11\n#owner 6\n", "#owner of its own"),
        ("#setland 10\n#commander 5\n", "gave the present capital #commander"),
    ],
)
def test_a_move_that_the_authors_lines_cannot_follow_is_refused(tmp_path, tail, words):
    with pytest.raises(Refusal, match=words):
        moved(source_with(tmp_path, tail), to=11)


@pytest.mark.parametrize("line", ["#specstart 49 10", "#victorycondition 6 3", "#god 6 270"])
def test_readback_notices_a_lost_line_of_the_authors(tmp_path, line):
    @mapgen.stage("export")
    def lose(world, options, rng):
        path = world.output.path("Theirs.map")
        path.write_bytes(path.read_bytes().replace(line.encode(), b""))
        return world

    source = source_with(tmp_path, "#specstart 49 10\n#victorycondition 6 3\n" + GODS)
    with pytest.raises(mapgen.CheckFailed, match=f"{line.split()[0]}.* is missing"):
        imported(source, tmp_path, plugins=[lose], overrides={"export": ["dominions", "lose"]})
