"""How fast the studio answers an edit, and how often Rebalance restores fairness.

Run from the project's folder: python -m tests.studio.benchmark
"""

import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from mapgen.art.painters.raster import paint
from mapgen.editing.changes import changes_between
from mapgen.editing.rebalancing import rebalance
from mapgen.editing.refusals import Refusal
from mapgen.fairness.worlds import measure_world
from tests.editing.hands import edited_at_random, make, random_edit
from tests.studio.client import opened

EDITS, MAPS = 60, 20


def is_fair(world):
    return not measure_world(world).misses()


def edit_times():
    """In CPU time, beside that of painting the whole picture once."""
    world, chance, times = make("8player", "seed=1"), random.Random(1), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder)) as studio:
        studio.open(world)
        studio.fetch("planes/0/summer")
        while len(times["figures"]) < EDITS:
            before, edit = studio.map["planes"][0], random_edit(world, chance)
            began = time.process_time()
            if studio.try_edit(**edit.model_dump(mode="json")).is_success:
                times["figures"].append(time.process_time() - began)
                if (after := studio.map["planes"][0])["picture"] != before["picture"]:
                    studio.fetch("planes/0/summer")
                    shapes = "the same" if lines_of(before) == lines_of(after) else "new"
                    times[f"picture, {shapes} borders"].append(time.process_time() - began)
    for _ in range(3):
        began = time.process_time()
        paint(world, world.surface)
        times["painting the whole"].append(time.process_time() - began)
    for what, seconds in sorted(times.items()):
        median, slowest = statistics.median(seconds), max(seconds)
        print(f"{what} ({len(seconds)}): median {median:.2f} s, slowest {slowest:.2f} s")


def lines_of(plane):
    return [each["line"] for each in plane["connections"]]


def rebalancing():
    outcomes, times, sizes = Counter(), [], []
    for seed in range(1, MAPS + 1):
        world, chance = make("8player", f"seed={seed}"), random.Random(seed)
        starts = [each.id for each in world.starts]
        while is_fair(world):
            world = edited_at_random(world, chance, 1)
        moved = [each.id for each in world.starts] != starts
        began = time.perf_counter()
        try:
            after = rebalance(world).world
            outcome = "fair" if is_fair(after) else "nearer"
            sizes.append(len(changes_between(world, after)))
        except Refusal:
            outcome = "no better"
        times.append(time.perf_counter() - began)
        outcomes["a start moved" if moved else "other edits", outcome] += 1
    print(f"rebalance: median {statistics.median(times):.1f} s, slowest {max(times):.1f} s")
    print(
        f"  provinces and borders changed: median {statistics.median(sizes):g}, most {max(sizes)}"
    )
    for (edit, outcome), count in sorted(outcomes.items()):
        print(f"  {edit}: {count} {outcome}")


if __name__ == "__main__":
    edit_times()
    rebalancing()
