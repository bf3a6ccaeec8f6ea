"""The fairness of a built world. Sites are indexes into `world.provinces`."""

from mapgen.fairness.graph import MoveGraph, Site, Start, link
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.yields import Yields
from mapgen.model.imported.plane import imported_planes
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World


def border_traits(plane: Plane, province: Province) -> list[str]:
    has = {
        "fresh_water": plane.has_fresh_water(province),
        "mountains": plane.has_mountains(province),
    }
    return [trait for trait, present in has.items() if present]


def site_of(plane: Plane, province: Province) -> Site:
    traits = (province.terrain, province.size, *border_traits(plane, province))
    traits += tuple(plane.further_traits(province))
    medium, is_throne = province.terrain.medium, bool(province.throne)
    return Site(medium, traits, is_throne, plane.underground, province.population)


def move_graph(world: World, with_starts: bool = True) -> MoveGraph:
    site = {province: number for number, province in enumerate(world.provinces)}
    borders = {
        link(site[each.a], site[each.b]): each.kind
        for plane in world.planes
        for each in plane.links
    }
    as_read = [plane.as_read for plane in imported_planes(world)]
    seated = zip(world.starts, world.players, strict=True) if with_starts else ()
    starts = [
        Start(
            site[capital],
            player.team,
            sails=player.realm == Realm.ISLAND,
            observer=any(player.nation_id in each.observers for each in as_read),
        )
        for capital, player in seated
    ]
    return MoveGraph(
        _sites(world),
        borders,
        [link(site[a], site[b]) for a, b in world.gates]
        + [ends for each in as_read for ends in each.further_gates],
        starts,
        order=[site[province] for plane in world.planes for province in plane.in_number_order()],
    )


def _sites(world: World) -> list[Site]:
    return [site_of(plane, province) for plane in world.planes for province in plane.provinces]


def mean_populations(world: World) -> list[float]:
    """For each province, the mean population of its terrain, size and borders."""
    yields = Yields(world.rules, world.game)
    return [yields.people(site.traits) for site in _sites(world)]


def measure_world(world: World) -> Fairness:
    """The figures for each player, in the order of `world.players`, by the world's own rules."""
    return Fairness(move_graph(world), world.rules, world.game, world.figures)
