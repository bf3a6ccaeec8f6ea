"""A picture after every stage, for --trace."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from mapgen.art.preview.sketch import sketch
from mapgen.errors import MapgenError
from mapgen.model.world import World
from mapgen.pipeline.running import publishing
from mapgen.pipeline.running.runner import Runner


@contextmanager
def snapshots(runner: Runner, target: Path, force: bool) -> Iterator[None]:
    """Sketch the world as the runner makes it. The pictures are kept when a stage fails, too."""
    numbers = count(1)
    with publishing.staging(target.absolute()) as folder:

        def draw(stage: str, world: World) -> None:
            stem = f"{next(numbers):02}_{stage}"
            for number, plane in enumerate(world.planes, 1):
                suffix = f"_plane{number}" if number > 1 else ""
                sketch(world, plane).save(folder / f"{stem}{suffix}.png", compress_level=1)

        runner.after_stage = draw
        try:
            yield
        except MapgenError:
            publishing.publish_pictures(folder, target.absolute(), force)
            raise
        publishing.publish_pictures(folder, target.absolute(), force)
