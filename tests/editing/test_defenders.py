import pytest

from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.defenders import Defenders
from mapgen.errors import InputError
from tests.editing.hands import beside_capital, small

COMMANDS = [
    "#land",
    "#fort 2",
    '#commander "Shaman\'s Daughter"',
    '#comname "Old Nan"',
    "#mag_fire 2",
    '#bodyguards 5 "Heavy Infantry"',
    "#units 15 205",
    "#commander 12",
]


def test_commands_come_back_as_they_were():
    world, defenders = small(), Defenders.of(COMMANDS)
    assert [(army.commander, army.name) for army in defenders.armies] == [
        ("Shaman's Daughter", "Old Nan"),
        ("12", ""),
    ]
    edit = edits.SetDefenders(province=beside_capital(world).id, defenders=defenders)
    assert apply_edit(world, edit).world.provinces[edit.province].commands == COMMANDS


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"edit": "marks", "no_start": True}, "cannot be closed to starts"),
        ({"edit": "defenders", "defenders": {"clear": True}}, "would kill"),
        ({"edit": "defenders", "defenders": {"others": ["terrain 1 0"]}}, "writes #terrain itself"),
        ({"edit": "defenders", "defenders": {"armies": [{"commander": 'A"\n#land'}]}}, "ASCII"),
    ],
)
def test_what_would_spoil_a_capital_is_refused(change, words):
    with pytest.raises(InputError, match=words):
        apply_edit(small(), edits.parse_edit(change | {"province": small().starts[0].id}))


def test_a_capital_does_not_move_onto_a_closed_province():
    here = beside_capital(small()).id
    world = apply_edit(small(), edits.SetMarks(province=here, no_start=True)).world
    with pytest.raises(InputError, match="is closed to starts"):
        apply_edit(world, edits.MoveStart(province=here, player=0))
