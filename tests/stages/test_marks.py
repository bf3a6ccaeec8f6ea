import pytest

import mapgen
from mapgen.fairness.worlds import measure_world
from tests.making import CHEAP, map_lines, populated

UNBALANCED = ["terrain", "features"]


@pytest.mark.parametrize(
    ("game", "blood", "holy", "colder"),
    [("dom5", 1 << 20, 1 << 21, 1 << 30), ("dom6", 1 << 21, 1 << 22, 1 << 31)],
)
def test_a_plugins_marks_are_saved_and_written_in_each_games_bits(
    tmp_path, game, blood, holy, colder
):
    @mapgen.stage("populate")
    def mark(world, options, rng):
        province = next(each for each in world.provinces if each.start is None and not each.throne)
        province.many_sites, province.no_start, province.climate = True, True, "colder"
        province.site_paths = ["fire", "blood", mapgen.MagicPath.HOLY]
        return world

    preset = CHEAP | {"game": game, "populate": ["terrain", "mark"]}
    mapgen.build(preset, plugins=[mark], out=tmp_path)
    world = mapgen.load(tmp_path / "Mine")
    (province,) = (each for each in world.provinces if each.many_sites)
    assert (province.site_paths, province.no_start) == (("fire", "blood", "holy"), True)
    lead = f"#terrain {mapgen.province_numbers(world)[province]} "
    (mask,) = (int(line.split()[2]) for line in map_lines(tmp_path) if line.startswith(lead))
    wanted = 512 | 1024 | 8192 | blood | holy | colder
    assert mask & wanted == wanted


@pytest.mark.parametrize(("wrap", "seed"), [("both", 1), ("none", 2)])
def test_nations_start_in_their_climate_and_the_zones_keep_apart(wrap, seed):
    players = "EA Abysia, Niefelheim, Caelum, C'tis, Ermor, Marverni, Arcoscephale, Sauromatia"
    options = {"climate": {"colder": "25%"}}
    world = populated(players=players, wrap=wrap, seed=seed, populate=UNBALANCED, options=options)
    plane = world.surface
    liked = ["warmer", "colder", "colder", "warmer", *["normal"] * 4]
    for capital, climate in zip(world.starts, liked, strict=True):
        assert {each.climate for each in (capital, *plane.neighbours(capital))} == {climate}
    colder = sum(each.climate == "colder" for each in plane.provinces)
    assert colder == len(plane.provinces) // 4
    assert not any({c.a.climate, c.b.climate} == {"colder", "warmer"} for c in plane.connections)


@pytest.mark.parametrize("players", [4, "EA Ulm, Agartha, Pelagia, Berytos"])
def test_each_start_gets_as_many_sites_as_far_away(players):
    world = populated(players=players, populate=UNBALANCED, options={"sites": {"each": 3}})
    distances = measure_world(world).tables.open
    rich = [site for site, province in enumerate(world.provinces) if province.many_sites]
    own = [
        sorted(moves[site] for site in rich if shares[site] == 1)
        for moves, shares in zip(distances.moves, distances.shares, strict=True)
    ]
    assert len(rich) == 12
    assert own == [own[0]] * 4


def test_more_sites_than_all_can_have_are_refused():
    with pytest.raises(mapgen.InputError, match=r"sites\.each: this map has only \d+ .* not 20"):
        populated(players=2, populate=UNBALANCED, options={"sites": {"each": 20}})


def test_a_plugin_cannot_take_the_name_of_an_optional_stage():
    @mapgen.stage("populate")
    def climate(world, options, rng):
        return world

    preset = CHEAP | {"populate": ["terrain", "climate"]}
    with pytest.raises(mapgen.InputError, match="two stages are named 'climate'"):
        mapgen.build(preset, plugins=[climate], write=False)
