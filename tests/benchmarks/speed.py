"""Whole commands against a yardstick: python tests/benchmarks/speed.py [--runs 5] [--only WORD...]

Times are medians of wall time, as multiples of the yardstick's in the same run. CPU time, which
other work on the machine disturbs less, is given beside them. Memory is the peak of the process,
so this needs Linux or macOS.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mapgen

YARDSTICK = ["-c", "import numpy, scipy.spatial, shapely, networkx, svgwrite, PIL.Image"]
D6M = ["mixed", "--set", "export=dominions", "--set", "export.dominions.image=d6m"]
SAMPLE = ["8player", "--seed", "1", "--set", "name=Sample", "--set", "export=dominions"]
WRITERS = ("build", "import")
SHAPES = ["wilds", "continent", "continents", "inland_sea", "archipelago", "sketch"]


def timed(arguments):
    """Seconds by the clock, CPU seconds and megabytes of one Python process."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *arguments], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (2 if "--no-such-flag" in arguments else 0):
        sys.exit(f"{arguments} ended with status {process.returncode}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def measure(label, arguments, runs):
    """Print a row, and return its median in yardsticks."""
    yardsticks, results = [], []
    for seed in range(1, runs + 1):
        with tempfile.TemporaryDirectory() as out:
            extra = ["--seed", str(seed), "--out", out] if arguments[0] in WRITERS else []
            yardsticks.append(timed(YARDSTICK)[0])
            results.append(timed(["-m", "mapgen", *arguments, *extra]))
    seconds, cpu_seconds, peaks = zip(*results, strict=True)
    median, yardstick = statistics.median(seconds), statistics.median(yardsticks)
    print(
        f"{label:<22} {median / yardstick:5.2f} yardsticks ({median:.2f} s / {yardstick:.2f} s)  "
        f"CPU {statistics.median(cpu_seconds):.2f} s  "
        f"slowest of {runs}: {max(seconds) / median:.2f} x median  peak {max(peaks):.0f} MB",
        flush=True,
    )
    return median / yardstick


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", default=[""], help="just the rows with these words")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(mapgen.__file__).parent, quiet=1)
    runs = arguments.runs
    with tempfile.TemporaryDirectory() as out:
        timed(["-m", "mapgen", "build", *SAMPLE, "--out", out])
        sample = str(Path(out, "Sample"))
        commands = [
            ("help", ["--help"], runs),
            ("mistaken flag", ["build", "--no-such-flag"], runs),
            ("check", ["check", sample], runs),
            ("import", ["import", sample], runs),
            ("mixed as d6m", ["build", *D6M], 2 * runs),
            ("8 players", ["build", "8player"], 4 * runs),
        ]
        builds = [
            *((f"8 on {shape}", ["build", shape], runs) for shape in SHAPES),
            ("worldbuilder", ["build", "worldbuilder"], runs),
            ("32 players", ["build", "8player", "--players", "32"], runs),
            ("80 players", ["build", "8player", "--players", "80"], runs),
        ]
        rows = [row for row in commands + builds if any(word in row[0] for word in arguments.only)]
        results = {row[0]: measure(*row) for row in rows}
    for label, *_ in builds:
        if label in results and "8 players" in results:
            print(f"{label}: {results[label] / results['8 players']:.2f} x the 8-player time")


if __name__ == "__main__":
    main()
