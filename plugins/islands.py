"""A terrain stage: it walks the graph, and changes provinces."""

from pydantic import Field

from mapgen import Options, Plane, Province, Random, Realm, Terrain, World, stage


class IslandOptions(Options):
    kelp: float = Field(0.2, ge=0, le=1)
    """The share of the straits where kelp grows."""


@stage("populate", requires=["terrain"], provides=["islands"])
def islands(world: World, options: IslandOptions, rng: Random) -> World:
    """Flood straits, so that each player or team has an island. Capitals' rings stay dry."""
    plane = world.surface
    capitals = [province for province in plane.provinces if province.start is not None]
    sides = {}
    for capital, player in zip(world.starts, world.players, strict=True):
        if capital in capitals and player.realm != Realm.SEA:
            sides[capital] = capital.start if player.team is None else player.team
    if not sides:
        return world
    # plane.distance measures across the seams, so an island may lie over one.
    home = {p: min(sides, key=lambda c: plane.distance(p, c)) for p in plane.provinces}
    rings = {province for capital in sides for province in (capital, *plane.neighbours(capital))}

    # From the outside in, so that of two facing shores only the remoter one is lost.
    for province in sorted(plane.provinces, key=lambda p: -plane.distance(p, home[p])):
        facing = [other for other in plane.neighbours(province) if other.terrain.is_land]
        foreign = any(sides[home[other]] != sides[home[province]] for other in facing)
        if foreign and province.terrain.is_land:
            if province in rings or province.gate:
                continue
            province.terrain = Terrain.KELP if rng.random() < options.kelp else Terrain.SEA
            # Pinned, so that a later `balance` does not fill the strait in again.
            province.pinned = True
    for throne in [p for p in plane.provinces if p.throne and p.pinned and p.terrain.is_water]:
        move_ashore(plane, throne, rings)
    return world


def move_ashore(plane: Plane, throne: Province, rings: set[Province]) -> None:
    free = [p for p in plane.provinces if p.terrain.is_land and not p.throne and p not in rings]
    if free:
        throne.throne = False
        min(free, key=lambda province: plane.distance(throne, province)).throne = True
