"""An export holds what the page shows."""

import re
import zipfile

from PIL import Image

from tests.editing.hands import beside_capital, tournament
from tests.studio.client import opened
from tests.studio.pages import (
    control,
    download,
    expect,
    exported_map,
    held_back,
    pick,
    press,
    show,
    stored,
    told,
    visit,
)

KEEP = "Save and export…"


def test_it_waits_for_a_name_that_was_never_entered(page, world):
    pick(page, world, beside_capital(world))
    with held_back(page, "**/edit"):
        control(page, "Name").fill("Lastminute")
        press(page, KEEP)
        expect(page.get_by_role("dialog")).to_be_hidden()
    assert '"Lastminute"' in exported_map(page)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_count(0)


def test_it_says_that_a_pending_edit_was_refused(page, world):
    province = beside_capital(world)
    pick(page, world, province)
    control(page, "Name").fill("x" * 31)
    press(page, KEEP)
    alert = page.get_by_role("dialog").get_by_role("alert")
    expect(alert).to_have_text(re.compile("was not made.*1 to 30 characters"))
    assert f'"{province.name}"' in exported_map(page)


def test_it_follows_another_tab(page, studio, world):
    studio.edit(edit="name", province=0, name="Before")
    press(page, KEEP)
    assert '"Before"' in exported_map(page)
    studio.edit(edit="name", province=0, name="During")
    page.get_by_role("button", name="Game files").click()
    expect(page.get_by_role("dialog")).to_contain_text("changed in another tab")
    assert '"During"' in exported_map(page)


def test_it_outlives_a_restart(page, studio, world, tmp_path):
    press(page, KEEP)
    before = exported_map(page)
    with opened(tmp_path) as restarted:

        def pass_on(route):
            path = route.request.url.removeprefix(studio.address)
            answer = restarted.http.get(path)
            route.fulfill(status=answer.status_code, headers=answer.headers, body=answer.content)

        page.route("**/files/*", pass_on)
        assert exported_map(page) == before


def test_an_edit_to_a_tournament_map_is_repeated_for_all(page, studio):
    world = show(page, studio, tournament())
    province = beside_capital(world)
    pick(page, world, province)
    press(page, "Waste")
    expect(page.locator("#notices")).to_contain_text("cannot be exported")
    press(page, "Repeat for all players")
    told(page, "2 provinces changed")
    provinces = stored(studio)["planes"][0]["provinces"]
    twins = [each.id for each in world.provinces if each.cell == province.cell]
    assert [provinces[twin]["terrain"] for twin in twins] == ["waste"] * 3
    press(page, KEEP)
    assert world.name in exported_map(page)


def test_a_tournament_map_is_relaxed_from_the_dialog(page, studio):
    world = show(page, studio, tournament())
    pick(page, world, beside_capital(world))
    press(page, "Waste")
    press(page, KEEP)
    page.get_by_role("dialog").get_by_role("button", name="Relax the rule").click()
    assert world.name in exported_map(page)
    expect(page.get_by_role("dialog")).to_contain_text("Not fair: worth")


def test_the_png_the_preview_without_starts_and_the_workshops_files(page, studio, world):
    press(page, KEEP)
    page.get_by_label("Size of the PNG").select_option(index=2)
    picture = download(page, re.compile("^PNG"))
    assert picture.suggested_filename == f"{world.name}.png"
    assert Image.open(picture.path()).width == 2 * world.surface.torus.width
    lobby = download(page, "Lobby picture").path().read_bytes()

    page.get_by_label("Workshop", exact=True).select_option("Add its files, visible to friends")
    assert download(page, "Workshop settings").path().read_text() == 'Visibility = "Friends"\n'
    archive = zipfile.ZipFile(download(page, "Game files").path())
    assert f"{world.name}/banner.png" in archive.namelist()

    studio.map = stored(studio)
    studio.edit(edit="start", province=beside_capital(world).id, player=0)
    assert studio.fetch("lobby") == lobby


def test_a_triplea_game_is_rolled_downloaded_and_installed(page, studio, tmp_path):
    visit(page)
    form = page.locator("#roll-form")
    form.get_by_label("Preset").select_option("triplea")
    expect(form).to_contain_text("TripleA")
    for label, text in (("Players", "2"), ("Seed", "1"), ("Name", "Isles")):
        form.get_by_label(label, exact=True).fill(text)
    form.get_by_label("Theme").select_option("Flat")
    press(page, "Roll a map")
    expect(page.locator("#headline")).to_contain_text("Isles")
    press(page, "Save and export…")
    packed = zipfile.ZipFile(download(page, "Game files").path()).namelist()
    assert any(name.endswith(".xml") for name in packed)
    expect(page.get_by_role("dialog")).not_to_contain_text("From a plugin")
    press(page, "Install into TripleA")
    expect(page.get_by_role("dialog")).to_contain_text("Installed")
    assert all((tmp_path / "game" / name).is_file() for name in packed)
