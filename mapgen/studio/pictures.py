"""The painted planes, as JPEG."""

import hashlib
import io
import threading

from PIL import Image

from mapgen.art.painters.retouching import Appearance, Painting
from mapgen.art.preview.own_art import own_picture, shows_own_art
from mapgen.documents.writing import write_atomically
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.studio.cache import SharedCache
from mapgen.studio.history import SavedMap
from mapgen.studio.jpeg import Jpeg, as_jpeg
from mapgen.studio.own_pictures import digest_of, is_authored
from mapgen.studio.store import MapStore
from mapgen.studio.web import NotFound

_THUMBNAIL = (480, 360)


def picture_key(world: World, plane: Plane) -> str:
    """Equal for as long as the picture is, so that a new name costs no painting."""
    shown: object
    if is_authored(world, plane):
        shown = digest_of(world), world.planes.index(plane)
    else:
        shown = shows_own_art(world), Appearance.of(world, plane)
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]


class Pictures:
    def __init__(self, store: MapStore) -> None:
        self._store = store
        self._encoded: SharedCache[bytes] = SharedCache(16)
        # Enough for the map on show to outlast the thumbnails of four candidates.
        self._latest: SharedCache[tuple[Painting, Jpeg]] = SharedCache(5)
        self._filing = threading.Lock()

    def picture(self, entry: SavedMap, revision: str, index: int, winter: bool) -> bytes:
        world = self._store.world(entry, revision)
        if index >= len(world.planes):
            raise NotFound("The map has no such plane.")
        plane, view = world.planes[index], (entry.id, index, winter)

        def paint() -> bytes:
            if isinstance(plane, ImportedPlane) and shows_own_art(world):
                return as_jpeg(own_picture(world, plane, winter))
            if last := self._latest.find(view):
                painting = last[0].retouched(world, plane)
                encoded = last[1].after(painting.image, painting.repainted)
            else:
                painting = Painting.of(world, plane, winter)
                encoded = Jpeg.of(painting.image)
            self._latest.put(view, (painting, encoded))
            return encoded.content

        return self._encoded.get((view, picture_key(world, plane)), paint)

    def thumbnail(self, entry: SavedMap, revision: str) -> bytes:
        """The latest is kept on disk: a strip of rolls must not paint them all."""
        path = self._store.world_file(entry, revision).with_suffix(".jpg")
        with self._filing:
            if path.is_file():
                return path.read_bytes()
        image = Image.open(io.BytesIO(self.picture(entry, revision, 0, winter=False)))
        image.thumbnail(_THUMBNAIL)
        with self._filing:
            for outdated in list(path.parent.glob("*.jpg")):
                outdated.unlink()
            write_atomically(path, content := as_jpeg(image))
        return content
