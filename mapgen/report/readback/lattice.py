"""Measuring the lattice of a written plane, and comparing it with the one declared."""

import math

import numpy as np
from numpy.typing import NDArray

from mapgen.errors import CheckFailed
from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.lattices import (
    SAMPLES_A_REGION,
    Chunks,
    FoundLattice,
    chunks_through,
    lattices_from_borders,
    lattices_from_points,
)
from mapgen.model.parts import Lattice
from mapgen.report.readback.written_plane import WrittenPlane

_PITCH_TOLERANCE = 0.01


def check_plane(written: WrittenPlane, declared: Lattice) -> str:
    """Measure first, then compare. Returns what was measured, or raises CheckFailed."""
    size, count = (written.width, written.height), len(written.centres)
    from_centres = lattices_from_points(written.centres, size, count)
    from_borders = lattices_from_borders(sampled_owners(written), size, count)
    lattice = _matching(from_centres, declared, f"{written.source}: the province centres")
    _matching(from_borders, declared, f"{written.source}: the borders")
    report = _described(lattice, count)
    if declared.chunk:
        chunks = _checked_chunks(written, lattice, declared)
        report += f", {_chunks_described(chunks, tilted=not lattice.shape)}"
    return report


def sampled_owners(written: WrittenPlane) -> NDArray[np.int64]:
    """Province numbers at evenly spaced pixels, as rows from the top."""
    size = (written.width, written.height)
    spacing = math.sqrt(math.prod(size) / len(written.centres)) / SAMPLES_A_REGION
    x, y = (np.linspace(0, side, math.ceil(side / spacing), False, dtype=int) for side in size)
    return written.owners.at(x, written.height - 1 - y[:, None])


def _matching(found: list[FoundLattice], declared: Lattice, subject: str) -> FoundLattice:
    steps = np.array([declared.across, declared.down])
    for lattice in found:
        # Any basis of the same lattice will do: whole multiples, with a determinant of 1.
        (a, b), (c, d) = change = _in_steps_of(lattice, declared)
        misses = np.linalg.norm(change @ lattice.steps - steps, axis=1)
        is_close = misses <= _PITCH_TOLERANCE * np.linalg.norm(steps, axis=1)
        if abs(a * d - b * c) == 1 and is_close.all():
            return lattice
    measured = f"steps of {_steps_described(found[0].steps)}" if found else "no lattice"
    raise CheckFailed(
        f"{subject} show {measured}, but the layout declares steps of {_steps_described(steps)}"
    )


def _checked_chunks(written: WrittenPlane, lattice: FoundLattice, declared: Lattice) -> Chunks:
    """The chunks that the starts show, if each declared chunk has one start in the same place."""
    assert declared.chunk
    expected = Chunks(*declared.chunk, declared.stagger)
    complaint = f"but the layout declares {_chunks_described(expected)}"
    if len(written.starts) * expected.area != len(written.centres):
        counts = f"{len(written.starts)} starts in {len(written.centres)} provinces"
        raise CheckFailed(f"{written.source}: there are {counts}, {complaint}")
    starts = lattice.sites(written.centres)[np.array(written.starts) - 1]
    # The way round the picture leads from a start to a start too.
    laps = lattice.waves.T
    between = np.concatenate([starts - starts[0], laps[list(written.wraps)]])
    # A single row of chunks between open edges is as high as the picture.
    found = chunks_through(between) or chunks_through(np.concatenate([between, laps]))
    assert found
    chunk_steps = np.array([(expected.columns, 0), (expected.stagger, expected.rows)])
    chunk_steps = chunk_steps @ _in_steps_of(lattice, declared)
    in_chunks = between @ np.linalg.inv(chunk_steps)
    if not np.allclose(in_chunks, np.rint(in_chunks)):
        shown = _chunks_described(found, tilted=not lattice.shape)
        raise CheckFailed(f"{written.source}: the starts show {shown}, {complaint}")
    return found


def _in_steps_of(lattice: FoundLattice, declared: Lattice) -> Floats:
    """The declared steps as the nearest whole numbers of measured steps."""
    steps = np.array([declared.across, declared.down])
    return np.asarray(np.rint(steps @ np.linalg.inv(lattice.steps)))


def _described(lattice: FoundLattice, count: int) -> str:
    across, down = np.linalg.norm(lattice.steps, axis=1)
    shape = "{}x{}".format(*lattice.shape) if lattice.shape else f"{count} tilted"
    return f"{shape} provinces at {across:.4g}x{down:.4g} px"


def _chunks_described(chunks: Chunks, *, tilted: bool = False) -> str:
    if tilted:
        return f"chunks of {chunks.area}"
    stagger = f" staggered by {chunks.stagger}" if chunks.stagger else ""
    return f"{chunks.columns}x{chunks.rows} chunks{stagger}"


def _steps_described(steps: Floats) -> str:
    return " and ".join(f"({x:.4g}, {y:.4g})" for x, y in steps.round(1) + 0.0) + " px"
