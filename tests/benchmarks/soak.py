"""Many builds and imports with random options: python -m tests.benchmarks.soak [--builds 3000]

A preset may be refused before any work, and a map may name a missed fairness limit. A build may
not crash, give up, fail its own validation, write a world that does not load as it was, or miss
a limit that its report does not name. Exits 1 if any does.
"""

import argparse
import gc
import json
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import mapgen
from mapgen.fairness.playable import land_masses
from mapgen.fairness.worlds import measure_world
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.worldfile.writer import world_json
from tests.benchmarks.soak_files import harm
from tests.benchmarks.soak_presets import Chance, random_lobby, random_preset

KINDS = ["free", "chunks", "sketch", "free", "import"]
"""A build's number picks its kind, in turn."""
KNOWN_ONLY_ONCE_LAID_OUT = [
    "the sketch has too little open water",
    "rings leave too little land",
    "the red dot",
    "this shape did not come out with",
    "exact needs one equal chunk",
]
"""What only the land can show. Any other refusal must come before the work does."""
LARGEST_ISLAND = 3  # provinces, of those that an ocean has for nobody


class Refused(Exception):
    """What was asked for cannot be."""


class Failed(Exception):
    pass


def saved(preset, path):
    path.write_text(json.dumps(preset, indent=1), encoding="utf-8")
    return path


def built(preset, folder):
    path = saved(preset, folder / "preset.yaml")
    try:
        plan_build(draft_of(path))
    except mapgen.InputError as error:
        raise Refused(error) from error
    try:
        world = mapgen.build(path, out=folder / "built")
    except mapgen.InputError as error:
        if any(cause in str(error) for cause in KNOWN_ONLY_ONCE_LAID_OUT):
            raise Refused(error) from error
        raise
    (options,) = preset["layout"].values()
    may_be_parted = options.get("landmasses") == "separate" or (
        "sketch" in options and options["landmasses"] == "auto"
    )
    if broken := sorted(set(broken_rules(world, may_be_parted))):
        raise Failed(", ".join(broken))
    return world, folder / "built" / world.name


def imported(chance, folder, effort):
    """A map of our own, perhaps harmed, is read as anyone's."""
    preset = random_preset(chance, folder, chance.choice(["chunks", "free"]), effort)
    game = "dom5" if preset["game"] == "dom5" else "dom6"
    image = chance.choice(["tga", "d6m"]) if game == "dom6" else "tga"
    preset |= {"game": game, "export": {"dominions": {"image": image}}}
    if image == "tga":
        preset["export"]["dominions"]["looks"] = "summer"
    source, home = built(preset, folder)
    if is_harmed := chance.random() < 0.4:
        harm(chance, home / f"{source.name}.map")
    request = {
        "seed": preset["seed"],
        "repair": chance.random() < (0.7 if is_harmed else 0.1),
        "repaint": chance.random() < 0.2,
        "balance": chance.random() < 0.3,
        "overrides": {"theme": "flat", "convert": "drop"}
        | chance.sometimes({}, {"game": "dom5"}, {"game": "dom6"}),
    }
    if chance.random() < 0.4:
        request["players"] = chance.randint(2, len(source.players) + 2)
    elif chance.random() < 0.3:
        request["lobby"] = str(saved(random_lobby(chance, folder), folder / "lobby.yaml"))
    saved(request, folder / "import.json")
    try:
        world = mapgen.import_map(home / f"{source.name}.map", **request, out=folder / "imported")
    except mapgen.InputError as error:
        raise Refused(error) from error
    return world, folder / "imported" / world.name


def broken_rules(world, may_be_parted):
    """What holds on every built map, fair or not."""
    if not world.players:
        return
    for plane in world.planes:
        for capital in (province for province in plane.provinces if province.start is not None):
            # A sketch may put a dot beside its own river, and the build must then say so.
            warning = f"the red dot of player {capital.start + 1} lies by a river"
            is_named = any(each.startswith(warning) for each in world.warnings)
            barriers = [each for each in plane.around(capital) if each.kind.is_barrier]
            if any(not (is_named and each.pinned) for each in barriers):
                yield "a capital has a barrier"
            if any(province.throne for province in plane.neighbours(capital)):
                yield "a capital has a throne beside it"
    graph = measure_world(world).graph
    needed = {n for n, each in enumerate(world.provinces) if each.start is not None}
    if not any(each.startswith("for lack of room, no player can walk") for each in world.warnings):
        needed |= {n for n, each in enumerate(world.provinces) if each.throne}
    needed -= set(graph.voyages)
    lands = [land for land in land_masses(graph) if land & needed or len(land) > LARGEST_ISLAND]
    if not may_be_parted and len(lands) > 1:
        yield "land cannot be reached"


def misses_on_loading(world, home):
    """The limits that the saved world misses, all of which its report must name."""
    loaded = mapgen.load(home)
    if world_json(loaded) != (home / "world.json").read_bytes():
        raise Failed("the world does not load as it was saved")
    misses = [miss.message for miss in measure_world(loaded).misses()] if world.players else []
    report = json.loads((home / "report.json").read_bytes())
    if unnamed := set(misses) - {miss["message"] for miss in report["misses"]}:
        raise Failed(f"the report does not name: {'; '.join(sorted(unnamed))}")
    return misses


def outcome(number, effort, keep):
    kind, chance = KINDS[number % len(KINDS)], Chance(number)
    warnings.simplefilter("ignore", UserWarning)
    warnings.simplefilter("error", RuntimeWarning)  # such as a division by zero
    with nullcontext(keep / str(number)) if keep else tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).mkdir(parents=True, exist_ok=True)
        try:
            if kind == "import":
                world, home = imported(chance, folder, effort)
            else:
                world, home = built(random_preset(chance, folder, kind, effort), folder)
            misses = misses_on_loading(world, home)
        except Refused as reason:
            return kind, "refused", str(reason)
        except Exception as error:
            if keep:
                traceback.print_exc()
            return kind, "FAILED", f"{type(error).__name__}: {error}"
    return kind, "named a miss" if misses else "no miss", "; ".join(misses)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--builds", type=int, default=3000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first build")
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the builds to make")
    parser.add_argument("--effort", type=int, default=5, help="of the balancer")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for each build's input and output")
    parser.add_argument("--show", default="FAILED", help="print outcomes that begin with this")
    arguments = parser.parse_args()
    gc.set_threshold(100_000)  # a build makes many objects and little garbage
    numbers = arguments.only or range(arguments.first, arguments.first + arguments.builds)
    build, tally = partial(outcome, effort=arguments.effort, keep=arguments.keep), Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        results = (pool.map if arguments.jobs > 1 else map)(build, numbers)
        for number, (kind, result, detail) in zip(numbers, results, strict=True):
            tally[kind, result] += 1
            if result.startswith(("FAILED", arguments.show)):
                print(f"build {number} ({kind}) {result}: {detail}", flush=True)
    for (kind, result), count in sorted(tally.items()):
        print(f"{count:5} {kind}: {result}")
    return int(any(result == "FAILED" for _, result in tally))


if __name__ == "__main__":
    sys.exit(main())
