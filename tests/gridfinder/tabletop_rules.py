"""Each tabletop's grid, drawn over a picture from the settings alone and by its own rules.

Nothing here comes from mapgen. Foundry's rules are those of its `getCenterPoint` and
`getDimensions`; Roll20's first hex is whole and in the corner of the page.
"""

import numpy as np
from PIL import Image, ImageDraw

ROOT3 = np.sqrt(3)


def _squares(size, canvas):
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    counts = np.ceil(np.divide(canvas, size)).astype(int)
    return np.array([(corners + place) * size for place in np.ndindex(*counts)])


def _hexes(size, canvas, columns, even):
    angles = np.radians(np.arange(30, 391, 60))
    corners = size / ROOT3 * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    count = int(max(canvas) / size * 1.2) + 2
    outlines = []
    for row, place in np.ndindex(count, count):
        starts_with_half = even == ((row + 1) % 2 == 0)
        centre = (place + (0 if starts_with_half else 0.5), 2 / ROOT3 * (0.75 * row + 0.5))
        outlines.append(corners + np.multiply(centre, size))
    return np.array(outlines)[..., :: -1 if columns else 1]


def _in_picture(outlines, canvas, corner, shown_size, picture):
    """The cells that lie wholly on the canvas and the picture, in the picture's pixels."""
    # Sizes are rounded to whole pixels, so a cell at the edge may overhang by a few.
    on_canvas = ((outlines >= -3) & (outlines <= np.add(canvas, 3))).all(axis=(1, 2))
    outlines = (outlines[on_canvas] - corner) * np.divide(picture.size, shown_size)
    return outlines[((outlines >= -3) & (outlines <= np.add(picture.size, 3))).all(axis=(1, 2))]


def foundry_cells(picture, scene):
    """`scene` is a scene file's content."""
    kind, size = scene["grid"]["type"], scene["grid"]["size"]
    canvas = (scene["width"], scene["height"])
    assert scene["padding"] == 0 and size >= 50
    corner = (-scene["background"]["offsetX"], -scene["background"]["offsetY"])
    outlines = _squares(size, canvas) if kind == 1 else _hexes(size, canvas, kind > 3, kind % 2)
    return _in_picture(outlines, canvas, corner, canvas, picture)


def roll20_cells(picture, settings):
    kind, size = settings.get("grid_type"), 70 * settings["cell_width"]
    page = (70 * settings["page_width"], 70 * settings["page_height"])
    outlines = _hexes(size, page, kind == "Hex (H)", True) if kind else _squares(size, page)
    corner = (settings["image_left"], settings["image_top"])
    shown_size = (settings["image_width"], settings["image_height"])
    return _in_picture(outlines, page, corner, shown_size, picture)


def share_on_ink(picture, cells):
    """How much of the cells' outlines falls on the picture's black lines."""
    mask = Image.new("1", picture.size)
    for outline in cells:
        ImageDraw.Draw(mask).line(outline.ravel().tolist(), fill=1)
    # About halfway from the ink at 0 to the ground at 130.
    return float((np.asarray(picture.convert("L"))[np.asarray(mask)] < 70).mean())
