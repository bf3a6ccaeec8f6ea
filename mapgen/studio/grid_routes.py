"""The routes behind the grid finder's page. Images are held in memory, and never fetched."""

import secrets
from typing import Any, Literal

import numpy as np
from PIL import Image
from starlette.responses import Response
from starlette.routing import Route

from mapgen import gridfinder
from mapgen.documents.text import MEGABYTE
from mapgen.gridfinder import Grid
from mapgen.gridfinder.hexes import hex_centres, hex_corners
from mapgen.gridfinder.images import opaque
from mapgen.model.stage import Options
from mapgen.studio.pictures import as_jpeg
from mapgen.studio.recent import Recent
from mapgen.studio.views import flattened
from mapgen.studio.web import Call, NotFound, download, jpeg, route

MAX_IMAGE_BYTES = 128 * MEGABYTE


class Question(Options):
    points: tuple[tuple[float, float], ...] = ()
    board: bool = False
    rect: bool = False


class FileRequest(Question):
    file: Literal["overlay", "cells", "uvtt"]
    stem: str = "map"


class GridRoutes:
    def __init__(self) -> None:
        self._images: Recent[Image.Image] = Recent(2)
        self._grids: Recent[Grid] = Recent(32)

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/images", self._upload, MAX_IMAGE_BYTES),
            route("GET", "/api/images/{image}", self._picture),
            route("POST", "/api/images/{image}/grid", self._answer),
            route("POST", "/api/images/{image}/file", self._file),
        ]

    def _upload(self, call: Call) -> dict[str, Any]:
        image_id = secrets.token_hex(8)
        image = self._images.put(image_id, gridfinder.load_image(call.body))
        return {"id": image_id, "size": image.size}

    def _image(self, call: Call) -> Image.Image:
        if (image := self._images.find(call.path["image"])) is None:
            raise NotFound("The studio no longer has that image. Open it again.")
        return image

    def _picture(self, call: Call) -> Response:
        """The image as the finder sees it: browsers read no TGA, and may turn a photo otherwise."""
        return jpeg(as_jpeg(opaque(self._image(call))))

    def _grid(self, call: Call, asked: Question) -> Grid:
        image = self._image(call)
        return self._grids.get(
            (call.path["image"], asked.points, asked.board, asked.rect),
            lambda: gridfinder.find_grid(
                image, points=asked.points, board=asked.board, rect=asked.rect
            ),
        )

    def _answer(self, call: Call) -> dict[str, Any]:
        grid = self._grid(call, call.form(Question))
        tabletops = gridfinder.tabletop_settings(grid)
        return grid.to_dict() | {"tabletops": tabletops, "lines": _lines(grid)}

    def _file(self, call: Call) -> Response:
        asked = call.form(FileRequest)
        image, grid = self._image(call), self._grid(call, asked)
        if asked.file == "uvtt":
            made = gridfinder.universal_vtt_file(image, grid, asked.stem)
        else:
            make = gridfinder.whole_cell_file if asked.file == "cells" else gridfinder.overlay_file
            made = make(image, grid, asked.stem)
        return download(made.name, made.data)


def _lines(grid: Grid) -> list[list[float]]:
    """The grid as polylines."""
    if grid.cell is None or grid.offset is None or grid.image_size is None:
        return []
    cell, first, size = grid.cell, grid.offset, grid.image_size
    if grid.kind == "hex":
        if is_flat := grid.hex_top == "flat":
            cell, first, size = cell[::-1], first[::-1], size[::-1]
        halves = hex_centres(cell, first, size, margin=1)[:, None] + hex_corners(cell)[:4]
        return [flattened(half[:, ::-1] if is_flat else half) for half in halves]
    (left, top), (right, bottom) = (0.0, 0.0), np.array(size, dtype=float)
    if grid.kind == "board":
        left, top = first
        right, bottom = np.add(first, np.multiply(cell, (grid.cols or 0, grid.rows or 0)))
    columns = [[(x, top), (x, bottom)] for x in np.arange(first[0], right + 0.5, cell[0])]
    rows = [[(left, y), (right, y)] for y in np.arange(first[1], bottom + 0.5, cell[1])]
    return [flattened(np.array(line)) for line in columns + rows]
