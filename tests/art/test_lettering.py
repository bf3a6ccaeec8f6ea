from itertools import combinations

import numpy as np
import pytest
from PIL import ImageFont

import mapgen
from mapgen.art.painters import lettering
from mapgen.art.painters.lettering import missing_letters, text_mask
from mapgen.art.painters.typesetting import set_labels
from mapgen.art.theme import load_theme, resolve_theme
from mapgen.model.decorations import Label
from tests.art.sampler import sampler
from tests.art.test_preview import overlap

ARCH = [(300 + 200 * np.cos(turn), 300 - 200 * np.sin(turn)) for turn in np.linspace(0.6, 2.54, 30)]


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """The machine's own fonts, which are none unless a test adds some."""
    fonts = []
    monkeypatch.setattr(lettering, "installed_fonts", lambda: fonts)
    lettering._file_for.cache_clear()
    yield fonts
    for each in (lettering._file_for, lettering.text_width, lettering._word_glyphs):
        each.cache_clear()


def test_latin_greek_and_cyrillic_each_have_their_own_letters():
    letters = "eèéêěøłßþΩλέЖяїґ"
    assert len({text_mask(letter, 20, 2).tobytes() for letter in letters + "?"}) == len(letters) + 1
    assert missing_letters(f"{letters} 東京") == "東京"
    assert text_mask("e\u0301", 20, 2) == text_mask("é", 20, 2)


def test_letters_that_no_font_has_are_boxes_and_a_warning():
    world = sampler("flat", pitch=64)
    world.surface.provinces[0].name = "東京"
    mapgen.paint(world, names=True)
    assert "lacks letters such as 東京" in world.warnings[0]
    assert text_mask("東", 20, 2).getbbox()


def test_a_font_of_the_machine_stands_in_for_missing_letters(installed, monkeypatch):
    lacking = "\u2230"  # a sign, which the serif face has and the sans face lacks
    monkeypatch.setattr(lettering, "SERIF", lettering.SANS)
    assert missing_letters(lacking) == lacking
    installed.append(lettering.ITALIC.path)
    lettering._file_for.cache_clear()
    assert missing_letters(lacking) == ""


def test_a_themes_font_letters_what_it_can_and_may_go_missing(tmp_path):
    (tmp_path / "latin.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    font = load_theme(resolve_theme({"font": "latin.ttf"}, tmp_path)).font
    assert text_mask("Ulm", 20, 2, font) != text_mask("Ulm", 20, 2)
    assert text_mask("Жук", 20, 2, font) == text_mask("Жук", 20, 2)

    (tmp_path / "thin.ttf").write_bytes(ImageFont.load_default(20).font_bytes)
    world = sampler(resolve_theme({"base": "flat", "font": "thin.ttf"}, tmp_path), pitch=64)
    usual = mapgen.paint(sampler("flat", pitch=64), names=True)
    assert mapgen.paint(world, names=True) != usual and not world.warnings
    world.theme["font"] = str(tmp_path / "gone.ttf")
    assert mapgen.paint(world, names=True) == usual
    assert "cannot read the theme's font" in world.warnings[0]


@pytest.mark.parametrize("name", ["missing.ttf", "notes.txt", "//server/share/font.ttf", "bad.otf"])
def test_a_font_that_cannot_be_used_is_refused(tmp_path, name):
    (tmp_path / "bad.otf").write_text("no font")
    with pytest.raises(mapgen.InputError, match="font: "):
        resolve_theme({"font": name}, tmp_path)


@pytest.mark.parametrize("path", [ARCH, ARCH[::-1]])
def test_a_label_follows_its_path_upright_from_either_end(path):
    plane = sampler().surface
    plane.draw(Label.along("High Marches", path, 24))
    words = set_labels(plane, None)[0].words
    assert "".join(word.text for word in sorted(words, key=lambda word: word.x)) == "HighMarches"
    for word in words:
        # Too little to see in letters of 24 pixels. Measured: 0.5 pixels and 0.2 degrees off.
        assert np.hypot(word.x - 300, word.y - 300) == pytest.approx(200, abs=1.5)
        assert word.turn == pytest.approx(np.degrees(np.arcsin((word.x - 300) / 200)), abs=2)


def test_labels_move_apart_even_across_a_seam_and_the_first_stays():
    plane = sampler().surface
    plane.draw(Label("First", (2, 100)), Label("Second", (plane.torus.width - 2, 104)))
    plane.draw(Label.along("Third", [(-40, 100), (40, 100)]), Label("Alone", (400, 400)))
    labels = set_labels(plane, None)
    assert [labels[index].words[0][1:3] for index in (0, 3)] == [(2, 100), (400, 400)]
    for one, other in combinations(labels.values(), 2):
        for a in one.boxes:
            for b in other.boxes:
                beside = a[:2] + plane.torus.displacement(a[:2], b[:2])
                assert not overlap(a, [*beside, *b[2:]])
