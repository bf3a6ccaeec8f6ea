"""Fairness over many seeds: python -m tests.benchmarks.fairness [--seeds 20] [LOBBIES...]

A lobby is a number of land players, a range such as 2-32, `nations` (4 to 16 random nations of one
era, often in teams), `open` (the same with open edges) or `maps` (other people's).
For each it prints how many maps meet their limits, and the median and worst of every figure.
"""

import argparse
import random
import statistics
import time
from collections import Counter

from mapgen import BorderKind, Terrain
from mapgen.dominions.gamemap import read_game_map
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.nations import era_of, nations
from mapgen.fairness.figures import FIGURES
from mapgen.fairness.worlds import measure_world
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.running.attempts import fairest_graph
from mapgen.pipeline.running.runner import Runner
from mapgen.report import from_files
from mapgen.stages.populate.features import FeatureOptions
from mapgen.stages.populate.terrain import Shares
from tests.benchmarks.other_year import other_spreads
from tests.shared_files import SHARED


def random_nations(seed):
    chance = random.Random(seed)
    era, count = chance.choice(["EA", "MA", "LA"]), chance.randint(4, 16)
    names = chance.sample([each.nation for each in nations("dom6") if era_of(each) == era], count)
    sizes = [size for size in (2, 3, 4) if count % size == 0 and count > size]
    if not sizes or chance.random() > 1 / 2:
        return names
    size = chance.choice(sizes)
    return [{"nation": name, "team": index // size} for index, name in enumerate(names)]


def presets(lobby, seeds):
    if lobby in ("nations", "open"):
        wraps = ["none", "x", "y"] if lobby == "open" else ["both"]
        return [
            {"players": random_nations(seed), "seed": seed, "wrap": wraps[seed % len(wraps)]}
            for seed in seeds
        ]
    low, _, high = lobby.partition("-")
    counts = range(int(low), int(high or low) + 1)
    return [{"players": count, "seed": seed} for count in counts for seed in seeds]


def balanced(preset):
    """The figures depend on the graph alone, so no borders are drawn. Also gives CPU seconds."""
    plan = plan_build(draft_of(preset | {"populate": ["terrain", "features", "balance"]}))
    began = time.process_time()
    world = fairest_graph(plan, Runner())
    return world, time.process_time() - began


def share_gap(world):
    """The largest gap between a terrain's share of the surface and the preset's."""
    counts = Counter(province.terrain for province in world.surface.provinces)
    return max(abs(counts[Terrain(name)] / counts.total() - share) for name, share in Shares())


def barrier_gap(world):
    """The larger of the rivers' and the ranges' gaps to the preset's count, as a share of that."""
    kinds = Counter(each.kind for each in world.surface.connections if each.on_land)
    rivers = kinds[BorderKind.RIVER] + kinds[BorderKind.BRIDGE]
    ranges = kinds[BorderKind.PASS] + kinds[BorderKind.CLIFF]
    wanted = FeatureOptions()
    shares = (rivers / wanted.rivers, ranges / wanted.ranges)
    return max(abs(share / kinds.total() - 1) for share in shares)


def likeness(world):
    """The share of borders with the same terrain on both sides."""
    return statistics.fmean(c.a.terrain == c.b.terrain for c in world.surface.connections)


def difference(fairness, figure):
    """A spread, or for a count the largest difference within a realm."""
    if figure.is_spread:
        return fairness.spread(figure.name)
    compared = [fairness.known(figure.name, g) for g in fairness.groups(figure.name).values()]
    return max((max(values) - min(values) for values in compared if values), default=0)


def show(name, values, style=".1%"):
    print(f"  {name:<22}{statistics.median(values):>8{style}}{max(values):>8{style}}")


def show_figures(measured, other_plays):
    print(f"  {'':<22}{'median':>8}{'worst':>8}")
    for figure in FIGURES:
        values = [difference(fairness, figure) for fairness in measured]
        show(figure.name, values, ".1%" if figure.is_spread else "g")
    if other_plays:
        spreads = [other_spreads(fairness, other_plays) for fairness in measured]
        show("other: provinces", [provinces for provinces, _ in spreads])
        show("other: income", [income for _, income in spreads])
    for name in ("worth", "ring_income", "ring_resources", "resources"):
        if rolled := [spread for each in measured if (spread := each.rolled_spread(name))]:
            show(f"rolled {name}", rolled)


def report_built(lobby, seeds, other_plays, base):
    made = (balanced({"extends": base} | preset) for preset in presets(lobby, seeds))
    worlds, seconds = zip(*made, strict=True)
    measured = [measure_world(world) for world in worlds]
    misses = [fairness.misses() for fairness in measured]
    basic = sum(all(miss.play for miss in found) for found in misses)
    print(f"{lobby}: of {len(worlds)}, {misses.count([])} meet every limit and {basic} the basic")
    for world, found in zip(worlds, misses, strict=True):
        if found:
            named = "; ".join(miss.message.partition(";")[0] for miss in found)
            print(f"  {len(world.players)} players, seed {world.seed}, wrap {world.wrap}: {named}")
    show_figures(measured, other_plays)
    rivals = Counter(min(f.known("rival", range(len(f.graph.starts))), default=0) for f in measured)
    print(
        "  nearest rivals:",
        ", ".join(f"{n} at {moves} moves" for moves, n in sorted(rivals.items())),
    )
    for measure in [likeness] if base else [share_gap, barrier_gap, likeness]:
        show(measure.__name__, [measure(world) for world in worlds])
    show("CPU seconds", seconds, ".2f")


def report_foreign(other_plays):
    files = [path for path in sorted(SHARED.glob("maps/*/*.map")) if "_plane" not in path.stem]
    surveys = [from_files.survey(JoinedMap(read_game_map(path, None))) for path in files]
    measured = [survey.fairness for survey in surveys if len(survey.capitals) > 1]
    print(f"maps: {len(measured)} of other people's have starts")
    if measured:
        show_figures(measured, other_plays)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lobbies", nargs="*", default=["8", "2-32", "nations", "open", "maps"])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--other", type=int, default=200, help="plays of the second model, or 0")
    parser.add_argument("--extends", help="a preset to start from, such as underworld")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    for lobby in arguments.lobbies:
        if lobby == "maps":
            report_foreign(arguments.other)
        else:
            report_built(lobby, seeds, arguments.other, arguments.extends)


if __name__ == "__main__":
    main()
