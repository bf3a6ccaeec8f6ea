"""What an atlas adds to the painting: the one description that the PNG and the SVG work from.

All coordinates and sizes are in the plane's pixels. A page may reach across a seam.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mapgen.art.atlas.page import Page
from mapgen.art.painters.lettering import Face, Word
from mapgen.art.painters.raster import Artwork
from mapgen.art.scene.description import Scene, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Drawing
from mapgen.model.parts import Province
from mapgen.model.places import Place, Region, Town
from mapgen.model.torus import Points


class Style(NamedTuple):
    face: Face
    colour: Tint
    halo: Tint | None
    capitals: bool = False
    halo_width: float = 1
    """Up to 1.5 times the usual."""


class PlacedLabel(NamedTuple):
    place: Place | Province | None
    """None for the title and the like."""
    kind: str
    """A region's kind, or `capital`, `town`, `river`, `road`, `lane` or `province`."""
    text: str
    middle: tuple[float, float]
    """What `label_at` sets."""
    box: tuple[float, float, float, float]
    """Left, top, right and bottom."""
    turn: float
    """Clockwise at its middle, in radians."""
    size: float
    tracking: float
    """The space that is added between its letters."""
    style: Style
    lines: list[tuple[str, Points]]
    """Each line's text, as it is written, and its baseline, which is straight or an arc."""
    words: list[Word]


class Area(NamedTuple):
    """A region's tint."""

    region: Region
    colour: str
    edge: str
    """Of the band."""
    polygons: list[list[Points]]
    """Each an outline and its holes. Where the page cuts them they run on a little beyond it."""
    opacity: float
    """Of the tint, which lies on the ground, under rivers and trees."""
    band: float
    """The width of the band inside its edge."""


class Figure(NamedTuple):
    """A town's mark, the compass or the like."""

    name: str
    drawings: Sequence[Drawing]
    labels: list[PlacedLabel]
    town: Town | None = None


@dataclass(frozen=True, eq=False)
class Atlas:
    art: Artwork
    scene: Scene
    """The artwork's, with the provinces' borders as the options want them."""
    page: Page
    areas: list[Area]
    frontiers: list[Strokes]
    marks: list[Figure]
    labels: list[PlacedLabel]
    furniture: list[Figure]


BAND_STEPS = ((1, 0.18), (0.64, 0.27), (0.32, 0.55))
"""A band is several strips, each with its share of the width and its opacity."""
