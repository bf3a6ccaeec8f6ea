"""A terrain stage: it walks the graph, measures across the seams, and changes provinces."""

from pydantic import Field

from mapgen import Options, Plane, Province, Random, Realm, Terrain, World, stage


class IslandOptions(Options):
    size: int = Field(13, ge=6, le=200)
    """The most provinces that a player gets; all get fewer where one has no room."""
    kelp: float = Field(0.2, ge=0, le=1)
    """The share of the new shallows where kelp grows."""


@stage("populate", requires=["terrain"], provides=["islands"])
def islands(world: World, options: IslandOptions, rng: Random) -> World:
    """Keep an equal island round each capital, and flood the rest. Allies' islands may join."""
    plane = world.surface
    sides = {
        capital: number if player.team is None else player.team
        for number, (player, capital) in enumerate(zip(world.players, world.starts, strict=True))
        if player.realm != Realm.SEA and capital in plane.provinces
    }
    if not sides:
        return world
    rings = {p: capital for capital in sides for p in (capital, *plane.neighbours(capital))}
    owners = {province: capital for province, capital in rings.items() if province.terrain.is_land}
    for gate in (province for province in plane.provinces if province.gate):
        owners.setdefault(gate, min(sides, key=lambda capital: plane.distance(gate, capital)))
    grow(plane, owners, sides, options.size)

    for province in plane.provinces:
        if province.terrain.is_land and province not in owners:
            shallows = Terrain.KELP if rng.random() < options.kelp else Terrain.SEA
            offshore = owners.keys().isdisjoint(plane.neighbours(province))
            province.terrain = Terrain.DEEP_SEA if offshore else shallows
            free = [p for p in owners if not p.throne and p not in rings]
            if province.throne and free:
                province.throne = False
                min(free, key=lambda shore: plane.distance(province, shore)).throne = True
    # Pinned, so that a later `balance` neither fills a strait nor flips a link across one.
    for connection in plane.connections:
        if connection.a.terrain.is_water and connection.b.terrain.is_water:
            connection.pinned = connection.a.pinned = connection.b.pinned = True
    return world


def grow(
    plane: Plane, owners: dict[Province, Province], sides: dict[Province, int], size: int
) -> None:
    """Give the smallest island its nearest free land, until it is large enough or hemmed in."""
    lands = {capital: [p for p in owners if owners[p] is capital] for capital in sides}
    while True:
        capital = min(lands, key=lambda each: len(lands[each]))
        shore = [
            province
            for held in lands[capital]
            for province in plane.neighbours(held)
            if province.terrain.is_land and province not in owners
            if all(
                sides[owners.get(p, capital)] == sides[capital] for p in plane.neighbours(province)
            )
        ]
        if not shore or len(lands[capital]) >= size:
            return
        nearest = min(shore, key=lambda province: plane.distance(capital, province))
        owners[nearest] = capital
        lands[capital].append(nearest)
