from dataclasses import replace

import numpy as np
import pytest

import mapgen
from mapgen.dominions.ownership import Ownership
from mapgen.errors import CheckFailed
from mapgen.model.output import Output
from mapgen.model.parts import Lattice
from mapgen.model.world import ExportedWorld
from mapgen.report.readback.lattice import check_plane
from mapgen.report.readback.written import read_written
from mapgen.stages.validate.grid import grid
from tests.making import BARE

D6M = {"dominions": {"image": "d6m"}}


def built(folder, players, export=D6M, wrap="both", tessellate="centroid", **chunks):
    """A small map, with its files open to the validation again."""
    preset = {
        "players": players,
        "wrap": wrap,
        "layout": {"chunks": {"pitch": 64, **chunks}},
        "populate": ["terrain"],
        "tessellate": tessellate,
        "theme": BARE,
        "export": export,
        "validate": ["readback"],
    }
    world = mapgen.build(preset, seed=1, out=folder)
    return ExportedWorld.of(world, Output(folder / world.name))


def verdict(world):
    return grid(world, grid.options(), None).output.verified["grid"]


@pytest.mark.parametrize(
    ("players", "options", "expected"),
    [
        (8, {}, "16x8 provinces at 64x64 px, 4x4 chunks"),
        (8, {"export": "svg", "jitter": 0}, "16x8 provinces at 64x64 px, 4x4 chunks"),
        (2, {"export": "dominions", "wrap": "none"}, "8x4 provinces at 64x64 px"),
        (4, {"upright": True, "size": [5, 3]}, "10x6 provinces at 64x64 px, 5x3 chunks"),
        (4, {"wrap": "x", "stagger": 1}, "8x8 provinces at 64x64 px"),
        (
            8,
            {"upright": True, "stagger": 1},
            "8x16 provinces at 64x64 px, 4x4 chunks staggered by 1",
        ),
        (5, {"jitter": 0.25}, "80 tilted provinces at 64.18x64.18 px, chunks of 16"),
        (2, {"tessellate": "voronoi", "size": [3, 3]}, "chunks of 9"),
        (3, {"upright": True}, "8x8 provinces at 64x64 px"),
        (4, {"caves": True}, "4x4 chunks; 6x6 provinces at 64x64 px"),
        (2, {"export": "preview"}, "neither a .map nor an SVG was exported"),
    ],
)
def test_what_is_measured(tmp_path, players, options, expected):
    assert verdict(built(tmp_path, players, **options)).endswith(expected)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    world = built(tmp_path_factory.mktemp("maps"), 8)
    return read_written(world, world.surface), world.surface.lattice


def test_any_basis_of_the_lattice_will_do(good):
    assert check_plane(good[0], Lattice((0, -64), (64, 64))).startswith("16x8")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"across": (65, 0)}, r"centres show steps of \(64, 0\) and \(0, 64\)"),
        ({"across": (128, 0), "down": (0, 32)}, "centres show"),
        ({"across": (128, 0)}, "centres show"),
        ({"down": (32, 64)}, "centres show"),
        ({"chunk": (2, 4)}, "8 starts in 128 provinces"),
        ({"chunk": (8, 2)}, "starts show 4x4 chunks, but the layout declares 8x2"),
        ({"stagger": 2}, "starts show 4x4 chunks, but .* staggered by 2"),
    ],
)
def test_a_wrong_declaration_fails(good, change, complaint):
    with pytest.raises(CheckFailed, match=complaint):
        check_plane(good[0], replace(good[1], **change))


def test_a_stretched_picture_fails(tmp_path):
    world = built(tmp_path, 4, "svg")
    path = world.output.path(f"{world.name}.svg")
    path.write_bytes(path.read_bytes().replace(b'width="512"', b'width="528"', 1))
    with pytest.raises(CheckFailed, match=r"\.svg: the province centres show steps of \(66, 0\)"):
        verdict(world)


def test_an_evenly_stretched_map_fails(good):
    written, declared = good
    rows = written.ownership[::-1, np.arange(1044) * 1024 // 1044]
    centres = written.centres * (1044 / 1024, 1)
    stretched = replace(written, width=1044, centres=centres, owners=Ownership.from_rows(rows))
    with pytest.raises(CheckFailed, match=r"show steps of \(65.2, 0\)"):
        check_plane(stretched, declared)


def test_a_centre_on_its_neighbours_site_fails(good):
    centres = good[0].centres.copy()
    centres[40] = centres[41] + 2
    with pytest.raises(CheckFailed, match="centres show no lattice"):
        check_plane(replace(good[0], centres=centres), good[1])


def test_borders_of_another_scale_fail(good):
    rows = good[0].ownership[::-1, np.arange(1024) * 7 // 8]
    with pytest.raises(CheckFailed, match="the borders show"):
        check_plane(replace(good[0], owners=Ownership.from_rows(rows)), good[1])


def test_a_moved_start_fails(good):
    first, *others = good[0].starts
    beside = next(sum(link) - first for link in sorted(good[0].links) if first in link)
    with pytest.raises(CheckFailed, match="the starts show"):
        check_plane(replace(good[0], starts=[beside, *others]), good[1])


def test_nothing_declared_is_nothing_to_measure(tmp_path):
    world = built(tmp_path, 2)
    world.surface.lattice = None
    assert verdict(world) == "skipped: the layout declares no lattice"
