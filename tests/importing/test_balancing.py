"""Evening out the economy by sizes and populations."""

import re

import pytest

import mapgen
from mapgen.balancing.seating_costs import WIDEST_SPREAD
from mapgen.fairness.figures import ECONOMY
from mapgen.fairness.worlds import mean_populations, measure_world
from mapgen.importing.lobby import rebalanced
from tests.importing import theirs
from tests.importing.theirs import file_of, imported
from tests.making import CHEAP
from tests.shared_files import shared

FRESH_WATER, WASTE, FARM = 8, 64, 256
RINGS = ((2, 9, 11, 18), (30, 37, 39, 46))  # of the map's own starts


def economy_misses(world):
    fairness = measure_world(world)
    return {m.figure for m in fairness.misses() if fairness.figures[m.figure].group == ECONOMY}


def with_rings_of(folder, *terrains):
    masks = {n: terrain for ring, terrain in zip(RINGS, terrains, strict=True) for n in ring}
    return mapgen.import_map(theirs.write(folder, theirs.text(theirs.MASKS | masks)), write=False)


def test_balancing_changes_populations_and_sizes_alone(tmp_path):
    fixed = "".join(
        f"#setland {n}\n#population {40000 if n == 10 else 8000}\n" for n in theirs.MASKS
    )
    source = theirs.write(tmp_path / "a", theirs.text(tail=theirs.TAIL + fixed))
    seated, _ = imported(source, tmp_path, players=3, seed=1)
    assert all(capital.population is None for capital in seated.starts)
    _, written = imported(source, tmp_path, players=3, seed=1, balance=True)
    check, file = mapgen.check(written), file_of(written)
    assert not [miss for miss in check.misses if re.match("worth|ring_|resources", miss)]
    others = ~(theirs.START | theirs.THRONE | 3)  # the lowest two bits are the sizes
    assert all((mask ^ theirs.MASKS[n]) & others == 0 for n, mask in file.terrain.items())
    assert set(file.population) == set(theirs.MASKS) - set(file.starts)


def test_populations_even_out_incomes_without_resizing_and_an_authors_own_stays(tmp_path):
    masks = theirs.MASKS | dict.fromkeys(RINGS[0], FRESH_WATER) | dict.fromkeys(RINGS[1], 0)
    text = theirs.text(masks, tail=theirs.TAIL + "#setland 2\n#population 9120\n")
    world = mapgen.import_map(theirs.write(tmp_path, text), write=False)
    even = rebalanced(world)
    assert "ring_income" in economy_misses(world) and not economy_misses(even)
    assert all(even.provinces[n - 1].size == "normal" for ring in RINGS for n in ring)
    assert even.provinces[1].population == 9120


def test_a_population_typed_into_a_map_of_mapgens_stays(tmp_path):
    mapgen.build(CHEAP | {"populate": ["terrain", "balance"]}, out=tmp_path)
    file = tmp_path / "Mine/Mine.map"
    file.write_text(re.sub(r"#population \d+", "#population 50000", file.read_text(), count=1))
    world = mapgen.import_map(file, balance=True, write=False)
    assert [each.population for each in world.provinces if each.has_typed_population] == [50000]


def test_pinned_provinces_keep_their_size(tmp_path):
    world = with_rings_of(tmp_path, 0, 2)  # plains, and large plains
    for number in RINGS[1]:
        world.provinces[number - 1].pinned = True
    even = rebalanced(world)
    assert economy_misses(world) and not economy_misses(even) and not even.warnings
    assert {even.provinces[number - 1].size for number in RINGS[1]} == {"large"}


def test_a_limit_that_cannot_be_met_leaves_populations_near_their_terrains(tmp_path):
    """A waste has a sixth of a farm's people, and twice its resources."""
    world = rebalanced(with_rings_of(tmp_path, WASTE, FARM))
    assert economy_misses(world)
    for province, mean in zip(world.provinces, mean_populations(world), strict=True):
        if province.population and not province.has_typed_population:
            assert 0.69 <= province.population / mean <= 1.31


@pytest.mark.parametrize(("name", "players"), [("da5_s1", 4), ("MiddleEarth", 6)])
def test_real_maps_meet_the_limits_and_keep_their_territories_even(name, players):
    source = shared(f"maps/{name}")
    world = mapgen.import_map(source, players=players, seed=1, balance=True, write=False)
    assert not economy_misses(world)
    assert measure_world(world).spread("territory") <= WIDEST_SPREAD
