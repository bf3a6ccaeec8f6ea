"""Late changes of lobby: python -m tests.benchmarks.reseating [--lobbies 30] [--preset 8player]

Each lobby has 6 to 12 named players with random nations of one era. One or two of them then drop
out (one change in three) or take any other nation of that era, and the lines are shuffled.
The CPU time of reseating and exporting is given in builds of the same lobby, with --export.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter

import mapgen
from mapgen.dominions.nations import era_of, nations
from mapgen.editing.reseating.telling import changed_sites
from mapgen.fairness.worlds import measure_world

CORE = {"ring", "worth", "ring_income"}


def lobbies(seed, game):
    chance = random.Random(seed)
    era, count = chance.choice(["EA", "MA", "LA"]), chance.randint(6, 12)
    pool = [each for each in nations(game) if era_of(each) == era]
    chance.shuffle(pool)
    first = {f"Player {n + 1}": pool.pop() for n in range(count)}
    second, kinds = dict(first), []
    for name in chance.sample(sorted(first), chance.randint(1, 2)):
        if chance.random() < 1 / 3:
            kinds.append(f"{second.pop(name).realm} drops")
        else:
            second[name] = pool.pop()
            kinds.append(f"{first[name].realm} to {second[name].realm}")
    old, new = (
        [{"player": name, "nation": player.nation} for name, player in each.items()]
        for each in (first, second)
    )
    chance.shuffle(new)
    return old, new, kinds


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def moved_players(before, after):
    """Those who kept their nation and not their capital."""
    old, new = (
        {
            (player.name, player.nation): world.provinces.index(capital)
            for player, capital in zip(world.players, world.starts, strict=True)
        }
        for world in (before, after)
    )
    return sum(old[each] != new[each] for each in old.keys() & new.keys())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lobbies", type=int, default=30)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--preset", default="8player")
    parser.add_argument("--game", default="dom6")
    parser.add_argument("--export", action="store_true", help="paint and write every map")
    arguments = parser.parse_args()
    shares, ratios, tally = [], [], Counter()
    for seed in range(arguments.first, arguments.first + arguments.lobbies):
        old, new, kinds = lobbies(seed, arguments.game)
        print(f"{seed:3} {len(old):2} players, {' and '.join(kinds):32}", end=" ", flush=True)
        with tempfile.TemporaryDirectory() as out:
            where = {"out": out, "write": arguments.export}
            overrides = {"players": old, "game": arguments.game}
            before, building = timed(
                mapgen.build, arguments.preset, seed=seed, overrides=overrides, **where
            )
            try:
                after, reseating = timed(mapgen.reseat, before, {"players": new}, **where)
            except mapgen.InputError as error:
                print("refused:", error)
                tally["refused"] += 1
                continue
        fairness = measure_world(after)
        missed = {each.figure for each in fairness.misses()}
        tally["fair"] += not missed & CORE and round(fairness.spread("territory"), 6) <= 0.1
        tally["every limit met"] += not missed
        tally["players moved"] += moved_players(before, after)
        shares.append(len(changed_sites(before, after)) / after.province_count)
        ratios.append(reseating / building)
        print(
            f"changed {shares[-1]:4.0%}, CPU {reseating:.1f} s or {ratios[-1]:.1f} builds,",
            f"territory {fairness.spread('territory'):.1%}, missed: {' '.join(sorted(missed))}",
        )
    print(f"Of {arguments.lobbies} lobbies:", dict(tally))
    print(f"Provinces changed: median {statistics.median(shares):.0%}, most {max(shares):.0%}")
    print(f"CPU in builds: median {statistics.median(ratios):.2f}, most {max(ratios):.2f}")


if __name__ == "__main__":
    main()
