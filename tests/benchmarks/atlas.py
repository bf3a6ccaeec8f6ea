"""The places of `worldbuilder`, over several seeds: python -m tests.benchmarks.atlas [--seeds 6]"""

import argparse
from collections import Counter

import networkx as nx

import mapgen


def measured(seed):
    plane, counts = mapgen.build("worldbuilder", seed=seed, write=False).surface, Counter()
    roads = nx.Graph((road.a, road.b) for road in plane.roads)
    counts["towns"] = len(plane.towns)
    counts["towns with a road or a port"] = sum(town.port or town in roads for town in plane.towns)
    counts["rivers"] = len(plane.rivers)
    counts["rivers into a named water"] = sum(bool(each.into) for each in plane.rivers)
    owner = {province: country for country in plane.countries for province in country.provinces}
    for border in filter(lambda each: each.on_land, plane.connections):
        kind = "frontiers" if owner[border.a] is not owner[border.b] else "other borders"
        counts[kind] += 1
        counts[f"{kind} on a river or range"] += border.kind.has_river or border.kind.has_mountains
    print(f"seed {seed}: countries of", [len(each.provinces) for each in plane.countries])
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=6)
    total = sum(map(measured, range(101, 101 + parser.parse_args().seeds)), Counter())
    for label, count in total.items():
        print(f"{label:<36} {count}")


if __name__ == "__main__":
    main()
