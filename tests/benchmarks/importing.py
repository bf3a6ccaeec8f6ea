"""Importing and seating: python tests/benchmarks/importing.py [--runs 5] [MAP:PLAYERS ...]

Without maps, it builds one of 208 provinces with its pictures, and times the whole command that
imports it and seats 12 players, against the yardstick of speed.py. With maps, it seats each with
the seeds 1 to `runs`, and prints the worst of each figure. A ! after PLAYERS ignores nostart.
"""

import argparse
import sys
import tempfile
import time
from statistics import fmean

from speed import measure

import mapgen
from mapgen.fairness.figures import ECONOMY
from mapgen.fairness.limits import span
from mapgen.fairness.worlds import measure_world

FIGURES = ("territory", "worth", "opening")


def time_the_command(runs):
    with tempfile.TemporaryDirectory() as folder:
        preset = {"players": 13, "seed": 1, "name": "Theirs", "export": ["dominions"]}
        world = mapgen.build(preset, out=f"{folder}/source")
        command = ["import", f"{folder}/source/Theirs", "--seed", "1", "--out", f"{folder}/out"]
        print(f"{world.province_count} provinces, {world.surface.torus.size} pixels")
        measure("import", command, runs)
        measure("import and seat", [*command, "--players", "12"], runs)


def seat(case, runs, balance):
    path, _, players = case.rpartition(":")
    options = {"players": int(players.rstrip("!")), "ignore_nostart": players.endswith("!")}
    own = [each.size for each in mapgen.import_map(path, write=False).provinces]
    began = time.process_time()
    worlds = [
        mapgen.import_map(path, seed=seed, balance=balance, write=False, **options)
        for seed in range(1, runs + 1)
    ]
    seconds, results = (time.process_time() - began) / runs, list(map(measure_world, worlds))
    resized = max(
        fmean(each.size != size for each, size in zip(world.provinces, own, strict=True))
        for world in worlds
    )
    starts = range(options["players"])
    rings = sorted({span(each.known("ring", starts)) for each in results})
    rival = min(value for each in results for value in each.known("rival", starts))
    spreads = [f"{n} {max(r.spread(n) for r in results):.0%}" for n in FIGURES]
    even = sum(all(r.figures[m.figure].group != ECONOMY for m in r.misses()) for r in results)
    print(
        f"{case}: rings {' or '.join(rings)}, rival {rival}, {', '.join(spreads)}, economy limits "
        f"met on {even} of {runs}, {resized:.0%} resized, {seconds:.1f} s of processor time"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="MAP:PLAYERS")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--balance", action="store_true")
    arguments = parser.parse_args()
    if not arguments.cases:
        time_the_command(arguments.runs)
    for case in arguments.cases:
        try:
            seat(case, arguments.runs, arguments.balance)
        except mapgen.InputError as error:
            print(f"{case}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
