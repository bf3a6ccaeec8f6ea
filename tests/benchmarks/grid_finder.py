"""Scores and speed of the grid finder: `python -m tests.benchmarks.grid_finder [PART]...`.

The parts are samples, altered, drawn and clicks. All but clicks need the sample pictures.
"""

import statistics
import sys
import time
from collections import defaultdict

import numpy as np

from mapgen.gridfinder import find_grid, load_image
from mapgen.gridfinder.images import opaque
from tests.gridfinder import drawn
from tests.gridfinder.samples import Truth, cropped, is_right, read_truths, recompressed, rescaled
from tests.shared_files import SHARED

FOLDER = SHARED / "grids"
TRIALS = 10_000


def sample_cases():
    for name, truth in read_truths(FOLDER).items():
        yield truth.kind, name, FOLDER / name, truth


def altered_cases(seed=0):
    rng = np.random.default_rng(seed)
    for name, truth in read_truths(FOLDER).items():
        image = opaque(load_image(FOLDER / name)).convert("RGB")
        is_board = truth.kind == "board"
        factors = (0.8, 1.25) if is_board else (0.5, 0.73)
        copies = {f"scaled {factor}": rescaled(image, truth, factor) for factor in factors}
        copies["JPEG 40"] = recompressed(image, truth, 40)
        if not is_board:
            part = cropped(image, truth, rng)
            copies["cropped"] = part
            copies["all three"] = recompressed(*rescaled(*part, rng.uniform(0.6, 1.2)), 70)
        for change, copy in copies.items():
            yield f"{truth.kind}, {change}", name, *copy


def drawn_cases(seed=0):
    """Grids of random size, shade and strength over the gridless maps, saved as JPEG."""
    rng = np.random.default_rng(seed)
    styles = (
        "solid",
        "faint",
        "dashed",
        "dots",
        "crosses",
        "partial",
        "rect",
        "hex",
        "tiles",
        "bold",
    )
    for name, truth in read_truths(FOLDER).items():
        if truth.kind != "none":
            continue
        whole = opaque(load_image(FOLDER / name)).convert("RGB")
        for style in styles * 3:
            image = whole.crop((0, 0, *rng.integers(900, 1400, 2)))
            image, truth = _with_random_grid(image, style, rng)
            yield style, name, *recompressed(image, truth, 80)


def _with_random_grid(image, style, rng):
    side = np.exp(rng.uniform(np.log(25), np.log(150)))
    cell = (side, side * (rng.choice([0.7, 0.9, 1.2, 1.5]) if style == "rect" else 1))
    offset = tuple(rng.uniform(0, cell))
    pen = {
        "colour": "white" if np.asarray(image).mean() < rng.uniform(70, 170) else "black",
        "width": rng.uniform(1, 3),
        "opacity": rng.uniform(0.06, 0.15) if style == "faint" else rng.uniform(0.3, 0.8),
    }
    if style == "hex":
        flat = bool(rng.integers(2))
        spacing = (side, side * 3**0.5 / 2)[:: -1 if flat else 1]
        return drawn.with_hexes(image, side, offset, flat=flat, **pen), Truth("hex", spacing)
    if style == "tiles":
        # Half-size floor tiles: faint ones all over, or bold ones on a part.
        box = (100, 100, image.width - 150, image.height - 100) if rng.integers(2) else None
        tiles = {**pen, "opacity": 0.6 if box else pen["opacity"] / 3}
        image = drawn.with_grid(image, side / 2, offset, box=box, **tiles)
    if style == "bold":
        image = drawn.with_grid(image, 5 * side, offset, **{**pen, "width": 4, "opacity": 0.9})
    if style == "partial":
        pen["box"] = (150, 200, image.width - 250, image.height - 200)
    if style in ("dashed", "dots", "crosses"):
        pen["style"] = style
    truth = Truth("rect" if style == "rect" else "square", cell, offset)
    return drawn.with_grid(image, cell, offset, **pen), truth


def score(cases):
    marks, confidences, seconds = defaultdict(list), {True: [], False: []}, []
    for group, name, image, truth in cases:
        start = time.process_time()
        grid = find_grid(image, board=truth.kind == "board")
        seconds.append(time.process_time() - start)
        right = is_right(grid, truth)
        marks[group].append(right)
        confidences[right].append(grid.confidence)
        if not right:
            found = list(grid.to_dict().values())[:6]
            print(f"  missed: {name} ({group}):", *found, "for", np.round(truth.cell or 0, 2))
    for group, rights in sorted(marks.items()):
        print(f"{group:24}{sum(rights)} of {len(rights)}")
    for right, values in confidences.items():
        sure = sum(value >= 0.8 for value in values)
        unsure = sum(value < 0.5 for value in values)
        label = "right" if right else "wrong"
        print(f"{len(values)} {label}: confidence 0.8 or more for {sure}, under 0.5 for {unsure}")
    print(f"CPU seconds an image: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")


def samples():
    score(sample_cases())
    if sys.platform == "linux":
        import resource

        print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def clicks():
    for count, bad in ((3, 0), (4, 0), (5, 0), (5, 1), (6, 1)):
        rng = np.random.default_rng(count)
        results = []
        for _ in range(TRIALS):
            points = drawn.clicks(rng, count, offset=rng.uniform(0, 70, 2))
            points[:bad] += rng.uniform(10, 60, (bad, 2))
            grid = find_grid(points=points)
            results.append((abs(grid.cell[0] / 70 - 1) <= 0.01, grid.confidence))
        right, confidence = np.mean(results, axis=0)
        print(f"{count} clicks, {bad} bad: {right:.2%} within 1%, mean confidence {confidence:.3f}")


PARTS = {
    "samples": samples,
    "altered": lambda: score(altered_cases()),
    "drawn": lambda: score(drawn_cases()),
    "clicks": clicks,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}")
        PARTS[part]()
