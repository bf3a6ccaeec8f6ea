"""The routes behind the grid finder's page. Images are held in memory, and never fetched."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Literal

import numpy as np
from starlette.responses import Response
from starlette.routing import Route

from mapgen import gridfinder
from mapgen.documents.text import MEGABYTE
from mapgen.errors import InputError
from mapgen.gridfinder import Grid
from mapgen.gridfinder.finder import Wanted, find_in
from mapgen.gridfinder.hexes import hex_outlines
from mapgen.gridfinder.images import SUFFIXES, usual_suffix
from mapgen.gridfinder.reductions import Greys, Thumbnail
from mapgen.model.stage import Options
from mapgen.studio.cache import SharedCache
from mapgen.studio.jpeg import as_jpeg
from mapgen.studio.web import Call, NotFound, download, flattened, jpeg, route

MAX_IMAGE_BYTES = 128 * MEGABYTE
_LONGEST_SIDE_SHOWN = 8192


class Question(Options):
    points: tuple[tuple[float, float], ...] = ()
    board: bool = False
    rect: bool = False
    hexes: bool = False
    choose: int = 0
    scale: float = 1


class FileRequest(Question):
    file: Literal["overlay", "cells", "uvtt", "foundry"]
    stem: str = "map"
    suffix: str = ".png"
    """Of the picture's own name, by which a Foundry scene refers to it."""


@dataclass(frozen=True)
class _Upload:
    """Not the pixels, which can be a hundred times the size of the file."""

    content: bytes
    greys: Greys


class GridRoutes:
    def __init__(self) -> None:
        self._images: SharedCache[_Upload] = SharedCache(2)
        self._grids: SharedCache[Grid] = SharedCache(32)

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/images", _within_memory(self._upload), MAX_IMAGE_BYTES),
            route("GET", "/api/images/{image}", _within_memory(self._picture)),
            route("POST", "/api/images/{image}/grid", _within_memory(self._answer)),
            route("POST", "/api/images/{image}/file", _within_memory(self._file)),
        ]

    def _upload(self, call: Call) -> dict[str, Any]:
        image_id = secrets.token_hex(8)
        upload = self._images.put(image_id, _Upload(call.body, Greys.of(call.body)))
        name = call.query.get("name", "map")
        # A tabletop knows a picture by its suffix, which a web address often lacks.
        if PurePath(name).suffix.lower() not in SUFFIXES:
            name += usual_suffix(call.body)
        return {"id": image_id, "size": upload.greys.size, "name": name}

    def _image(self, call: Call) -> _Upload:
        if (upload := self._images.find(call.path["image"])) is None:
            raise NotFound("The studio no longer has that image. Open it again.")
        return upload

    def _picture(self, call: Call) -> Response:
        """The image as the finder sees it: browsers read no TGA, and may turn a photo otherwise."""
        return jpeg(as_jpeg(Thumbnail.of(self._image(call).content, _LONGEST_SIDE_SHOWN).image))

    def _grid(self, call: Call, asked: Question) -> Grid:
        upload = self._image(call)
        wanted = Wanted(asked.board, asked.rect, asked.hexes, asked.choose, asked.scale)
        return self._grids.get(
            (call.path["image"], asked.points, wanted),
            lambda: find_in(upload.content, upload.greys, asked.points, wanted),
        )

    def _answer(self, call: Call) -> dict[str, Any]:
        asked = call.form(Question)
        grid = self._grid(call, asked)
        first = self._grid(call, asked.model_copy(update={"choose": 0, "scale": 1}))
        return grid.to_dict() | {
            "tabletops": gridfinder.tabletop_settings(grid),
            "warnings": gridfinder.tabletop_warnings(grid),
            "choices": [each.to_dict() for each in (first, *first.runners_up) if first.runners_up],
            "lines": _lines(grid),
        }

    def _file(self, call: Call) -> Response:
        asked = call.form(FileRequest)
        image, grid = self._image(call).content, self._grid(call, asked)
        if asked.file == "foundry":
            made = gridfinder.foundry_scene_file(grid, asked.stem + asked.suffix)
        elif asked.file == "uvtt":
            made = gridfinder.universal_vtt_file(image, grid, asked.stem)
        elif asked.file == "cells":
            made = gridfinder.whole_cell_file(image, grid, asked.stem)
        else:
            made = gridfinder.overlay_file(image, grid, asked.stem)
        return download(made.name, made.data)


def _within_memory(handler: Callable[[Call], Any]) -> Callable[[Call], Any]:
    def guarded(call: Call) -> Any:
        try:
            return handler(call)
        except MemoryError:
            raise InputError("Out of memory. Close other programs, or scale it down.") from None

    return guarded


def _lines(grid: Grid) -> list[list[float]]:
    """The grid as polylines."""
    if grid.cell is None or grid.offset is None or grid.image_size is None:
        return []
    cell, first, size = grid.cell, grid.offset, grid.image_size
    if grid.hex_top:
        return [flattened(outline) for outline in hex_outlines(cell, first, size, grid.hex_top)]
    (left, top), (right, bottom) = (0.0, 0.0), np.array(size, dtype=float)
    if grid.kind == "board":
        left, top = first
        right, bottom = np.add(first, np.multiply(cell, (grid.cols or 0, grid.rows or 0)))
    columns = [[(x, top), (x, bottom)] for x in np.arange(first[0], right + 0.5, cell[0])]
    rows = [[(left, y), (right, y)] for y in np.arange(first[1], bottom + 0.5, cell[1])]
    return [flattened(np.array(line)) for line in columns + rows]
