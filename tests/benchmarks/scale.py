"""Ten times the size: python -m tests.benchmarks.scale [--seeds 3] [ROWS...]

A row is `chunks` or a free shape, built whole for 8 players and for 80, or `provinces`, which is
`worldbuilder` with 500 and with 5,000 provinces of the same size. Each seed's large build is
compared with the median of the small ones, by the processor time and the peak memory of the whole
command, so this needs Linux or macOS. Exits 1 if a row costs too much or a map misses a limit.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, get_args

from mapgen.geography.land.shapes import Shape

MOST_TIME, MOST_MEMORY = 12, 3
ROWS = {
    row: [[preset, "--players", str(count)] for count in (8, 80)]
    for row, preset in [("chunks", "8player"), *((shape, shape) for shape in get_args(Shape))]
} | {
    "provinces": [
        ["worldbuilder", "--set", f"options.free={{total: {total}, size: {size}}}"]
        for total, size in [(500, [2592, 1620]), (5000, [8192, 5120])]
    ]
}


class Build(NamedTuple):
    seconds: float
    megabytes: float
    misses: list[str]
    stages: dict[str, float]
    """Seconds by the clock."""


def built(arguments, seed):
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "mapgen", "build", *arguments, "--json"]
        command += ["--seed", str(seed), "--out", out]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **streams) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{arguments} with seed {seed} ended with status {process.returncode}")
        (report,) = Path(out).glob("*/report.json")
        misses = [miss["figure"] for miss in json.loads(report.read_bytes())["misses"]]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Build(usage.ru_utime + usage.ru_stime, megabytes, misses, json.loads(output)["seconds"])


def measure(row, seeds, shows_stages):
    """Print a line for each seed. Returns whether all were within the limits."""
    few, many = ROWS[row]
    small = [built(few, seed) for seed in seeds]
    seconds = statistics.median(each.seconds for each in small)
    megabytes = statistics.median(each.megabytes for each in small)
    print(f"{row}: the small build takes {seconds:.1f} s and {megabytes:.0f} MB", flush=True)
    is_good = not any(each.misses for each in small)
    for seed in seeds:
        large = built(many, seed)
        time, memory = large.seconds / seconds, large.megabytes / megabytes
        is_good &= time <= MOST_TIME and not large.misses
        # Only `provinces` has ten times the pixels, and its memory grows with them.
        is_good &= memory <= MOST_MEMORY or row == "provinces"
        print(
            f"  seed {seed}: {large.seconds:5.1f} s, {time:4.1f} times;",
            f"{large.megabytes:4.0f} MB, {memory:.1f} times;",
            f"misses: {large.misses or 'none'}",
            flush=True,
        )
        if shows_stages:
            print("   ", ", ".join(f"{name} {took:.1f} s" for name, took in large.stages.items()))
    return is_good


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS), help=", ".join(ROWS))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--stages", action="store_true", help="also give each stage's time")
    arguments = parser.parse_args()
    seeds = range(1, arguments.seeds + 1)
    if failed := [row for row in arguments.rows if not measure(row, seeds, arguments.stages)]:
        sys.exit(f"too slow, too large or unfair: {', '.join(failed)}")


if __name__ == "__main__":
    main()
