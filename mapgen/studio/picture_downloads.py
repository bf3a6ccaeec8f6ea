"""Pictures that are painted only when someone asks for them. Several come as one zip."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mapgen.art.atlas.options import AtlasOptions
from mapgen.editing.copies import copy_of
from mapgen.exporting.pictures import PngOptions, write_pngs, write_previews, write_svgs
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld, World


def plain_picture(world: World, options: PngOptions) -> tuple[str, bytes]:
    return _written(world, partial(write_pngs, options=options), "*.png", "pictures")


def vector_picture(world: World, options: AtlasOptions) -> tuple[str, bytes]:
    return _written(world, partial(write_svgs, options=options), "*.svg", "vector_art")


def lobby_picture(world: World) -> tuple[str, bytes]:
    return _written(world, write_previews, "*_lobby.png", "lobby")


def _written(
    world: World, write: Callable[[World], None], pattern: str, title: str
) -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="mapgen-") as folder:
        write(ExportedWorld.of(copy_of(world), Output(Path(folder))))
        files = sorted(Path(folder).glob(pattern))
        if len(files) == 1:
            return files[0].name, files[0].read_bytes()
        return f"{world.name}_{title}.zip", zipped({path.name: path for path in files})


def zipped(files: dict[str, Path]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in files.items():
            archive.write(path, name)
    return stream.getvalue()
