"""Damage ends in a map that reads back, or in a clear error with nothing published."""

import json
import random

import pytest

import mapgen
from tests.importing import theirs
from tests.making import contents, run

_WORDS = ["0", "-1", "1", "48", "49", "4000", "99999999999999999999", "x", '"', "--", "", "1.5"]
_COMMANDS = "terrain neighbour neighbourspec gate start specstart teamstart nostart land setland"
_COMMANDS += " population pb mapsize landname description imagefile wraparound god domversion"
_WAYS = [
    {},
    {"repair": True},
    {"overrides": {"game": "dom6", "convert": "drop"}},
    {"repair": True, "players": 2, "seed": 1},
    {"repaint": True, "overrides": {"theme": "flat", "export.dominions.looks": "summer"}},
]


def damaged_text(rng):
    lines = theirs.text().splitlines()
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(min(len(lines), rng.choice([170, 170, 3000])))
        words, harm = lines[at].split() or [""], rng.randrange(5)
        if harm == 0:
            del lines[at : at + rng.choice([1, 1, 40])]
        elif harm == 1:
            words[rng.randrange(len(words))] = rng.choice(_WORDS)
            lines[at] = " ".join(words)
        elif harm == 2:
            lines.insert(rng.randrange(len(lines)), lines.pop(at))
        else:
            numbers = [rng.choice([str(rng.randint(1, 48))] * 36 + _WORDS) for _ in range(4)]
            lines.insert(at, " ".join([f"#{rng.choice(_COMMANDS.split())}", *numbers]))
    return "\n".join(lines).encode()


def damaged_bytes(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        content[rng.randrange(rng.choice([18, len(content)]))] = rng.randrange(256)
    return bytes(content[: rng.choice([None, None, rng.randrange(len(content))])])


def try_damage(folder, seed):
    rng = random.Random(seed)
    source, out = theirs.write(folder / "source", damaged_text(rng)), folder / "out"
    if rng.random() < 0.3:
        source.with_name("Theirs_plane2.map").write_bytes(damaged_text(rng))
    if rng.random() < 0.3:
        victim = rng.choice([source, source.with_suffix(".tga")])
        victim.write_bytes(damaged_bytes(victim.read_bytes(), rng))
    before, way = contents(source.parent), _WAYS[seed % len(_WAYS)]
    try:
        _, written = theirs.imported(source, out, **way)
    except mapgen.InputError as error:
        assert "Theirs" in str(error) or str(error).startswith("the map has")
        assert not list(out.glob("*"))
    else:
        assert len(mapgen.load(written.parent).planes) >= 1
        assert way or written.read_bytes() == source.read_bytes()
    assert contents(source.parent) == before


@pytest.mark.parametrize("seed", [*range(14), 188])  # at 188, two planes share a picture
def test_a_damaged_map(tmp_path, seed):
    try_damage(tmp_path, seed)


def test_a_damaged_picture_is_refused_unless_it_is_replaced(tmp_path):
    source = theirs.write(tmp_path / "a")
    source.with_suffix(".tga").write_bytes(source.with_suffix(".tga").read_bytes()[:999])
    result = run("import", source, "--out", tmp_path / "out")
    assert result.exit_code == 2 and "Theirs.tga is not a whole" in result.stderr
    assert not (tmp_path / "out").exists()
    assert not mapgen.import_map(source, repaint=True, write=False).warnings


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    _, written = theirs.imported(theirs.write(folder / "a"), folder)
    return written.with_name("world.json").read_text("utf-8")


@pytest.mark.parametrize(
    "harm",
    [
        lambda world, plane: plane.update(text=plane["text"][:-40]),
        lambda world, plane: plane.update(owners=plane["text"]),
        lambda world, plane: plane["pictures"][0].update(name="../secret.tga"),
        lambda world, plane: plane["pictures"][0].update(name="world.json"),
        lambda world, plane: world["planes"][0].update(width=999),
        lambda world, plane: world["imported"].update(game="dom6"),
        lambda world, plane: world["imported"]["planes"].append(plane),
    ],
)
def test_a_damaged_world_is_refused(tmp_path, saved, harm):
    world = json.loads(saved)
    harm(world, world["imported"]["planes"][0])
    (tmp_path / "world.json").write_text(json.dumps(world))
    with pytest.raises(mapgen.InputError, match="imported"):
        mapgen.load(tmp_path)
