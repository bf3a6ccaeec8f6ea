"""The files that `mapgen grid` writes."""

from dataclasses import dataclass
from pathlib import Path

from mapgen.documents.writing import write_atomically
from mapgen.gridfinder import Grid, GridError, load_image
from mapgen.gridfinder.downloads import (
    Download,
    foundry_scene_file,
    is_overlay,
    overlay_file,
    own_suffix,
    universal_vtt_file,
    whole_cell_file,
)

_UNKNOWN_TO_FOUNDRY = (".tga", ".jfif")


@dataclass(frozen=True)
class Outputs:
    overlay: Path | None
    crop: Path | None
    uvtt: Path | None
    foundry: Path | None
    force: bool

    @property
    def are_wanted(self) -> bool:
        return any([self.overlay, self.crop, self.uvtt, self.foundry])


class Writer:
    """Writes the files asked for, and loses none that was there."""

    def __init__(self, outputs: Outputs, inputs: list[Path], *, into_folders: bool) -> None:
        self._outputs = outputs
        self._inputs = inputs
        self._into_folders = into_folders
        self._written: set[Path] = set()

    def write(self, source: Path, grid: Grid) -> list[Path]:
        written = []
        try:
            planned = self._planned(source, grid)
            for target, data in planned:
                self._check_replaceable(target, data)
            for target, data in planned:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, data)
                written.append(target)
        except OSError as error:
            raise GridError(f"cannot write the files for {source}: {error}") from None
        return written

    def _planned(self, source: Path, grid: Grid) -> list[tuple[Path, bytes]]:
        outputs, planned = self._outputs, []
        # Read again, since the search frees the pixels to save memory.
        image = load_image(source) if outputs.overlay or outputs.crop or outputs.uvtt else None
        if image and outputs.overlay:
            suffix = ".png" if self._is_folder(outputs.overlay) else outputs.overlay.suffix
            overlay = overlay_file(image, grid, source.stem, suffix)
            planned.append(self._placed(outputs.overlay, overlay))
        if image and outputs.crop:
            cells = whole_cell_file(image, grid, source.stem, own_suffix(image, source.suffix))
            planned.append((outputs.crop / cells.name, cells.data))
        if image and outputs.uvtt and not self._skips_uvtt(grid):
            planned.append(self._placed(outputs.uvtt, universal_vtt_file(image, grid, source.stem)))
        if outputs.foundry:
            planned.append(self._placed(outputs.foundry, foundry_scene_file(grid, source.name)))
        return planned

    def warnings(self, source: Path, grid: Grid) -> list[str]:
        found = []
        if self._outputs.uvtt and self._skips_uvtt(grid):
            found.append("No Universal VTT file was written: it cannot hold hexes.")
        if self._outputs.foundry and source.suffix.lower() in _UNKNOWN_TO_FOUNDRY:
            found.append(f"Foundry shows no {source.suffix} file; save it as PNG and run again.")
        return found

    def _skips_uvtt(self, grid: Grid) -> bool:
        """One hex map among many is no reason to fail."""
        return grid.kind == "hex" and self._into_folders

    def _is_folder(self, given: Path) -> bool:
        return self._into_folders or given.is_dir() or not given.suffix

    def _placed(self, given: Path, download: Download) -> tuple[Path, bytes]:
        return given / download.name if self._is_folder(given) else given, download.data

    def _check_replaceable(self, target: Path, data: bytes) -> None:
        if target.resolve() in self._written:
            raise GridError(f"two results would both be written to {target}")
        self._written.add(target.resolve())
        if not target.exists():
            return
        if any(path.exists() and target.samefile(path) for path in self._inputs):
            raise GridError(f"{target} is an input; choose another name for the output")
        if not target.is_file():
            raise GridError(f"{target} exists and is not a file")
        if not self._outputs.force:
            old = target.read_bytes()
            if old and old != data and not is_overlay(old):
                raise GridError(f"{target} exists; choose another name, or give --force")
