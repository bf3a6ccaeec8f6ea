"""The written bytes, read here without mapgen's own readers wherever the format is at stake."""

import struct

import numpy as np
import pytest
from PIL import Image

from mapgen import check
from mapgen.dominions.numbering import numbers, province_numbers
from mapgen.errors import InputError, OptionError
from mapgen.stages.export.dominions import dominions
from tests.art.sampler import at
from tests.dominions.worlds import commands, export, lobby, small_world
from tests.making import figures_of


def masks_of(path):
    return dict(tuple(map(int, line.split())) for line in commands(path, "terrain"))


def mask_at(world, path, cell, plane=0):
    plane = world.planes[plane]
    return masks_of(path)[numbers(plane)[at(plane, cell).id]]


@pytest.mark.parametrize(("game", "image"), [("dom6", "tga"), ("dom6", "d6m"), ("dom5", "tga")])
def test_check_finds_no_fault_and_the_figures_of_the_world(tmp_path, game, image):
    world = small_world(game)
    world.players[0].team = world.players[-1].team = -5
    result = check(export(world, tmp_path, image=image, looks="summer"))
    assert (result.game, result.faults, result.notes) == (game, [], [])
    order = np.argsort([province_numbers(world)[capital] for capital in world.starts])
    for figure, values in figures_of(world).items():
        # `check` rounds its figures to four decimals.
        assert result.fairness[figure] == pytest.approx([values[i] for i in order], abs=1e-4)


def test_the_image_and_the_runs_count_from_the_bottom(tmp_path):
    world = small_world("dom5")
    path = export(world, tmp_path)
    assert path.read_bytes().startswith(b"#dom2title Sample\n#imagefile Sample.tga\n")
    assert commands(path, "winterimagefile") == ["Sample_winter.tga"]
    owners = np.zeros((384, 512), int)
    for x, y, length, owner in (map(int, line.split()) for line in commands(path, "pb")):
        owners[y, x : x + length] = owner
    assert owners.all()
    for name in ("Sample.tga", "Sample_winter.tga"):
        header = (tmp_path / name).read_bytes()[:18]
        assert header == struct.pack("<2xB9xHHBB", 10, 512, 384, 24, 0)
        with Image.open(tmp_path / name) as image:
            white = (np.asarray(image)[::-1] == 255).all(axis=2)
        assert owners[white].tolist() == list(range(1, 49))


@pytest.mark.parametrize(
    ("game", "start", "throne", "mountains", "borders"),
    [
        ("dom5", 33554432, 16777216, 4194304, {"1", "2", "4", "8"}),
        ("dom6", 67108864, 33554432, 8388608, {"2", "8", "16", "33", "36"}),
    ],
)
def test_each_game_gets_its_own_bits(tmp_path, game, start, throne, mountains, borders):
    world = small_world(game)
    path = export(world, tmp_path, looks="summer")
    no_throne = start * 2
    assert mask_at(world, path, (1, 1)) == start
    assert mask_at(world, path, (5, 3)) == throne + 512
    assert mask_at(world, path, (0, 0)) == no_throne + mountains
    assert mask_at(world, path, (4, 0)) == no_throne + 16 + 8
    assert mask_at(world, path, (3, 4)) == no_throne + 2068
    assert {line.split()[2] for line in commands(path, "neighbourspec")} == borders
    assert len(commands(path, "nodeepcaves")) == (game == "dom6")
    assert commands(path, "population") == ["12000"]


def test_d6m_layout(tmp_path):
    world = small_world()
    export(world, tmp_path, image="d6m")
    content = (tmp_path / "Sample.d6m").read_bytes()
    assert struct.unpack_from("<iiiiqHii", content) == (898933, 3, 512, 384, 0, 0, 26, 48)
    assert (len(content), content[-4:]) == (38 + 12 * 48 + 4 * 512 * 384, b"\x83\x04\0\0")
    heights, owners = np.frombuffer(content[34 + 12 * 48 : -4], "<i2").reshape(2, 384, 512)
    records = list(struct.iter_unpack("<hhq", content[34 : 34 + 12 * 48]))
    assert [owners[y, x] for x, y, _ in records] == list(range(1, 49))
    assert records == sorted(records, key=lambda record: (record[1], record[0]))
    assert {(flags, heights[y, x] < 0) for x, y, flags in records} == {(0, 0), (4, 1), (2052, 1)}
    caves = tmp_path / "Sample_plane2.map"
    assert mask_at(world, caves, (0, 0), 1) == 2**59 + 2**36 + 2**27 + 4096 + 512
    assert [line.split()[1] for line in commands(caves, "gate")] == ["1"]


@pytest.mark.parametrize(
    ("names", "pinned", "allowed"),
    [
        (("EA Ulm", "EA R'lyeh", "EA Ur", "EA Agartha"), 4, ["13", "15", "19", "44"]),
        (("EA Ulm", None, None, "EA Agartha"), 2, []),
        (("EA Ulm", "MA Ys", "EA Ur", "EA Agartha"), 4, []),
    ],
)
def test_nations(tmp_path, names, pinned, allowed):
    world = small_world(players=lobby(*names))
    path = export(world, tmp_path, image="d6m")
    assert commands(path, "allowedplayer") == allowed
    cave = 48 + numbers(world.planes[1])[world.starts[3].id]
    assert (len(commands(path, "specstart")), commands(path, "specstart")[-1]) == (
        pinned,
        f"15 {cave}",
    )
    assert len(commands(path, "start")) == 3
    assert commands(tmp_path / "Sample_plane2.map", "start") == []


def test_teams_count_from_zero(tmp_path):
    world = small_world()
    for player, team in zip(world.players, (70, -1, None, 70), strict=True):
        player.team = team
    lines = commands(export(world, tmp_path, image="d6m"), "teamstart")
    teams = dict(tuple(map(int, line.split())) for line in lines)
    assert [teams[province_numbers(world)[capital]] for capital in world.starts] == [1, 0, 2, 1]
    assert "team start in the caves" in world.warnings[0]


def test_a_hosts_options_and_text(tmp_path):
    world, text = small_world(), 'Søl "x" --\n#land 1\r\u2028\uff03god'
    world.surface.provinces[0].name = text
    options = {"ascension_points": 3, "site_frequency": 55, "exclusive_starts": True}
    path = export(world, tmp_path, image="d6m", title=text, description=text, **options)
    plain = "Sol 'x' - land 1 god"
    assert commands(path, "dom2title") == [plain]
    assert commands(path, "description") == [
        f'"{plain} Players: 4. Provinces: 56. Throne sites: 1."'
    ]
    assert sum(line.endswith(f' "{plain}"') for line in commands(path, "landname")) == 1
    assert (commands(path, "victorycondition"), commands(path, "features")) == (["6 3"], ["55"])
    assert sum(not mask & 512 for mask in masks_of(path).values()) == 3


def test_other_scripts_are_respelled(tmp_path):
    world = small_world()
    path = export(world, tmp_path, image="d6m", title="Поле „Æsir“ 🐉 北京 ♯1")
    assert commands(path, "dom2title") == ["Pole 'Aesir' BeiJing 1"]
    assert not world.warnings


def test_lost_text_gets_a_warning(tmp_path):
    world = small_world()
    for province, name in zip(world.provinces, ["🐉", "Long" * 8, "Pyrène"], strict=False):
        province.name = name
    export(world, tmp_path, image="d6m", title="⚔", description="Søl")
    title, names = world.warnings
    assert title.startswith("the title '⚔' is cut or left out")
    assert "'🐉' is cut or left out in the .map, as are 1 more" in names


def test_refusals(tmp_path):
    for options in ({"image": "d6m"}, {"looks": "all"}):
        with pytest.raises(OptionError, match="needs Dominions 6"):
            dominions.check(small_world("dom5"), dominions.options(**options))
    world = small_world()
    world.game = "dom5"
    with pytest.raises(InputError, match="2 planes"):
        export(world, tmp_path)
