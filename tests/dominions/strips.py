"""A sound map written out by hand: four provinces in a row, as upright strips."""

from PIL import Image

from mapgen.dominions.faults.find import find_faults
from mapgen.dominions.gamemap import read_game_map
from mapgen.dominions.joined_map import JoinedMap

HEAD = """\
#dom2title Strips
#imagefile Strips.tga
#mapsize 256 256
#domversion 600
#nodeepcaves
#description "Four in a row."
#terrain 1 0
#terrain 2 33554560
#terrain 3 256
#terrain 4 0
#landname 2 "Café Wood"
#start 1
#start 4
#neighbour 1 2
#neighbour 2 3
#neighbourspec 2 3 2
#neighbour 3 4
"""
TEXT = HEAD + "".join(f"#pb {64 * i} {y} 64 {i + 1}\n" for y in range(256) for i in range(4))
WHITES = [(32, 200), (96, 200), (160, 120), (224, 40)]


def write_strips(folder, text=TEXT, whites=WHITES, size=(256, 256)):
    image = Image.new("RGB", size, (253, 253, 253))
    for white in whites:
        image.putpixel(white, (255, 255, 255))
    image.save(folder / "Strips.tga", compression="tga_rle")
    path = folder / "Strips.map"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def faults_in(path):
    """What `check` lists, without its measuring of fairness, which takes most of its time."""
    return find_faults(JoinedMap(read_game_map(path)))
