"""Pictures that are painted only when someone asks for them. Several come as one zip."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from mapgen.editing.copies import copy_of
from mapgen.model.output import Output
from mapgen.model.stage import Options, Stage
from mapgen.model.world import ExportedWorld, World
from mapgen.pipeline.running.runner import stage_random
from mapgen.stages.export.png import PngOptions, png
from mapgen.stages.export.preview import PreviewOptions, preview


def plain_picture(world: World, options: PngOptions) -> tuple[str, bytes]:
    return _written(world, png, options, "*.png", "pictures")


def lobby_picture(world: World) -> tuple[str, bytes]:
    return _written(world, preview, PreviewOptions(lobby=True), "*_lobby.png", "lobby")


def _written(
    world: World, stage: Stage[Any], options: Options, pattern: str, title: str
) -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="mapgen-") as folder:
        exported = ExportedWorld.of(copy_of(world), Output(Path(folder)))
        stage(exported, options, stage_random(world.seed, stage.name))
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
