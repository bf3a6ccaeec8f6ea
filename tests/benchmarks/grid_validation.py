"""Soak of the `grid` validation: `python -m tests.benchmarks.grid_validation [MAPS] [SEED]`.

It measures good maps with random options, small ones most of all. To get through many, it
rasterises each world in memory; the tests cover the way through the files.
"""

import statistics
import sys
import time
from collections import Counter

import numpy as np

import mapgen
from mapgen.dominions.ownership import Ownership
from mapgen.errors import CheckFailed, MapgenError
from mapgen.gridfinder.lattices import lattices_from_borders, lattices_from_points
from mapgen.report.readback.lattice import check_plane, sampled_owners
from mapgen.report.readback.written_plane import WrittenPlane


def random_preset(rng):
    def pick(*choices):
        return choices[rng.integers(len(choices))]

    count = pick(2, 2, 2, 3, 3, 4, 5, 6, 7, 8) if rng.random() < 0.97 else int(rng.integers(9, 101))
    wrap = pick("both", "both", "x", "y", "none")
    chunks = {
        "size": pick([4, 4], [4, 4], [3, 3], [3, 3], [3, 4], [5, 4]),
        "jitter": pick(0, 0.12, 0.24, 0.25, 0.25),
        "pitch": pick(64, 96, 192),
        "stagger": pick(0, 0, 1, 2) if wrap in ("both", "x") else 0,
    }
    return {
        "players": [{"realm": pick(*["land"] * 7, "cave")} for _ in range(count)],
        "wrap": wrap,
        "layout": {"chunks": chunks},
        "populate": ["terrain"],
        "style": {"bezier": {"roughness": pick(0, 0.5, 1)}},
        "tessellate": pick("centroid", "voronoi"),
        "seed": int(rng.integers(10**6)),
    }


def as_written(plane):
    numbers = list(range(1, len(plane.provinces) + 1))
    return WrittenPlane(
        "memory",
        *plane.torus.size,
        plane.torus.wraps,
        np.array([province.centre for province in plane.provinces], dtype=float),
        [province.id + 1 for province in plane.provinces if province.start is not None],
        set(),
        Ownership.from_ids(plane.ownership(), numbers),
    )


def main(maps=500, seed=0):
    rng = np.random.default_rng(seed)
    tally, seconds = Counter(), []
    for _ in range(maps):
        preset = random_preset(rng)
        try:
            world = mapgen.build(preset, write=False)
        except MapgenError as error:
            tally[f"not built: {str(error)[:60]}"] += 1
            continue
        for plane in world.planes:
            written = as_written(plane)
            start = time.process_time()
            try:
                check_plane(written, plane.lattice)
            except CheckFailed as error:
                tally["failed"] += 1
                print(error, len(plane.provinces), preset)
            if len(plane.provinces) == 128:
                seconds.append(time.process_time() - start)
            request = (plane.torus.size, len(plane.provinces))
            tally["planes"] += 1
            found = (
                lattices_from_points(written.centres, *request),
                lattices_from_borders(sampled_owners(written), *request),
            )
            if len(plane.provinces) >= 64:
                tally["planes of 64 or more"] += 1
                tally["of those, with a tie"] += any(len(each) > 1 for each in found)
    print(*(f"{name}: {count}" for name, count in tally.items()), sep="\n")
    if seconds:
        print(f"128 provinces: median {1000 * statistics.median(seconds):.0f} ms of CPU time")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
