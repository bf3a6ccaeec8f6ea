"""The `grid` stage: the grid finder must find the layout's lattice in the written map."""

import math
from typing import TYPE_CHECKING

import numpy as np

from mapgen.errors import CheckFailed
from mapgen.gridfinder.lattices import (
    SAMPLES_A_REGION,
    Chunks,
    FoundLattice,
    chunks_through,
    lattices_from_borders,
    lattices_from_points,
)
from mapgen.model.parts import Lattice
from mapgen.model.stage import Options, stage
from mapgen.stages.validate.written import SKIPPED, WrittenPlane, read_written

if TYPE_CHECKING:
    from numpy.random import Generator

    from mapgen.model.world import World

_PITCH_TOLERANCE = 0.01


@stage("validate")
def grid(world: "World", options: Options, rng: "Generator") -> "World":
    """Measure the lattice in the written files, from centres and from borders."""
    written = [read_written(world, plane) for plane in world.planes]
    if not all(written):
        world.output.verified["grid"] = SKIPPED
        return world
    players = sum(len(each.starts) for each in written if each)
    reports = [
        check_plane(each, plane.lattice, players)
        for plane, each in zip(world.planes, written, strict=True)
        if each and plane.lattice
    ]
    world.output.verified["grid"] = "; ".join(reports) or "skipped: the layout declares no lattice"
    return world


def check_plane(written: WrittenPlane, declared: Lattice, players: int) -> str:
    """Measure first, then compare. Returns what was measured, or raises CheckFailed."""
    size, count = (written.width, written.height), len(written.centres)
    from_centres = lattices_from_points(written.centres, size, count)
    from_borders = lattices_from_borders(sampled_owners(written), size, count)
    lattice = _matching(from_centres, declared, f"{written.source}: the province centres")
    _matching(from_borders, declared, f"{written.source}: the borders")
    report = _described(lattice, count)
    if declared.chunk and (chunks := _checked_chunks(written, lattice, declared, players)):
        report += f", {_chunks_described(chunks, lattice)}"
    return report


def sampled_owners(written: WrittenPlane) -> "np.typing.NDArray[np.int64]":
    """Province numbers at evenly spaced pixels, as rows from the top."""
    size = (written.width, written.height)
    spacing = math.sqrt(math.prod(size) / len(written.centres)) / SAMPLES_A_REGION
    x, y = (np.linspace(0, side, math.ceil(side / spacing), False, dtype=int) for side in size)
    return written.owners.at(x, written.height - 1 - y[:, None])


def _matching(found: list[FoundLattice], declared: Lattice, subject: str) -> FoundLattice:
    steps = np.array([declared.across, declared.down])
    for lattice in found:
        # Any basis of the same lattice will do: whole multiples, with a determinant of 1.
        (a, b), (c, d) = change = np.rint(steps @ np.linalg.inv(lattice.steps))
        misses = np.linalg.norm(change @ lattice.steps - steps, axis=1)
        is_close = misses <= _PITCH_TOLERANCE * np.linalg.norm(steps, axis=1)
        if abs(a * d - b * c) == 1 and is_close.all():
            return lattice
    measured = f"steps of {_steps_described(found[0].steps)}" if found else "no lattice"
    raise CheckFailed(
        f"{subject} show {measured}, but the layout declares steps of {_steps_described(steps)}"
    )


def _checked_chunks(
    written: WrittenPlane, lattice: FoundLattice, declared: Lattice, players: int
) -> Chunks | None:
    """The chunks that the starts show; None where too few starts lie on this plane to tell."""
    assert declared.chunk
    if not written.starts:
        return None
    starts = lattice.sites(written.centres)[np.array(written.starts) - 1]
    # The way round the picture leads from a start to a start too.
    laps = lattice.waves.T
    between = np.concatenate([starts - starts[0], laps[list(written.wraps)]])
    found = chunks_through(between) or chunks_through(np.concatenate([between, laps]))
    assert found
    (columns, rows), steps = declared.chunk, np.array([declared.across, declared.down])
    change = np.rint(steps @ np.linalg.inv(lattice.steps))
    in_chunks = between @ np.linalg.inv(np.array([(columns, 0), (declared.stagger, rows)]) @ change)
    # Neutral chunks and starts on other planes leave gaps, but never in most of the chunks.
    is_too_fine = found.area > columns * rows and 2 * players * columns * rows < len(
        written.centres
    )
    if is_too_fine or not np.allclose(in_chunks, np.rint(in_chunks)):
        expected = _chunks_described(Chunks(columns, rows, declared.stagger), None)
        raise CheckFailed(
            f"{written.source}: the starts show {_chunks_described(found, lattice)}, "
            f"but the layout declares {expected}"
        )
    return found if found.area == columns * rows else None


def _described(lattice: FoundLattice, count: int) -> str:
    across, down = np.linalg.norm(lattice.steps, axis=1)
    shape = "{}x{}".format(*lattice.shape) if lattice.shape else f"{count} tilted"
    return f"{shape} provinces at {across:.4g}x{down:.4g} px"


def _chunks_described(chunks: Chunks, lattice: FoundLattice | None) -> str:
    if lattice and not lattice.shape:
        return f"chunks of {chunks.area}"
    stagger = f" staggered by {chunks.stagger}" if chunks.stagger else ""
    return f"{chunks.columns}x{chunks.rows} chunks{stagger}"


def _steps_described(steps: "np.typing.NDArray[np.floating]") -> str:
    return " and ".join(f"({x:.4g}, {y:.4g})" for x, y in steps.round(1) + 0.0) + " px"
