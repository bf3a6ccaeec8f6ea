import pytest
from hypothesis import given, strategies as st

from mapgen.documents.text import MEGABYTE, decode
from mapgen.errors import InputError
from tests.released.using import FIRST

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "10,20\n",
        "players: [EA Pyrène, LA Midgård]\n",
        "# 90° ± ½ €\nplayers: 2\n",
        "# coding: cp1252\nname: Höhle\n",
        "#terrain 1 0\n" * 2000 + '#landname 1 "Café"\n' + "#terrain 2 0\n" * 9000,
    ],
    ids=["empty", "tiny", "accents", "symbols", "stale declaration", "one accent in a long file"],
)
def test_text_comes_back_as_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "a.txt", MEGABYTE) == text


@pytest.mark.parametrize("name", ["Тёмный лес", "北の森", "Łódź", "🐉 Lair"])
def test_utf_8_keeps_any_script(name):
    text = f'{{"name": "{name}"}}'
    assert decode(text.encode(), "a.json", MEGABYTE) == text


@pytest.mark.parametrize("text", ["# a → b ✓\nplayers: 2\n", '{"name":"ÉÈ"}', "É", "§¶"])
def test_very_short_utf_8_is_utf_8(text):
    assert decode(text.encode(), "a.yaml", MEGABYTE) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), max_size=30))
def test_any_valid_utf_8_is_utf_8(text):
    assert decode(text.encode(), "a.yaml", MEGABYTE) == text


def test_a_few_control_characters_do_not_spoil_utf_8():
    built = (FIRST / "out/Built/Built.map").read_text("ascii")
    text = built.replace('#landname 3 "', '#landname 3 "Café ').replace(
        "#landname 1 ", "-- \x1b[32mgreen\x1b[0m\n#landname 1 "
    )
    assert decode(text.encode(), "a.map", MEGABYTE) == text


@pytest.mark.parametrize(
    "content",
    [bytes(range(256)), b"players: 2\0\n\n", "players: 2\n".encode("utf-16")[:-1]],
    ids=["binary", "a zero byte", "cut short"],
)
def test_what_is_no_text_is_refused(content):
    with pytest.raises(InputError, match=r"a\.txt is not a text file, or is damaged"):
        decode(content, "a.txt", MEGABYTE)
