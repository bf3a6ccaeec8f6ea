"""Files that a host might bring to the soak: sketches, mods, and maps that have come to harm."""

import numpy as np
from PIL import Image, ImageDraw

from mapgen.geography.land.inputs.palette import PAINTS, START, TERRAIN_PAINTS

_INKS = {  # sea, land
    "colours": ((60, 130, 220, 255), (34, 177, 76, 255)),
    "white land": ((0, 0, 0, 255), (255, 255, 255, 255)),
    "black land": ((255, 255, 255, 255), (0, 0, 0, 255)),
    "bare sea": ((0, 0, 0, 0), (160, 210, 120, 255)),
}
_SEA_TONES = {"white land": "black", "black land": "white"}
_HOMES = ["", "", "", "#uwnation", "#coastnation", "#islandnation", "#cavenation 2"]
_TERRAIN_MASKS = [4, 16, 32, 64, 128, 256, 2048, 144, 8388608]
_FIRST_MOD_ID = 200  # above the game's own


def _blob(chance, middle, reach):
    turns = np.linspace(0, 2 * np.pi, 120)
    radius = 1 + sum(0.3 / n * np.sin(n * turns + chance.uniform(0, 7)) for n in range(2, 9))
    return (np.c_[np.cos(turns), np.sin(turns)] * radius[:, None] * reach + middle).ravel().tolist()


def draw_sketch(chance, folder, players):
    """One island or several, perhaps with lakes, terrains and starts. Returns its options."""
    size = np.array(chance.choice([(300, 200), (300, 200), (200, 200), (160, 320), (480, 120)]))
    ink = chance.choice(["colours", "colours", *_INKS])
    sea, land = _INKS[ink]
    image = Image.new("RGBA", tuple(size.tolist()), sea)
    pen = ImageDraw.Draw(image)

    def somewhere():
        return size * (chance.uniform(0.2, 0.8), chance.uniform(0.2, 0.8))

    islands = chance.choice([1, 1, 2, 3, 6])
    for _ in range(islands):
        pen.polygon(
            _blob(chance, somewhere(), size * chance.uniform(0.3, 0.5) / islands**0.5), land
        )
    for _ in range(chance.choice([0, 0, 1, 3])):
        pen.polygon(_blob(chance, somewhere(), size * chance.uniform(0.02, 0.12)), sea)
    if ink == "colours":
        for paint in chance.sample(TERRAIN_PAINTS, chance.choice([0, 2, 5])):
            pen.polygon(_blob(chance, somewhere(), size * 0.1), PAINTS[paint].shades[0])
        for _ in range(chance.choice([0, 0, 1, players, players + 2])):
            pen.circle(somewhere().tolist(), 4, PAINTS[START].shades[0])
    name = "sketch.png" if ink == "bare sea" else chance.choice(["sketch.png", "sketch.jpg"])
    (image if ink == "bare sea" else image.convert("RGB")).save(folder / name)
    return {"sketch": name, "sketch_sea": _SEA_TONES.get(ink, "auto")}


def write_mod(chance, folder, count):
    """Returns the file's name and a seat for each of its nations."""
    lines, seats = ['#modname "Soak"'], []
    for index in range(count):
        name = f"{chance.choice(['Moles', 'Ténèbres', 'Old Folk'])} {'I' * (index + 1)}"
        lines += [
            chance.choice([f"#selectnation {_FIRST_MOD_ID + index}", "#newnation"]),
            f'#name "{name}"',
            "#era 2",
            chance.choice(_HOMES),
            chance.choice(["", f"#likesterr {chance.choice(_TERRAIN_MASKS)}"]),
            chance.choice(["", "", f"#hatesterr {chance.choice(_TERRAIN_MASKS)}"]),
            f"#idealcold {chance.randint(-3, 3)}",
            "#end",
        ]
        seats.append({"nation": name})
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    (folder / "soak.dm").write_bytes(chance.choice(["\n", "\r\n"]).join(lines).encode(encoding))
    return "soak.dm", seats


def harm(chance, map_file):
    """Lose or repeat some lines of a .map, as a hand might."""
    lines = map_file.read_text(encoding="utf-8").splitlines()
    for command in chance.sample(["#neighbour ", "#start", "#landname", "#pb", "#terrain"], 2):
        found = [line for line in lines if line.startswith(command)]
        for line in chance.sample(found, min(len(found), chance.randint(1, 4))):
            if chance.random() < 0.7:
                lines.remove(line)
            else:
                lines.append(line)
    map_file.write_bytes(chance.choice(["\n", "\r\n"]).join(lines).encode())
