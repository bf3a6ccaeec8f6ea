"""Good files pass, and each kind of damage gets its own complaint."""

import re
import shutil
import struct

import pytest
from PIL import Image

from mapgen.errors import CheckFailed
from mapgen.model.kinds import BorderKind
from mapgen.model.world import ExportedWorld
from mapgen.report.readback.written import read_written
from mapgen.stages.export.svg import svg
from mapgen.stages.validate.readback import readback
from tests.art.sampler import at
from tests.dominions.worlds import export, lobby, run, small_world


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    world = small_world(players=lobby("EA Ulm", "EA R'lyeh", "EA Ur", "EA Agartha"))
    world.players[0].team = world.players[2].team = 1
    folders = {kind: tmp_path_factory.mktemp(kind) for kind in ("tga", "d6m", "svg")}
    export(world, folders["tga"])
    export(world, folders["d6m"], image="d6m")
    run(svg, world, folders["svg"])
    return world, folders


@pytest.fixture
def complaint(originals, tmp_path):
    def of(kind, name, damage):
        world, folders = originals
        shutil.copytree(folders[kind], tmp_path, dirs_exist_ok=True)
        damage(tmp_path / name)
        with pytest.raises(CheckFailed) as failure:
            run(readback, world, tmp_path)
        return str(failure.value)

    return of


def rewritten(pattern, replacement, count=1):
    def damage(path):
        text, changes = re.subn(pattern, replacement, path.read_text("utf-8"), count=count)
        assert changes
        path.write_text(text, "utf-8")

    return damage


def repainted(change):
    def damage(path):
        with Image.open(path) as image:
            changed = change(image.copy())
        changed.save(path)

    return damage


def with_white_pixel(image):
    image.putpixel((100, 100), (255, 255, 255))
    return image


def patched(offset, content):
    def damage(path):
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(content)

    return damage


@pytest.mark.parametrize(
    ("kind", "files"), [("tga", "6 game"), ("d6m", "4 game"), ("svg", "2 SVG")]
)
def test_good_files_pass(originals, kind, files):
    world, folders = originals
    output = run(readback, world, folders[kind])
    line = output.verified["readback"]
    assert line.startswith("56 provinces, 216 borders and 4 starts")
    assert f"in {files} files" in line
    written = read_written(ExportedWorld.of(world, output), world.surface)
    x, y = written.centres.astype(int).T
    assert written.ownership[y, x].tolist() == list(range(1, 49))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("Sample.tga", with_white_pixel, "stray white pixel"),
        ("Sample_plane2_winter.tga", with_white_pixel, "stray white pixel"),
        ("Sample.tga", lambda image: image.point(lambda v: min(v, 254)), "no white pixel"),
        ("Sample.tga", lambda image: image.transpose(Image.FLIP_TOP_BOTTOM), "upside down"),
        ("Sample.tga", lambda image: image.resize((600, 384)), "600x384, but the map is 512x384"),
        ("Sample_winter.tga", lambda image: image.crop((1, 0, 513, 384)), "not where those"),
    ],
)
def test_damaged_images(complaint, name, change, words):
    assert re.search(f"{name}: .*{words}", complaint("tga", name, repainted(change)))


def flipped_run(match):
    return f"#pb {match[1]} {383 - int(match[2])} "


def swapped_run(match):
    return f"#pb {match[1]} {401 - int(match[2])} "


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (rewritten(r"#neighbour \d+ \d+\n(?=#neighbour )", ""), "but no #neighbour line"),
        (rewritten(r"#pb (\d+) (\d+) ", flipped_run, 0), "upside down"),
        (rewritten(r"#pb (\d+) (20[01]) ", swapped_run, 0), "pixels have the wrong owner"),
        (rewritten(r"#pb (\d+) 5 ", r"#pb \1 8 ", 0), "#pb lines overlap"),
        (rewritten(r"#pb .*\n", ""), "pixels have the wrong owner"),
        (rewritten(r"#wraparound", "#hwraparound"), "the wrap is (True, False)"),
        (rewritten(r"(#neighbourspec \d+ \d+) 2\n", r"\1 16\n"), "'bridge', and should be 'river'"),
        (
            rewritten(r"(#terrain \d+) 134217728", r"\1 134217792"),
            "'waste', and should be 'plains'",
        ),
        (rewritten(r"(#terrain \d+) 33554944", r"\1 512"), "throne mark"),
        (rewritten(r"(#terrain \d+) 67108864", r"\1 67109376"), "marked nostart"),
        (rewritten(r"#start ", "#start 2\n#start "), "list of starts"),
        (rewritten(r"#specstart 15 .*", ""), "start of nation 15"),
        (rewritten(r"(#teamstart \d+) 0", r"\1 5"), "should be on one team"),
        (rewritten(r"#gate .*", ""), "gate"),
        (rewritten(r"Vale of", "Dale of"), "the name of province"),
        (rewritten(r"#population 12000", "#population 100"), "population"),
        (lambda path: path.write_text("nothing"), "not a Dominions map"),
    ],
)
def test_damaged_text(complaint, damage, words):
    assert words in complaint("tga", "Sample.map", damage)


@pytest.mark.parametrize("name", ["Sample.tga", "Sample_plane2.map", "Sample_plane2.tga"])
def test_missing_files(complaint, name):
    assert name in complaint("tga", name, lambda path: path.unlink())


HEIGHTS = 34 + 12 * 48


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (patched(0, b"PK"), "does not begin like"),
        (patched(8, struct.pack("<i", 600)), "header calls for"),
        (patched(34, struct.pack("<hh", 256, 300)), "owns the centre of province 1"),
        (patched(HEIGHTS, b"\xff" * 2 * 512 * 384), "wrong side of sea level"),
        (patched(HEIGHTS + 2 * 512 * 384, b"\0\0"), "1 pixels have the wrong owner"),
        (patched(HEIGHTS + 4 * 512 * 384, b"\0"), "end mark"),
    ],
)
def test_damaged_d6m(complaint, damage, words):
    assert words in complaint("d6m", "Sample.d6m", damage)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (rewritten(r'data-neighbours="\d+ ', 'data-neighbours="'), "does not list"),
        (rewritten(r'data-x="\d+"', 'data-x="1"'), "the centre of province"),
        (rewritten(r'data-terrain="farm"', 'data-terrain="sea"'), "terrain"),
        (rewritten(r' data-start="\d+"', ""), "list of starts"),
        (rewritten(r' d="[^"]*"(?=[^>]*data-number)', ' d="M0 0L9 0L9 9Z"'), "wrong owner"),
        (rewritten(r"</svg>", ""), "cannot be read back"),
    ],
)
def test_damaged_svg(complaint, damage, words):
    assert words in complaint("svg", "Sample.svg", damage)


def test_every_look_is_written_and_read(tmp_path):
    world = small_world()
    export(world, tmp_path, looks="all")
    assert "in 38 game files" in run(readback, world, tmp_path).verified["readback"]
    repainted(with_white_pixel)(tmp_path / "Sample_plane2_kelpw.tga")
    with pytest.raises(CheckFailed, match="Sample_plane2_kelpw"):
        run(readback, world, tmp_path)


def test_an_island_that_the_world_has_is_a_warning(tmp_path):
    world = small_world("dom5")
    for connection in world.surface.around(at(world.surface, (1, 4))):
        connection.kind = BorderKind.CLIFF
    export(world, tmp_path, looks="summer")
    assert "match" in run(readback, world, tmp_path).verified["readback"]
    assert "cannot be reached" in world.warnings[0]


def test_nothing_to_read(tmp_path):
    assert run(readback, small_world(), tmp_path).verified["readback"].startswith("skipped: ")
