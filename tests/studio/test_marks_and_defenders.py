"""What a scenario gives a province can be given by hand."""

from tests.editing.hands import beside_capital
from tests.studio.pages import (
    control,
    expect,
    exported_map,
    held_back,
    pick,
    press,
    stored_province,
    told,
)


def unfold(page, world, province):
    pick(page, world, province)
    page.get_by_text("Marks and defenders").click()


def test_marks_add_up_even_while_an_edit_is_under_way(page, studio, world):
    unfold(page, world, province := beside_capital(world))
    with held_back(page, "**/edit"):
        for name in ("Fire", "Death", "Colder"):
            press(page, name)
    control(page, "Many sites").click()
    control(page, "People").fill("many")
    page.keyboard.press("Enter")
    expect(page.locator("#inspector .problem")).to_contain_text("0 to 50,000")
    control(page, "People").fill("12,500")
    page.keyboard.press("Enter")
    told(page, "now has 12,500 people")
    saved = stored_province(studio, province)
    marks = [saved[key] for key in ("site_paths", "climate", "many_sites", "population")]
    assert marks == [["fire", "death"], "colder", True, 12_500]


def test_an_army_is_typed_corrected_and_exported(page, studio, world):
    unfold(page, world, province := beside_capital(world))
    press(page, "Defenders and buildings…")
    dialog = page.get_by_role("dialog")
    press(page, "Add an army")
    dialog.get_by_label("Unit", exact=True).fill("Pegasus Rider")
    press(page, "Apply")
    expect(dialog.get_by_role("alert")).to_have_text("Army 1 needs a commander.")
    dialog.get_by_label("Commander").fill("Crystal Priestess")
    dialog.get_by_label("Other commands").fill("fortt 2")
    press(page, "Apply")
    expect(dialog.get_by_role("alert")).to_contain_text("Did you mean 'fort'")
    dialog.get_by_label("Other commands").fill("fort 2")
    press(page, "Apply")
    expect(page.locator("#caption")).to_contain_text("Defenders")

    press(page, "Defenders and buildings…")
    expect(dialog.get_by_label("Unit", exact=True)).to_have_value("Pegasus Rider")
    dialog.get_by_label("How many").fill("15")
    press(page, "Apply")
    press(page, "Save and export…")
    saved = stored_province(studio, province)
    lines = f"#setland {saved['number']}\n#population {saved['population']}\n"
    lines += '#fort 2\n#commander "Crystal Priestess"\n#units 15 "Pegasus Rider"'
    assert lines in exported_map(page)
