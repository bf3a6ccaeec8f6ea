"""Ten times the provinces: python -m tests.benchmarks.scale [--runs 1] [--same-size]

Builds `worldbuilder` with 500 and with 5,000 provinces of the same size, so that the second has ten
times the pixels too. The verdict is on processor time; the stages' times are by the clock.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter

SIZES = {500: [2592, 1620], 5000: [8192, 5120]}
MOST = 12


def built(total, size, seed):
    """The seconds of each stage, and the processor seconds of the whole command."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "mapgen", "build", "worldbuilder", "--json", "--out", out]
        command += ["--seed", str(seed), "--set", f"options.free={{total: {total}, size: {size}}}"]
        before = os.times()
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        after = os.times()
    used = after.children_user + after.children_system
    used -= before.children_user + before.children_system
    return json.loads(result.stdout)["seconds"] | {"whole command": used}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--same-size", action="store_true", help="both at 4096x2560 instead")
    arguments = parser.parse_args()
    seconds = {total: Counter() for total in SIZES}
    for seed in range(1, arguments.runs + 1):
        for total, size in SIZES.items():
            seconds[total].update(built(total, [4096, 2560] if arguments.same_size else size, seed))
    few, many = seconds.values()
    for stage, took in few.items():
        times = (f"{each / arguments.runs:7.2f} s" for each in (took, many[stage]))
        print(f"{stage:<14}", *times, f"{many[stage] / took:6.1f} x")
    if many["whole command"] > MOST * few["whole command"]:
        sys.exit(f"5,000 provinces take over {MOST} times as long as 500")


if __name__ == "__main__":
    main()
