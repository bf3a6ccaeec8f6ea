"""Evening out the economy by sizes and populations."""

import re

import pytest

import mapgen
from mapgen.fairness.figures import ECONOMY
from mapgen.fairness.worlds import measure_world
from mapgen.importing.lobby import rebalanced, reseated
from mapgen.importing.request import Request
from mapgen.importing.seating.aims import WIDEST_SPREAD
from tests.importing import theirs
from tests.importing.theirs import file_of, imported
from tests.shared_files import shared

WASTE, FARM = 64, 256
RINGS = ((2, 9, 11, 18), (30, 37, 39, 46))  # of the map's own starts


def economy_misses(world):
    fairness = measure_world(world)
    return {m.figure for m in fairness.misses() if fairness.figures[m.figure].group == ECONOMY}


def with_rings_of(folder, *terrains):
    masks = {n: terrain for ring, terrain in zip(RINGS, terrains, strict=True) for n in ring}
    return mapgen.import_map(theirs.write(folder, theirs.text(theirs.MASKS | masks)), write=False)


def test_balancing_changes_sizes_and_fixed_populations_alone(tmp_path):
    fixed = "".join(
        f"#setland {n}\n#population {40000 if n == 10 else 8000}\n" for n in theirs.MASKS
    )
    source = theirs.write(tmp_path / "a", theirs.text(tail=theirs.TAIL + fixed))
    seated, _ = imported(source, tmp_path, players=3, seed=1)
    assert all(capital.population is None for capital in seated.starts)
    world, written = imported(source, tmp_path, players=3, seed=1, balance=True)
    check, file = mapgen.check(written), file_of(written)
    assert not [miss for miss in check.misses if re.match("worth|ring_|resources", miss)]
    others = ~(theirs.START | theirs.THRONE | 3)  # the lowest two bits are the sizes
    assert all((mask ^ theirs.MASKS[n]) & others == 0 for n, mask in file.terrain.items())
    weights = measure_world(world).tables.yields("population")
    assert file.population == {
        n: round(8000 * weights[n - 1], -1) for n in theirs.MASKS if n not in file.starts
    }


def test_pinned_provinces_keep_their_size(tmp_path):
    world = with_rings_of(tmp_path, 0, 2)  # plains, and large plains
    for number in RINGS[1]:
        world.provinces[number - 1].pinned = True
    even = rebalanced(world)
    assert economy_misses(world) and not economy_misses(even) and not even.warnings
    assert {even.provinces[number - 1].size for number in RINGS[1]} == {"large"}


def test_a_limit_that_no_sizes_can_meet_is_named_until_the_starts_change(tmp_path):
    """Four large wastes have a population of 1.5, and four small farms one of 3.2."""
    world = rebalanced(with_rings_of(tmp_path, WASTE, FARM))
    assert "ring_income" in economy_misses(world)
    assert world.warnings[0] == "with these starts, no sizes can even out ring_income"
    assert not reseated(world, Request(players=2, balance=True)).warnings


def test_limits_that_exclude_each_other_are_named(tmp_path):
    """Sizes can match a farm's people to a plain's, but that leaves it a third of the resources."""
    (warning,) = rebalanced(with_rings_of(tmp_path, 0, FARM)).warnings
    assert re.search("no sizes can even out .*ring_.* along with the other figures", warning)


@pytest.mark.parametrize(("name", "players"), [("da5_s1", 4), ("MiddleEarth", 6)])
def test_real_maps_meet_the_limits_and_keep_their_territories_even(name, players):
    source = shared(f"maps/{name}")
    world = mapgen.import_map(source, players=players, seed=1, balance=True, write=False)
    assert not economy_misses(world)
    assert measure_world(world).spread("territory") <= WIDEST_SPREAD
