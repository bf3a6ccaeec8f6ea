"""The GeoJSON of the places, and the heightmap."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import shapely
from PIL import Image

import mapgen
from mapgen.geography.land.inputs.sketches import read_heightmap
from tests.known_places import MARKUP, SIZE, exported, world_with_places
from tests.making import SMALL, run


@pytest.fixture(scope="module")
def world():
    return world_with_places()


@pytest.fixture(scope="module")
def folder(world, tmp_path_factory):
    return exported(world, tmp_path_factory.mktemp("places"), "options.geojson.units=pixels")


@pytest.fixture(scope="module")
def features(folder):
    return json.loads((folder / "Mine_places.geojson").read_text())["features"]


def shape_of(features, name):
    """With y down, as in the world."""
    (feature,) = (each for each in features if each["properties"]["name"] == name)
    shape = shapely.geometry.shape(feature["geometry"])
    return shapely.transform(shape, lambda points: points * (1, -1) + (0, SIZE[1]))


def test_each_kind_has_its_properties(world, features):
    ids = [each.id for each in world.surface.countries[0].provinces]
    last_country = "Álava" if world.surface.towns[0].province.id in ids else None
    assert [each["properties"] for each in features] == [
        {"kind": "country", "name": "Álava", "capital": "Évora", "provinces": ids},
        {"kind": "sea", "name": "Great Deep"},
        {"kind": "range", "name": "Spine"},
        {"kind": "island", "name": "Seam Isle"},
        {"kind": "<b>haunt", "name": MARKUP, "data": {"ghosts": 3}},
        {"kind": "river", "name": "Ἀλφειός", "flow": 3.5, "into": "Great Deep"},
        {"kind": "river", "name": "Brook", "flow": 1, "into": "Ἀλφειός"},
        {"kind": "road", "name": "", "from": "Évora", "to": "東京"},
        {"kind": "lane", "name": "", "from": "Évora", "to": "Tromsø"},
        *(
            {"kind": "town", "name": name, "population": people, "country": country, "port": port}
            for name, people, country, port in [
                ("Tromsø", 800, last_country, True),
                ("Évora", 12_500, "Álava", True),
                ("東京", 90, "Álava", False),
            ]
        ),
    ]


def test_shapes_are_valid_and_cut_at_the_seam(features):
    for each in features:
        shape = shapely.geometry.shape(each["geometry"])
        assert shape.is_valid and shapely.box(0, 0, *SIZE).covers(shape)
    assert shape_of(features, "Ἀλφειός").wkt == (
        "MULTILINESTRING ((600 100, 640 100), (0 100, 60 100))"
    )
    assert shape_of(features, "Brook").wkt == "LINESTRING (620 150, 620 100)"
    halves = shapely.box(600, 20, 640, 60) | shapely.box(0, 20, 40, 60)
    assert shape_of(features, "Seam Isle").equals(halves)


def test_countries_and_seas_end_at_the_painted_shore(world, features):
    y, x = np.indices(SIZE[::-1]) + 0.5
    is_dry, owners = mapgen.heights(world) > 0, world.surface.ownership()
    for region, is_shown in zip(world.surface.regions, (~is_dry, is_dry), strict=False):
        owned = np.isin(owners, [each.id for each in region.provinces])
        inside = shapely.contains_xy(shape_of(features, region.name), x, y)
        assert (inside != (owned & is_shown)).sum() < (owned & ~is_shown).sum() / 3


def test_both_files_have_the_same_coordinates(world, tmp_path):
    folder = exported(world, tmp_path, "export=geojson")
    provinces, places = (
        json.loads((folder / f"{name}.geojson").read_text())["features"]
        for name in ("Mine", "Mine_places")
    )
    centre = provinces[world.surface.towns[-1].province.id]["properties"]["centre"]
    assert places[-1]["geometry"] == {"type": "Point", "coordinates": centre}
    assert max(map(abs, centre)) < 1


@pytest.mark.skipif(not shutil.which("ogr2ogr"), reason="GDAL is not installed")
def test_gdal_reads_the_places(folder):
    query = "SELECT name, population FROM Mine_places WHERE kind = 'town' AND port = 1"
    command = ["ogr2ogr", "-f", "CSV", "/vsistdout/", folder / "Mine_places.geojson", "-sql", query]
    table = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert table.replace('"', "").split() == ["name,population", "Tromsø,800", "Évora,12500"]


def test_a_plane_without_places_has_no_such_file(tmp_path):
    mapgen.build(SMALL | {"name": "Mine", "export": ["geojson"]}, out=tmp_path)
    assert [path.name for path in (tmp_path / "Mine").glob("*.geojson")] == ["Mine.geojson"]


def test_the_heightmap_has_16_bits_and_its_shore_at_half_of_white(world, folder):
    with Image.open(folder / "Mine_heightmap.png") as image:
        assert (image.mode, image.size) == ("I;16", SIZE)
        greys = np.asarray(image)
    heights = mapgen.heights(world)
    assert np.array_equal(greys >= 32768, heights > 0)
    assert np.abs(greys / 32768 - 1 - heights).max() < 1e-4


@pytest.mark.parametrize("sea_level", [None, 0.5])
def test_mapgen_reads_its_heightmap_back_to_the_same_coast(world, folder, sea_level):
    land = read_heightmap(folder / "Mine_heightmap.png", sea_level).land
    read = np.asarray(Image.fromarray(land).resize(SIZE, Image.Resampling.NEAREST))
    assert (read == (mapgen.heights(world) > 0)).mean() > 0.995


def test_the_heightmaps_width(world, folder, tmp_path):
    narrow = exported(world, tmp_path, "export=heightmap", "options.heightmap.width=160")
    with Image.open(narrow / "Mine_heightmap.png") as image:
        assert (image.mode, image.size) == ("I;16", (160, 128))
    refused = run("export", folder, "--out", tmp_path, "--set", "options.heightmap.width=90000")
    assert refused.exit_code == 2 and "200 megapixels" in refused.output
