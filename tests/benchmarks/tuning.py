"""The share of a build's CPU time that goes to collecting garbage, without and with its tuning.

    python -m tests.benchmarks.tuning

Each build runs in a process of its own. A share within one run holds on a busy machine too.
"""

import gc
import subprocess
import sys
import tempfile
import time

from mapgen.cli import main, tuning


def measure(setting):
    if setting == "untuned":
        tuning.tune_for_one_build = lambda: None
    marks = []  # the start and the end of each collection
    gc.callbacks.append(lambda *_: marks.append(time.thread_time()))
    with tempfile.TemporaryDirectory() as folder:
        main(["build", "8player", "--seed", "1", "--out", folder], standalone_mode=False)
    gc.collect()  # as Python does on its way out
    collecting = sum(marks[1::2]) - sum(marks[::2])
    print(f"{setting}: {collecting / time.process_time():.1%} collecting")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for setting in ("untuned", "tuned"):
            command = [sys.executable, "-m", "tests.benchmarks.tuning", setting]
            output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            print(output.splitlines()[-1])
