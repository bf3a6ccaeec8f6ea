"""The fairness of a generated world. Sites are indexes into `world.provinces`."""

from mapgen.fairness.figures import Fairness, Miss, Site, Start, measure
from mapgen.fairness.rules import Rules, Weights
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World


def border_traits(plane: Plane, province: Province) -> list[str]:
    kinds = plane.border_kinds(province)
    fresh_water = ["fresh_water"] * any(kind.has_river for kind in kinds)
    return fresh_water + ["mountains"] * any(kind.has_mountains for kind in kinds)


def site_of(plane: Plane, province: Province, weights: Weights) -> Site:
    terrain = province.terrain
    return Site(
        "land" if terrain.is_land else "sea" if terrain.is_water else "wall",
        weights.of([terrain, province.size, *border_traits(plane, province)]),
        province.throne,
        plane.underground,
    )


def rules_of(world: World) -> Rules | None:
    """The rules that the world's preset gave its `balance` stage, if it has one."""
    for step in world.preset.get("populate", []):
        if "balance" in step:
            options = step["balance"]
            return Rules(**{key: options[key] for key in Rules.model_fields if key in options})
    return None


def measure_world(world: World, weights: Weights | None = None) -> Fairness:
    """The figures for each player, in the order of `world.players`."""
    weights = (weights or (rules_of(world) or Rules()).weights).in_game(world.game)
    index = {province: number for number, province in enumerate(world.provinces)}
    sites = [site_of(plane, each, weights) for plane in world.planes for each in plane.provinces]
    links = [(index[a], index[b]) for a, b in world.gates] + [
        (index[connection.a], index[connection.b])
        for plane in world.planes
        for connection in plane.connections
        if not connection.impassable
    ]
    starts = [
        Start(index[capital], player.team)
        for capital, player in zip(world.starts, world.players, strict=True)
    ]
    return measure(sites, links, starts)


def missed_limits(world: World, fairness: Fairness) -> list[Miss]:
    rules = rules_of(world)
    return fairness.misses(rules.limits, rules.ring) if rules else fairness.misses()
