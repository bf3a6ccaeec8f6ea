"""The roll form keeps what is typed, rolls what it shows, and explains what is wrong."""

import pytest

from mapgen.studio.presets import Presets, RollForm
from tests.editing.hands import small
from tests.studio.pages import expect, give, held_back, press, show, visit


@pytest.fixture
def form(page):
    visit(page)
    form = page.locator("#roll-form")
    form.get_by_text("Stages and options").click()
    form.get_by_text("Nations and teams").click()
    return form


def requested(page):
    """The settings that a roll would send."""
    page.route("**/api/rolls", lambda route: route.abort())
    with page.expect_request("**/api/rolls") as sent:
        press(page, "Roll a map")
    return sent.value.post_data_json["settings"]


def unfold(form, *titles):
    for title in titles:
        form.locator("summary").get_by_text(title, exact=True).click()


def test_a_stage_keeps_its_place_and_options_when_it_is_ticked_again(page, form):
    form.get_by_label("Preset").select_option("tournament")
    expect(form).to_contain_text("exactly the same land")
    before = requested(page)["populate"]
    for stage in ("terrain", "features", "balance"):
        form.get_by_label(f"Run {stage}").uncheck()
        form.get_by_label(f"Run {stage}").check()
    unfold(form, "Balance")
    expect(form.get_by_label("Symmetry")).to_have_value("exact")
    assert requested(page)["populate"] == before


def test_a_rule_of_fairness_is_sent_and_outlasts_a_change_of_preset(page, form):
    unfold(form, "Fairness rules")
    form.get_by_label("Ring", exact=True).fill("6")
    form.get_by_label("Preset").select_option("tournament")
    expect(form).to_contain_text("exactly the same land")
    rules = requested(page)["fairness"]
    assert (rules["ring"], rules["strict"], rules["limits"]["reach"]) == (6, True, 0)


def test_a_stage_that_was_off_at_a_reload_returns_to_its_place(page, form):
    before = requested(page)["populate"]
    form.get_by_label("Run features").uncheck()
    page.reload()
    form.get_by_text("Stages and options").click()
    form.get_by_label("Run features").check()
    assert requested(page)["populate"] == before


def test_typed_nations_outlast_the_count_a_reload_and_the_preset(page, form):
    form.get_by_label("Nation of player 7").fill("EA Ulm")
    form.get_by_label("Name", exact=True).fill("Ours")
    form.get_by_label("Players").fill("3")
    expect(form.get_by_label("Nation of player 7")).to_have_count(0)
    page.reload()
    form.get_by_label("Players").fill("8")
    form.get_by_label("Preset").select_option("teams")
    expect(form.get_by_label("Team of player 7")).to_have_value("4")
    settings = requested(page)
    assert (settings["players"][6], settings["name"]) == ({"team": 4, "nation": "EA Ulm"}, "Ours")


def test_an_impossible_count_is_refused_and_left_as_typed(page, form):
    for count in ("1", "500"):
        form.get_by_label("Players").fill(count)
        press(page, "Roll a map")
        problem = page.locator("#roll-fields .problem")
        expect(problem).to_have_text("A map has 2 to 100 players, or 0.")
        expect(form.get_by_label("Players")).to_have_value(count)
        form.get_by_label("Players").fill("4")
        expect(form.locator(".problem:visible")).to_have_count(0)


def test_a_mistake_stands_under_its_row_until_it_is_put_right(page, form):
    form.get_by_label("Nation of player 3").fill("EA Ulmm")
    press(page, "Roll a map")
    expect(page.locator("#roll-error")).to_contain_text("Player 3: ")
    expect(form.locator(".player:has([aria-label$='player 3']) + .problem")).to_contain_text(
        "Dominions 6 has no nation 'EA Ulmm'. Did you mean 'EA Ulm'?"
    )
    form.get_by_label("Nation of player 3").fill("EA Ulm")
    expect(form.locator(".problem:visible")).to_have_count(0)


def test_a_mistake_in_a_folded_option_is_unfolded(page, form):
    unfold(form, "Features")
    form.get_by_label("Rivers").fill("")
    page.keyboard.type("0.90")
    expect(form.get_by_label("Rivers")).to_have_value("0.90")
    unfold(form, "Features", "Stages and options")
    press(page, "Roll a map")
    expect(page.locator("#roll-error")).to_contain_text("Features, Rivers: 0.9 is not allowed")
    expect(form.locator("label:has-text('Rivers') + .problem")).to_be_visible()


def test_shares_and_weights_are_explained(form):
    unfold(form, "Terrain", "Shares", "Fairness rules", "Weights")
    expect(form.get_by_text("How much there is of each terrain")).to_be_visible()
    expect(form.get_by_text("The population of each terrain and size")).to_be_visible()


@pytest.mark.parametrize(("changes", "name"), [((), "Typed"), (("name=Arena",), "Arena")])
def test_reusing_settings_keeps_a_name_that_somebody_chose(page, studio, changes, name):
    show(page, studio, small(*changes))
    form = page.locator("#roll-form")
    form.get_by_label("Name", exact=True).fill("Typed")
    press(page, "Reuse its settings")
    expect(form.get_by_label("Seed")).to_have_value("1")
    expect(form.get_by_label("Name", exact=True)).to_have_value(name)


def test_a_roll_waits_for_the_preset_that_was_just_chosen(page, form):
    with page.expect_request("**/api/rolls") as sent, held_back(page, "**/presets/duel"):
        page.route("**/api/rolls", lambda route: route.abort())
        form.get_by_label("Preset").select_option("duel")
        press(page, "Roll a map")
    assert sent.value.post_data_json["settings"]["players"] == 2


def test_a_pasted_lobby_fills_the_rows_once_it_is_right(page, form):
    press(page, "Paste a lobby…")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("1. <b>Red - MA Ulm\n2. Ermor (Blue)\n3. MA Pangeaa")
    press(page, "Seat them")
    expect(dialog.get_by_role("alert")).to_contain_text("Player 3: ")
    dialog.get_by_role("textbox").fill("1. <b>Red - MA Ulm\n2. Ermor (Blue)\n3. MA Pangaea")
    press(page, "Seat them")
    expect(form.get_by_label("Players")).to_have_value("3")
    expect(form.get_by_label("Name of player 1")).to_have_value("<b>Red")
    assert requested(page)["players"] == [
        {"nation": "MA Ulm", "player": "<b>Red"},
        {"nation": "MA Ermor", "player": "Blue"},
        {"nation": "MA Pangaea"},
    ]


def test_a_pasted_lobbys_headings_fill_in_the_teams(page, form):
    press(page, "Paste a lobby…")
    lobby = "Team North\nMA Ulm\nMan\n\nTeam 2: Ermor, Pangaea"
    page.get_by_role("dialog").get_by_role("textbox").fill(lobby)
    press(page, "Seat them")
    expect(form.get_by_label("Players")).to_have_value("4")
    fields = form.get_by_label("team").and_(form.locator("input"))
    teams = fields.evaluate_all("all => all.map((each) => each.value)")
    assert teams == ["North", "North", "2", "2"]
    assert [seat["team"] for seat in requested(page)["players"]] == ["North", "North", 2, 2]


MOD = b'#selectnation 150\n#name "Seafolk"\n#era 2\n#uwnation\n#end\n'


def test_a_mods_nations_are_seated_until_it_is_removed(page, form):
    give(page, {"notes.dm": b"only words"}, "#mod-files")
    expect(page.locator("#toast")).to_contain_text("is not a Dominions mod")
    give(page, {"sea.dm": MOD}, "#mod-files")
    expect(form).to_contain_text("sea.dm 1 nation")
    expect(form.locator("#nations option[value='MA Seafolk']")).to_have_count(1)
    page.reload()
    press(page, "Paste a lobby…")
    page.get_by_role("dialog").get_by_role("textbox").fill("Seafolk\nUlm")
    press(page, "Seat them")
    expect(form.get_by_label("Realm of player 1")).to_have_value("sea")

    form.get_by_label("Nation of player 1").fill("Seafolkk")
    press(page, "Roll a map")
    expect(page.locator("#roll-error")).to_contain_text("Did you mean 'MA Seafolk'")
    for player in (2, 1):  # in this order the form is never right, and so goes on checking
        form.get_by_label(f"Nation of player {player}").fill("Seafolk")
    expect(page.locator("#roll-error")).to_contain_text("listed twice")
    press(page, "Remove sea.dm")
    expect(page.locator("#roll-error")).to_contain_text("no nation 'Seafolk'")


@pytest.mark.parametrize("preset", ["continent", "mixed", "12player"])
def test_a_pasted_lobby_gains_no_players_from_a_preset(page, form, preset):
    press(page, "Paste a lobby…")
    page.get_by_role("dialog").get_by_role("textbox").fill("MA Ulm\nMA Man\nMA Ermor\nMA Pangaea")
    press(page, "Seat them")
    expect(form.get_by_label("Players")).to_have_value("4")
    form.get_by_label("Preset").select_option(preset)
    nations = [player["nation"] for player in requested(page)["players"]]
    assert nations == ["MA Ulm", "MA Man", "MA Ermor", "MA Pangaea"]


def test_a_shape_keeps_the_wrap_the_seed_and_changed_options(page, studio, form):
    show(page, studio, small())
    press(page, "Reuse its settings")
    expect(form.get_by_label("Seed")).to_have_value("1")
    form.get_by_label("Wrap").select_option("East to west")
    unfold(form, "Features")
    form.get_by_label("Rivers").fill("0.2")
    form.get_by_label("Run names").uncheck()
    press(page, "Continent")
    settings = requested(page)
    stages = {name: options for step in settings["populate"] for name, options in step.items()}
    assert (settings["wrap"], settings["seed"], settings["players"]) == ("x", 1, 2)
    assert (stages["features"]["rivers"], "names" in stages) == (0.2, False)
    assert settings["layout"][0]["free"]["shape"] == "continent"
    assert stages["terrain"]["shares"]["kelp"] == 0.015  # the shape's own


def test_reusing_settings_drops_another_maps_name(page, studio):
    name = page.locator("#roll-form").get_by_label("Name", exact=True)
    for world, wanted in ((small("name=Arena"), "Arena"), (small(), "")):
        show(page, studio, world)
        press(page, "Reuse its settings")
        expect(name).to_have_value(wanted)


def test_teams_and_players_keep_their_names_on_the_map_and_in_reuse(page, studio, form):
    teams = "{player: Ann, team: North}, {team: North}, {team: South}, {team: South}"
    show(page, studio, small(f"players=[{teams}]", "populate=[terrain, names]"))
    expect(page.locator("#fairness")).to_contain_text("Team North")
    expect(page.locator("#fairness")).to_contain_text("Ann: Player 1")
    press(page, "Reuse its settings")
    expect(form.get_by_label("Team of player 3")).to_have_value("South")
    expect(form.get_by_label("Name of player 1")).to_have_value("Ann")


def test_a_scenario_that_is_unticked_is_left_out(page):
    visit(page)
    form = page.locator("#roll-form")
    form.get_by_label("Preset").select_option("sanctuaries")
    form.get_by_text("Stages and options").click()
    form.get_by_label("Run scenario").uncheck()
    page.route("**/api/rolls", lambda route: route.abort())
    with page.expect_request("**/api/rolls") as sent:
        press(page, "Roll a map")
    plan = Presets([], None).plan(RollForm(**sent.value.post_data_json))
    assert "scenario" not in [step.stage.name for step in plan.steps]
