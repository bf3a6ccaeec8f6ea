"""A finished map for a changed lobby."""

import pytest

from mapgen.editing.reseating.lobby import lobby_of
from tests.editing.hands import small
from tests.studio.pages import expect, exported_map, press, show, stored, told

LOBBY = "players=[Anna - EA Ulm, Bo - EA Ermor, Cy - EA Pangaea]"


def test_a_changed_lobby_is_listed_exported_and_undone_in_one_step(page, studio):
    show(page, studio, small(LOBBY))
    before, dialog = stored(studio), page.locator("#import-dialog")
    press(page, "Change the lobby…")
    dialog.get_by_label("Players", exact=True).fill("30")
    press(page, "Change the lobby")
    expect(dialog.get_by_role("alert")).to_contain_text("Build a new map")
    assert stored(studio)["revision"] == before["revision"]

    dialog.get_by_role("button", name="Paste a lobby…").click()
    page.locator("#lobby-dialog textarea").fill("Anna - Ulm\nDi - Ur\nBo - Ermor\nEd - Marverni")
    press(page, "Seat them")
    expect(dialog.get_by_label("Players", exact=True)).to_have_value("4")
    expect(dialog.get_by_label("Nation of player 1")).to_have_value("EA Ulm")  # the map's era
    dialog.get_by_label("Remove player 2").click()
    press(page, "Change the lobby")
    told(page, "Changed the lobby")
    expect(page.locator("#notices")).to_contain_text("in place of Cy (EA Pangaea)")
    expect(page.locator("#fairness")).to_contain_text("Last lobby")
    press(page, "Save and export…")
    assert "#specstart 12 " in exported_map(page)
    press(page, "Close")
    press(page, "Undo")
    told(page, "Undone")
    assert stored(studio)["revision"] == before["revision"]


@pytest.mark.parametrize(
    "players",
    [
        "players=2",
        "players=[{nation: EA Ulm, realm: coast, team: North}, {realm: sea, team: South}]",
    ],
)
def test_the_maps_own_lobby_changes_nothing(studio, players):
    studio.open(world := small(players))
    task = studio.wait(studio.post("reseat", players=lobby_of(world)))
    assert task["error"] == "That is the lobby that the map has already."
