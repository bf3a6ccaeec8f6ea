"""How fast the studio answers an edit, and how often Rebalance restores fairness.

Run from the project's folder: python -m tests.studio.benchmark
"""

import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from mapgen.art.painters.raster import paint
from mapgen.cli.tuning import tune_for_the_studio
from mapgen.editing.applying import apply_edit
from mapgen.editing.changes import changes_between
from mapgen.editing.edits import MoveStart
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
        tune_for_the_studio()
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
                    times["the picture alone"].append(
                        time.process_time() - began - times["figures"][-1]
                    )
                if len(times["figures"]) % 10 == 0:  # in between, as the machine's speed drifts
                    began = time.process_time()
                    paint(world, world.surface)
                    times["painting the whole"].append(time.process_time() - began)
    for what, seconds in sorted(times.items()):
        median, slowest = statistics.median(seconds), max(seconds)
        print(f"{what} ({len(seconds)}): median {median:.2f} s, slowest {slowest:.2f} s")
    pictures = times["picture, the same borders"] + times["picture, new borders"]
    share = statistics.median(pictures) / statistics.median(times["painting the whole"])
    print(f"from an edit to its picture: {share:.2f} of painting the whole")


def lines_of(plane):
    return [each["line"] for each in plane["connections"]]


def made_unfair(world, chance):
    """By edits of any kind but a start's move."""
    starts = [each.id for each in world.starts]
    while is_fair(world):
        edited = edited_at_random(world, chance, 1)
        world = edited if [each.id for each in edited.starts] == starts else world
    return world


def with_a_moved_start(world, chance):
    """One or two steps away, as a host would move it."""
    while True:
        player = chance.randrange(len(world.players))
        to = world.starts[player]
        for _ in range(chance.randint(1, 2)):
            to = chance.choice(world.surface.neighbours(to))
        with suppress(Refusal):
            moved = apply_edit(world, MoveStart(province=to.id, player=player)).world
            if not is_fair(moved):
                return moved


def rebalancing(preset, spoil):
    outcomes, times, sizes, visible = Counter(), [], [], []
    for seed in range(101, 101 + MAPS):
        world = spoil(make(preset, f"seed={seed}"), random.Random(seed))
        began = time.process_time()
        try:
            after = rebalance(world).world
            outcomes["fair" if is_fair(after) else "nearer"] += 1
            sizes.append(len(changes_between(world, after)))
            for old, new in zip(world.provinces, after.provinces, strict=True):
                new.population = old.population
            visible.append(len(changes_between(world, after)))
        except Refusal:
            outcomes["no better"] += 1
        times.append(time.process_time() - began)
    print(f"rebalancing {preset}, {spoil.__name__}: {dict(outcomes)}")
    print(f"  median {statistics.median(times):.1f} s, slowest {max(times):.1f} s")
    print(f"  changes: median {statistics.median(sizes):g}, most {max(sizes)}")
    print(f"  without populations: median {statistics.median(visible):g}", flush=True)


if __name__ == "__main__":
    edit_times()
    rebalancing("8player", made_unfair)
    rebalancing("8player", with_a_moved_start)
    rebalancing("continent", with_a_moved_start)
