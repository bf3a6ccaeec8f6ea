"""How long painting takes, in CPU time, and how large its files are.

Run `python tests/benchmarks/paint.py [THEME]`. Each seed is painted in a new process, so that no
sprite has been drawn before.
"""

import statistics
import sys
import tempfile
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import mapgen
from mapgen.art.heights import heights
from mapgen.art.painters.raster import paint
from mapgen.art.painters.svg.painter import svg
from mapgen.art.preview.labelled_map import preview
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld

SEEDS = range(1, 8)


def measure(seed, theme):
    """For each job: CPU seconds, and its file's megabytes, plain and deflated."""
    world = mapgen.build({"players": 8, "theme": theme}, seed=seed, write=False)
    plane, figures = world.surface, {}
    jobs = {
        "summer.tga": lambda path: paint(world, plane).save(path, compression="tga_rle"),
        "winter.tga": lambda path: paint(world, plane, winter=True).save(
            path, compression="tga_rle"
        ),
        "map.svg": lambda path: path.write_text(svg(world, plane), encoding="utf-8"),
        "preview.png": lambda path: preview(world, plane).save(path, compress_type=zlib.Z_RLE),
        "heights": lambda path: heights(world, plane).tofile(path),
    }
    with tempfile.TemporaryDirectory() as folder:
        world = ExportedWorld.of(world, Output(Path(folder)))
        for name, job in jobs.items():
            path, began = Path(folder, name), time.process_time()
            job(path)
            seconds, content = time.process_time() - began, path.read_bytes()
            figures[name] = (seconds, len(content) / 1e6, len(zlib.compress(content)) / 1e6)
    return figures


def main():
    theme = sys.argv[1] if len(sys.argv) > 1 else "atlas"
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        runs = list(pool.map(measure, SEEDS, [theme] * len(SEEDS)))
    print(f"{theme}, 8 players, {len(runs)} seeds: median (largest)")
    print(f"{'':12}{'CPU seconds':>16}{'MB':>16}{'MB zipped':>16}")
    for name in runs[0]:
        columns = zip(*(run[name] for run in runs), strict=True)
        cells = (f"{statistics.median(each):.2f} ({max(each):.2f})" for each in columns)
        print(f"{name:12}" + "".join(f"{cell:>16}" for cell in cells))


if __name__ == "__main__":
    main()
