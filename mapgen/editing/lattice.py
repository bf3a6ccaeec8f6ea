"""Keeping a plane's declared lattice true when an edit moves starts and centres off it."""

from dataclasses import replace

import numpy as np

from mapgen.dominions.numbering import numbers, scan_order
from mapgen.dominions.ownership import Ownership
from mapgen.errors import CheckFailed
from mapgen.model.plane import Plane
from mapgen.report.readback.lattice import check_plane
from mapgen.report.readback.written_plane import WrittenPlane


def narrow_lattice(plane: Plane) -> None:
    """Declare no more than can still be measured: give up the chunks first, then the lattice."""
    if plane.lattice is None:
        return
    ordered = scan_order(plane)
    as_written = WrittenPlane(
        "the edited map",
        *plane.torus.size,
        plane.torus.wraps,
        centres=np.array([province.centre for province in ordered]),
        starts=[number for number, each in enumerate(ordered, 1) if each.start is not None],
        links=set(),
        owners=Ownership.from_ids(plane.ownership(), numbers(plane)),
    )
    for claim in dict.fromkeys([plane.lattice, replace(plane.lattice, chunk=None, stagger=0)]):
        try:
            check_plane(as_written, claim)
        except CheckFailed:
            continue
        plane.lattice = claim
        return
    plane.lattice = None
