"""Making a world what the search has made of its graph."""

from collections import Counter

from mapgen.balancing.state import PLAINEST, SearchState
from mapgen.fairness.populations import follow_terrain
from mapgen.fairness.worlds import mean_populations
from mapgen.geography.walking import moves_from
from mapgen.geometry.relaxing import relax
from mapgen.model.kinds import Medium, Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World

_SHORE_ELEVATION = {Medium.LAND: 0.05, Medium.SEA: -0.3, Medium.WALL: 0.0}


def starts_were_searched(world: World) -> bool:
    """No lattice holds the starts in place: a search put them where they are."""
    first = world.surface.provinces[0]
    return world.surface.ground is not None or (first.chunk is not None and first.cell is None)


def write_back(state: SearchState, world: World) -> None:
    is_new, means = not any(c.border for c in world.surface.connections), mean_populations(world)
    _move_capitals(state, world)
    for mesh in dict.fromkeys(state.meshes):
        mesh.apply()
        plane, sites = mesh.plane, state.graph.sites[mesh.first :]
        for each in plane.connections:
            each.kind = state.graph.borders[mesh.first + each.a.id, mesh.first + each.b.id]
        turned = [p for p in plane.provinces if p.terrain.medium is not sites[p.id].medium]
        spare = [province.terrain for province in turned]
        for province in turned:
            _resurface(plane, province, sites[province.id].medium, spare)
    _renumber_gates(state, world)
    for plane in world.planes:
        _move_thrones_out_of_walls(plane)
        if is_new:
            relax(plane)
    follow_terrain(world, means)


def _move_capitals(state: SearchState, world: World) -> None:
    """A capital takes along its terrain, its size and what a plugin gave it.

    Terrain that a sketch asked for stays, unless the nation has a liking of its own.
    """
    provinces = world.provinces
    for old, start in zip(world.starts, state.graph.starts, strict=True):
        if (new := provinces[start.site]) is not old:
            stays = (old.sketched or new.sketched) and not world.players[old.start or 0].terrain
            for trait in (
                "size",
                "name",
                "data",
                "start",
                "throne",
                *([] if stays else ["terrain"]),
            ):
                kept = getattr(old, trait)
                setattr(old, trait, getattr(new, trait))
                setattr(new, trait, kept)


def _resurface(plane: Plane, province: Province, medium: Medium, spare: list[Terrain]) -> None:
    """Give a province of a new medium a terrain that another lost, so that shares hold."""
    around = [other.terrain for other in plane.neighbours(province)]
    if lost := [kind for kind in spare if kind.medium is medium]:
        province.terrain = max(lost, key=around.count)
        spare.remove(province.terrain)
    else:
        present = Counter(p.terrain for p in plane.provinces if p.terrain.medium is medium)
        province.terrain = max(present, key=present.__getitem__, default=PLAINEST[medium])
    province.name, province.elevation = "", _SHORE_ELEVATION[medium]
    if medium is Medium.WALL:
        province.size = Size.NORMAL
    for connection in plane.around(province):
        connection.border = None


def _move_thrones_out_of_walls(plane: Plane) -> None:
    """Move each throne that a wall has buried to the nearest free floor."""
    for buried in [p for p in plane.provinces if p.throne and p.terrain == Terrain.WALL]:
        buried.throne = False
        floors = [p for p in moves_from(plane, [buried]) if p.terrain.is_land and not p.throne]
        for floor in [p for p in floors if p.start is None and p.gate is None][:1]:
            floor.throne = True


def _renumber_gates(state: SearchState, world: World) -> None:
    """A gate that stayed keeps its number."""
    provinces = world.provinces
    stayed = {
        gate: provinces[gate[0]].gate
        for gate in state.graph.gates
        if provinces[gate[0]].gate is not None
        and provinces[gate[0]].gate == provinces[gate[1]].gate
    }
    spare = sorted({p.gate for p in provinces if p.gate is not None} - set(stayed.values()))
    for province in provinces:
        province.gate = None
    for a, b in sorted(state.graph.gates):
        provinces[a].gate = provinces[b].gate = stayed[a, b] if (a, b) in stayed else spare.pop()
