import re
from pathlib import Path

import pytest

from mapgen import importing
from mapgen.studio.wording import without_flags


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("paint one with --repaint.", "paint one with “Repaint”."),
        ("try --players or --lobby first", "try “Seat a lobby” first"),
        ("convert it with --set game=dom5 or game=dom6", "convert it with “Game”"),
        ("start `mapgen studio --plugin`", "start `mapgen studio --plugin`"),
    ],
)
def test_a_flag_becomes_the_name_of_its_control(said, shown):
    assert without_flags(said) == shown


def test_every_flag_that_the_importer_advises_has_a_control():
    sources = "".join(each.read_text("utf-8") for each in Path(*importing.__path__).rglob("*.py"))
    # Only the command line has --set and a folder to write to.
    assert set(re.findall(r"--[a-z][a-z-]+", without_flags(sources))) <= {"--set", "--out"}
