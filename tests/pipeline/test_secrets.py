"""What players are handed does not give the seed or the starts away."""

import json
import re
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageChops

import mapgen
from mapgen.art.preview import framing
from mapgen.art.preview.labelled_map import lobby_picture, preview
from mapgen.art.preview.lobby import land
from mapgen.art.scene.palette import Palette
from mapgen.art.theme import load_theme
from mapgen.pipeline.running.candidates import _caption
from tests.making import CHEAP, contents, run

SEED = 918_273_645_546_372


def test_the_seed_is_in_the_report_and_the_world_only(tmp_path):
    preset = CHEAP | {
        "seed": SEED,
        "export": ["dominions", "preview", "svg", "png", "geojson", "heightmap"],
    }
    (tmp_path / "my.yaml").write_text(json.dumps(preset))
    run("build", tmp_path / "my.yaml", "--out", tmp_path, "--zip", "--workshop")
    files = contents(tmp_path / "Mine")
    with zipfile.ZipFile(tmp_path / "Mine/Mine.zip") as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    telling = {name for name, content in files.items() if str(SEED).encode() in content}
    assert telling == {"report.html", "report.json", "world.json"}
    for name in ("Mine_lobby.png", "banner.png"):
        with Image.open(tmp_path / "Mine" / name) as picture:
            assert picture.info == {}


def test_no_picture_is_captioned_with_the_seed(monkeypatch):
    written = []
    monkeypatch.setattr("mapgen.art.preview.legend.write", lambda *a, **_: written.append(a[2]))
    world = mapgen.build(CHEAP, seed=SEED, write=False)
    preview(world, world.surface)
    lobby_picture(world)
    captions = " ".join(written + _caption(world))
    assert captions.count("Mine") == 3 and not re.search(rf"seed|{SEED}", captions)


def test_drawn_seeds_are_too_many_to_try():
    preset = {key: value for key, value in CHEAP.items() if key != "seed"}
    assert mapgen.build(preset, write=False).seed >= 10**14


def test_the_lobby_picture_has_no_borders_between_provinces():
    world = mapgen.build(CHEAP | {"populate": []}, write=False)  # nothing but plains
    ink = sum(Palette(load_theme(world.theme)).rgb("ink"))
    middles = [
        tuple(world.surface.torus.wrap(each.border.line[len(each.border.line) // 2]).astype(int))
        for each in world.surface.connections
    ]

    def inked(picture):
        return sum(sum(picture.getpixel(at)) < ink + 200 for at in middles) / len(middles)

    assert inked(mapgen.paint(world)) > 0.8
    x, y = framing.shifted_at_random(world.surface, 1, world.seed).corner
    assert inked(ImageChops.offset(land(world, world.surface), x, y)) == 0


def test_the_lobby_picture_does_not_have_its_starts_in_the_same_place_on_every_map():
    world = mapgen.build(CHEAP, write=False)
    plane, capital = world.surface, world.starts[0].centre
    places = [framing.shifted_at_random(plane, 1, seed).place(capital) for seed in range(50)]
    assert (np.ptp(places, axis=0) > 0.8 * np.array(plane.torus.size)).all()


@pytest.mark.parametrize(("borders", "count"), [(False, 1), (True, 2)])
def test_cave_planes_are_shown_to_the_lobby_only_when_asked(tmp_path, borders, count):
    export = [{"preview": {"lobby_borders": borders}}]
    preset = CHEAP | {"players": "EA Ulm, Agartha", "export": export, "options": {}}
    mapgen.build(preset, out=tmp_path)
    assert len(list(tmp_path.glob("Mine/*_lobby.png"))) == count


def test_realms_stay_out_of_what_players_get(tmp_path):
    def files(folder, *style):
        export = ["dominions", "preview", "workshop", "png"]
        preset = CHEAP | {"style": ["bezier", *style], "export": export}
        mapgen.build(preset, plugins=["realms"], out=tmp_path / folder)
        run("export", tmp_path / folder / "Mine", "--out", tmp_path / folder)
        return contents(tmp_path / folder / "Mine")

    plain, tinted = files("plain"), files("tinted", "realms")
    assert all(plain[name] == tinted[name] for name in ("Mine.tga", "Mine_lobby.png", "banner.png"))
    assert plain["Mine.png"] != tinted["Mine.png"]
    assert files("asked", {"realms": {"in_game": True}})["Mine.tga"] != plain["Mine.tga"]


def test_the_workshop_gets_no_folder_with_the_hosts_files(tmp_path, monkeypatch):
    monkeypatch.setenv("DOM6_LOCALMAPS", str(tmp_path))
    with pytest.raises(mapgen.InputError, match="outside the game's maps folder"):
        mapgen.build(CHEAP | {"export": ["dominions", "workshop"]}, out=tmp_path)
