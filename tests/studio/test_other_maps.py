"""Opening someone's map, and seating, repairing, repainting and editing it."""

import io
import re
import zipfile

import pytest

from mapgen.studio import unpacking
from tests.editing.hands import export, small
from tests.studio.client import opened
from tests.studio.pages import (
    canvas,
    control,
    expect,
    exported_map,
    give,
    press,
    stored,
    told,
    visit,
)


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    """A map's files by their names. It lacks one link, and has an unknown command."""
    world = small(
        *("name=Theirs", "players=4", "populate=[terrain, names]", "layout.chunks.pitch=64"),
        *("style=[]", "export=[dominions]", "validate=[]"),
    )
    folder = export(world, tmp_path_factory.mktemp("theirs")).folder
    files = {name: (folder / name).read_bytes() for name in ("Theirs.map", "Theirs.tga")}
    files["Theirs.map"] = (
        files["Theirs.map"].replace(b"#neighbour ", b"-- lost ", 1) + b"#frobnicate 1\n"
    )
    return files


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_a_zip_is_opened_seated_repaired_edited_and_repainted(page, studio, theirs):
    visit(page)
    expect(page.get_by_text("No map yet")).to_be_visible()
    packed = {f"maps/{name}": content for name, content in theirs.items()}
    give(page, {"Theirs.zip": zipped(packed | {"maps/Other.map": b"", "readme.txt": b""})})
    page.get_by_role("button", name="maps/Theirs.map").click()
    expect(page.locator("#headline")).to_contain_text("4 players · 64 provinces · imported")

    press(page, "Seat a lobby…")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Players", exact=True).fill("3")
    dialog.get_by_label("Nation of player 1").fill("EA Ulmm")
    press(page, "Seat the lobby")
    expect(dialog.get_by_role("alert")).to_contain_text("Did you mean 'EA Ulm'")
    dialog.get_by_label("Nation of player 1").fill("EA Ulm")
    press(page, "Seat the lobby")
    told(page, "Seated 3 players")
    expect(page.locator("#headline")).to_contain_text("3 players")

    page.locator("#fairness").get_by_role("button", name="EA Ulm").click()
    control(page, "Name").fill("Ourhome")
    press(page, "Deselect")
    press(page, "Check and repair…")
    expect(dialog).to_contain_text("are not linked")
    press(page, "Repair")
    expect(page.locator("#notices")).to_contain_text("linked provinces")

    authors = canvas(page)
    press(page, "Repaint")
    control(page, "Theme").select_option("Flat")
    told(page, "The theme is now flat")
    assert canvas(page) != authors
    press(page, "Save and export…")
    text = exported_map(page)
    (capital,) = (p for p in stored(studio)["planes"][0]["provinces"] if p["start"] == 0)
    assert re.search(rf"#specstart \d+ {capital['number']}\b", text)
    assert f'#landname {capital["number"]} "Ourhome"' in text
    assert "#frobnicate 1" in text
    assert f"#neighbour {re.search(r'-- lost (.*)', text)[1]}" in text


def test_its_pictures_and_history_outlast_a_restart_and_a_saved_world(studio, theirs, tmp_path):
    studio.open_files(theirs)
    picture = studio.fetch("planes/0/summer")
    studio.edit(edit="title", name="Ours")
    saved = studio.fetch("world")
    studio.rework("repaint")
    with opened(tmp_path) as restarted:
        restarted.map = studio.map
        restarted.travel("undo")
        assert restarted.fetch("planes/0/summer") == picture
        assert any(each["line"] for each in restarted.map["planes"][0]["connections"])
        restarted.open_files({"Ours_world.zip": saved})
        archive = zipfile.ZipFile(io.BytesIO(restarted.fetch("files/Ours.zip")))
        assert archive.read("Ours/Ours.tga") == theirs["Theirs.tga"]


def test_a_repair_keeps_pins_and_defenders(studio, theirs):
    studio.open_files(theirs)
    land = next(p for p in studio.map["planes"][0]["provinces"] if p["terrain"] == "plains")
    studio.edit(edit="terrain", province=land["id"], terrain="swamp")
    edited = studio.edit(edit="defenders", province=land["id"], defenders={"others": ["fort 2"]})
    before, after = (
        view["planes"][0]["provinces"][land["id"]] for view in (edited, studio.rework("repair"))
    )
    assert [after[key] for key in ("terrain", "pinned", "defenders")] == [
        "swamp",
        True,
        before["defenders"],
    ]
    assert "one sensible cure" in studio.wait(studio.post("repair"))["error"]


def test_a_damaged_picture_is_left_out_with_a_warning(page, studio, theirs):
    visit(page)
    give(page, theirs | {"Theirs.tga": theirs["Theirs.tga"][:40]})
    told(page, re.compile("^Theirs.tga .* left out.*repaint the map"))
    (warning,) = (each for each in stored(studio)["warnings"] if "Theirs.tga" in each)
    assert "left out" in warning


def test_a_built_map_is_converted_in_the_inspector(page, studio, world):
    control(page, "Game").select_option("Dominions 5")
    told(page, "now for Dominions 5")
    assert stored(studio)["game"] == "dom5"


def bomb():
    """It declares a few bytes, and unpacks to many."""
    content = bytearray(zipped({"a.map": b" " * 100_000}))
    size_at = content.rindex(b"PK\x01\x02") + 24
    content[size_at : size_at + 4] = (10).to_bytes(4, "little")
    return bytes(content)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.zip": zipped({"../a.map": b"#"})}, "leads out"),
        ({"a.zip": zipped({"a.map": b"#", "/a.tga": b""})}, "leads out"),
        ({"a.zip": zipped({"..\\a.map": b"#"})}, "leads out"),
        ({"C:a.map": b"#"}, "leads out"),
        ({"a.zip": zipped({"a.map": b"#", "nul.tga": b""})}, "No file can be called"),
        ({"a.zip": zipped({"a.map": b"#", "a.tga": b"", "A.TGA": b""})}, "two files called"),
        ({"a.zip": zipped({f"{n}.txt": b"" for n in range(501)})}, "limit of 500 files"),
        ({"a.zip": zipped({"a.map": b" " * 2**20, "b.txt": b" "})}, "limit of 1 MB"),
        ({"a.zip": zipped({"a.map": b"#"}, zipfile.ZIP_BZIP2)}, "unusual way"),
        ({"a.zip": bomb()}, "is damaged"),
        ({"a.zip": zipped({"a.map": b"#"})[:-9]}, "is damaged"),
        ({"a.tga": b""}, "no .map file"),
        ({"a.MAP": b"\0\1\2"}, "^a.MAP is not a text file"),
    ],
)
def test_what_cannot_be_opened_is_refused_in_words(studio, monkeypatch, files, words):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 2**20)
    response = studio.try_files(files)
    outcome = studio.wait(response) if response.is_success else response.json()
    assert re.search(words, outcome["error"])
    assert studio.get("maps") == []


def test_a_map_names_no_picture_outside_its_files(studio, theirs, tmp_path):
    (outside := tmp_path / "Theirs.tga").write_bytes(theirs["Theirs.tga"])
    text = theirs["Theirs.map"].replace(b"#imagefile Theirs.tga", b"#imagefile " + bytes(outside))
    assert not studio.open_files({"Theirs.map": text})["has_pictures"]


@pytest.fixture(scope="module")
def two_planes(tmp_path_factory):
    """With a cave player, and a fort of the author's in the first cave that is no capital."""
    world = small(
        *("name=Deep", "players=[{}, {}, {realm: cave}]", "populate=[terrain, features, names]"),
        *("layout.chunks.pitch=64", "style=[]", "export=[dominions]", "validate=[]"),
    )
    folder = export(world, tmp_path_factory.mktemp("deep")).folder
    names = [f"Deep{plane}.{suffix}" for plane in ("", "_plane2") for suffix in ("map", "tga")]
    files = {name: (folder / name).read_bytes() for name in names}
    in_order = world.planes[1].in_number_order()
    number = next(n for n, p in enumerate(in_order, 1) if p.terrain.is_cave and p.start is None)
    files["Deep_plane2.map"] += b"#setland %d\n#fort 2\n" % number
    return files


def test_faults_are_shown_until_the_missing_plane_is_added(page, studio, two_planes):
    visit(page)
    give(page, {name: each for name, each in two_planes.items() if "plane2" not in name})
    expect(page.locator("#notices")).to_contain_text("This map has")
    press(page, "Save and export…")
    expect(page.get_by_role("button", name="Install into")).to_contain_text("fault")
    page.get_by_role("dialog").get_by_role("button", name="Show them…").click()
    expect(page.get_by_role("dialog", name="Faults")).to_be_visible()
    give(page, {"Other.tga": two_planes["Deep.tga"]}, "#missing-files")
    told(page, "None of those files")
    press(page, "Show them…")
    expect(page.get_by_role("dialog", name="Faults")).to_be_visible()
    give(page, two_planes, "#missing-files")
    told(page, "Added Deep_plane2.map, Deep_plane2.tga")
    expect(page.locator("#headline")).to_contain_text("3 players")
    expect(page.locator("#notices")).not_to_contain_text("This map has")
    studio.map = stored(studio)
    archive = zipfile.ZipFile(io.BytesIO(studio.fetch("files/Deep.zip")))
    assert {name: archive.read(f"Deep/{name}") for name in two_planes} == two_planes


def test_a_conversion_asks_before_it_drops_a_plane_and_is_undone_at_once(page, studio, two_planes):
    visit(page)
    give(page, two_planes)
    control(page, "Game").select_option("Dominions 5")
    expect(page.get_by_role("dialog")).to_contain_text("Deep_plane2.map, since it has only one")
    assert stored(studio)["game"] == "dom6"
    press(page, "Convert all the same")
    expect(page.locator("#notices")).to_contain_text("The map has 2 players, and had 3")
    press(page, "Undo")
    expect(page.locator("#headline")).to_contain_text("3 players")


def test_the_authors_commands_are_shown_and_keep_a_cave_from_becoming_wall(
    page, studio, two_planes
):
    visit(page)
    give(page, two_planes)
    press(page, "Caves")
    (fort,) = (p for p in stored(studio)["planes"][1]["provinces"] if p["authors_commands"])
    page.evaluate("async id => (await import('/static/map/map-view.js')).goTo(1, id)", fort["id"])
    expect(page.locator("#inspector")).to_contain_text("#fort 2")
    press(page, "Wall")
    told(page, "the map's author gave it #fort")


def test_an_authors_river_comes_back_with_the_land(studio, two_planes):
    def kinds():
        return [each["kind"] for each in studio.map["planes"][0]["connections"]]

    plane, authors = studio.open_files(two_planes)["planes"][0], kinds()
    banks = (end for c in plane["connections"] if c["kind"] == "river" for end in c["between"])
    bank = next(
        e for e in banks if studio.try_edit(edit="terrain", province=e, terrain="sea").is_success
    )
    assert any("river to open" in each["text"] for each in studio.map["changes"])
    studio.edit(edit="terrain", province=bank, terrain="plains")
    assert kinds() == authors


def test_a_zips_readme_goes_with_the_map(studio, theirs):
    studio.open_files({"a.zip": zipped(theirs | {"README.txt": b"by its author"})})
    archive = zipfile.ZipFile(io.BytesIO(studio.fetch("files/Theirs.zip")))
    assert archive.read("Theirs/README.txt") == b"by its author"
