"""Carrying out `mapgen grid`: its inputs, and one image or many."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from mapgen.cli.grid_files import Outputs, Writer
from mapgen.cli.grid_text import description, table
from mapgen.cli.terminal import printable
from mapgen.documents.text import MEGABYTE, read_text
from mapgen.errors import InputError
from mapgen.gridfinder import (
    Grid,
    GridError,
    find_grid,
    parse_points,
    tabletop_settings,
    tabletop_warnings,
)
from mapgen.gridfinder.grid import Pair
from mapgen.gridfinder.images import SUFFIXES


@dataclass(frozen=True)
class Request:
    images: tuple[Path, ...]
    typed_points: tuple[str, ...]
    point_file: Path | None
    board: bool
    rect: bool
    hexes: bool
    choose: int
    scale: float
    outputs: Outputs


@dataclass(frozen=True)
class _Answer:
    grid: Grid
    files: list[Path]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.grid.to_dict(),
            "tabletops": tabletop_settings(self.grid),
            "files": list(map(str, self.files)),
            "warnings": self.warnings,
        }


def run(request: Request, *, as_json: bool) -> int:
    """Print the answer and return the exit status."""
    points = [typed_point(text) for text in request.typed_points]
    if request.point_file:
        points += read_points(request.point_file)
    if len(request.images) > 1 or any(map(os.path.isdir, request.images)):
        if points:
            raise GridError("points belong to one image; give a single image with them")
        if request.choose:
            raise GridError("runners-up belong to one image; give a single image with --choose")
        return _run_many(request, as_json)
    if not request.images and request.outputs.are_wanted:
        raise GridError("--overlay, --crop, --uvtt and --foundry need an image")
    path = request.images[0] if request.images else None
    inputs = [*request.images, *filter(None, [request.point_file])]
    answer = _answer(request, path, points, Writer(request.outputs, inputs, into_folders=False))
    click.echo(json.dumps(answer.to_dict()) if as_json else description(answer.grid, answer.files))
    for warning in answer.warnings:
        click.echo(f"warning: {printable(warning)}", err=True)
    return int(answer.grid.kind == "none")


def _run_many(request: Request, as_json: bool) -> int:
    from rich.console import Console
    from rich.progress import track

    paths = [path for given in request.images for path in _images_in(given)]
    writer = Writer(request.outputs, paths, into_folders=True)
    console = Console(stderr=True)
    results: list[dict[str, Any]] = []
    for path in track(paths, "Finding grids", console=console, disable=not console.is_terminal):
        if not console.is_terminal:
            click.echo(printable(f"[{len(results) + 1}/{len(paths)}] {path}"), err=True)
        try:
            results.append({"file": str(path), **_answer(request, path, [], writer).to_dict()})
        except GridError as error:
            results.append({"file": str(path), "error": str(error)})
        except MemoryError:
            results.append({"file": str(path), "error": f"{path}: out of memory"})
    click.echo(json.dumps({"images": results}) if as_json else table(results))
    for result in results:
        for warning in result.get("warnings", []):
            click.echo(printable(f"warning: {result['file']}: {warning}"), err=True)
    errors = [result["error"] for result in results if "error" in result]
    for message in errors:
        click.echo(f"error: {printable(message)}", err=True)
    return 2 if errors else int(any(result["kind"] == "none" for result in results))


def _answer(request: Request, path: Path | None, points: list[Pair], writer: Writer) -> _Answer:
    grid = find_grid(
        path,
        points=points,
        board=request.board,
        rect=request.rect,
        hexes=request.hexes,
        choose=request.choose,
        scale=request.scale,
    )
    if path is None or grid.kind == "none":
        return _Answer(grid, [], [])
    files = writer.write(path, grid)
    return _Answer(grid, files, tabletop_warnings(grid) + writer.warnings(path, grid))


def _images_in(given: Path) -> list[Path]:
    try:
        if not given.is_dir():
            return [given]
        found = [p for p in given.iterdir() if p.suffix.lower() in SUFFIXES and p.name[0] != "."]
    except OSError as error:
        raise GridError(f"cannot read {given}: {error.strerror}") from None
    if not found:
        raise GridError(f"the folder {given} has no PNG, JPEG, WebP, TGA, BMP or GIF images")
    return sorted(found)


_LARGEST_FILE = 4 * MEGABYTE
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def typed_point(text: str) -> Pair:
    try:
        (point,) = parse_points(text)
    except ValueError:
        raise InputError(f"--point {text[:40]!r} is not X,Y, such as 140,70.5") from None
    return point


def read_points(path: Path) -> list[Pair]:
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(f"{path} is a workbook; save the sheet as CSV")
    try:
        return parse_points(read_text(path, _LARGEST_FILE))
    except GridError as error:
        raise InputError(f"{path}: {error}") from None
