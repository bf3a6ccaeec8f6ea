"""How well the maps agree with their land.

Run `python -m tests.benchmarks.land [--seeds N] [PRESET...]` for the shapes, and with `--real` for
the real lands among the shared files. docs/measurements.md explains the figures.
"""

import argparse
import time

import networkx as nx
import numpy as np
from PIL import Image

from mapgen import Terrain
from mapgen.fairness.worlds import measure_world
from mapgen.geography.land.fitted import Land
from mapgen.geography.land.inputs.sketches import read_sketch
from tests.making import made
from tests.shared_files import SHARED

PRESETS = ["8player", "wilds", "continent", "continents", "inland_sea", "archipelago"]
REAL = [
    *((f"heights-{name}.png", {"sea_level": 0.2}) for name in ("britain", "europe", "iceland")),
    *((f"heights-{name}.png", {"sea_level": 0.2}) for name in ("mediterranean-sea", "world")),
    ("mask-europe.png", {"sketch_sea": "black"}),
    ("terrain-europe.png", {}),
    *((f"{name}.geo.json", {}) for name in ("GBR", "ISL", "ITA")),
]


def ranges_by_highland(plane):
    """For each range border, whether it touches a highland."""
    ranges = [each for each in plane.connections if each.kind.has_mountains]
    return [Terrain.HIGHLAND in (each.a.terrain, each.b.terrain) for each in ranges]


def rivers(plane, land):
    """For each river, whether it reaches a shore, and whether its springs lie above its mouth."""
    graph = nx.MultiGraph()
    for side in plane.connections:
        if side.kind.has_river:
            tips = [tuple(plane.torus.wrap(tip)) for tip in side.border.points[[0, -1]]]
            graph.add_edge(*tips)
    coasts = [each.border.points[[0, -1]] for each in plane.connections if each.is_coast]
    shore = set(map(tuple, plane.torus.wrap(np.reshape(coasts, (-1, 2)))))

    def height(tip):
        return land.grid.at(land.height, np.array(tip) / plane.torus.size * land.grid.size)

    for river in nx.connected_components(graph):
        mouths = river & shore
        springs = [tip for tip in river - mouths if graph.degree[tip] == 1]
        lowest = min(map(height, mouths or river))
        yield bool(mouths), all(height(each) > lowest for each in springs)


def islands(land):
    """The pieces of land, but for the largest."""
    return len(land.grid.pieces(land.dry)[1]) - 1


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def report_shape(preset, seeds):
    touching, flowing, counts, seconds, fair = [], [], [], [], 0
    for seed in seeds:
        began = time.process_time()
        world = made(extends=preset, seed=seed)
        plane, fair = world.surface, fair + (not measure_world(world).misses())
        seconds.append(time.process_time() - began)
        land = Land(plane, seed, plane.ownership())
        touching += ranges_by_highland(plane)
        flowing += rivers(plane, land)
        counts.append(islands(land))
    reach, fall = np.sum(flowing, axis=0)
    print(
        f"{preset:12} {np.mean(touching):4.0%} of {len(touching)} range borders touch a highland; "
        f"of {len(flowing)} rivers {reach} reach water and {fall} fall; "
        f"{min(counts)} to {max(counts)} islands; {fair} fair; {np.median(seconds):.1f} s",
        flush=True,
    )


def report_real(name, options):
    path = SHARED / "lands" / name
    free = {"sketch": str(path), "total": 200, **options}
    plane = made(players=0, game="none", wrap="none", layout={"free": free}).surface
    read = read_sketch(path, options.get("sketch_sea", "auto"), options.get("sea_level")).land
    given = np.array(Image.fromarray(read).resize(plane.torus.size))
    shore = Land(plane, 1, plane.ownership()).shore
    painted, owned = (overlap(each, given) for each in (shore.dry, shore.is_dry[shore.owners]))
    print(f"{name:30} painted land {painted:.1%}, land provinces {owned:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=PRESETS)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--real", action="store_true")
    arguments = parser.parse_args()
    for name, options in REAL if arguments.real else []:
        report_real(name, options)
    for preset in [] if arguments.real else arguments.presets:
        report_shape(preset, range(1, arguments.seeds + 1))


if __name__ == "__main__":
    main()
