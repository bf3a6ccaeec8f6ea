"""The .map and .d6m readers, on files as people save them and on damaged ones."""

import random
import struct

import pytest

from mapgen import check
from mapgen.dominions.map_reader import parse_map
from mapgen.dominions.map_writer import map_text
from mapgen.errors import InputError
from tests.dominions.strips import HEAD, TEXT, faults_in, write_strips
from tests.dominions.worlds import export, small_world

SAVED = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "latin-1": TEXT.encode("latin-1"),
    "tabs": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "indented, with blank lines": TEXT.replace("#", "\n  #"),
    "comments": "-- mine\n--#terrain 9 0\n$seed 1\n" + TEXT.replace("\n", " -- #start 2\n"),
    "upper case": TEXT.replace("#pb", "#PB").replace("#terrain", "#Terrain"),
    "no last line end": TEXT.rstrip(),
    "links twice": TEXT + "#neighbour 3 2\n#neighbourspec 3 2 2\n#neighbour 2 3\n#gate 0 0\n",
    "long description": TEXT.replace("in a row.", "-- in\n\n#start 2\na row."),
    "bare description": TEXT.replace('"Four in a row."', "Tlaloc's four"),
    "nowraparound": TEXT + "#nowraparound\n",
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return check(write_strips(tmp_path_factory.mktemp("clean"))).to_dict()


@pytest.mark.parametrize("way", SAVED)
def test_the_way_of_saving_changes_nothing(tmp_path, clean, way):
    assert (clean["provinces"], clean["connections"], clean["starts"]) == (4, 3, 2)
    assert clean["faults"] == clean["notes"] == []
    assert check(write_strips(tmp_path, SAVED[way])).to_dict() == clean


def test_large_masks_keep_every_bit():
    file = parse_map(f"#terrain 1 {2**59 + 1}\n#terrain 2 {-(2**63)}", "x.map")
    assert file.terrain == {1: 2**59 + 1, 2: 2**63}


def test_a_parsed_map_is_written_back_whole():
    added = "#nostart 3\n#setland 2\n#poptype 30\n#land 3\n#poptype 44\n#pb 0 256 9 -5\n"
    file = parse_map(TEXT + added, "x.map")
    again = parse_map(map_text(file), "x.map")
    assert (again.no_starts, again.emptied) == ({3}, {3})
    assert again.commands == {2: ["#poptype 30"], 3: ["#poptype 44"]}
    assert (again.terrain, again.links, again.starts) == (file.terrain, file.links, [1, 4])
    assert again.runs.tolist() == [*parse_map(TEXT, "x.map").runs.tolist(), [0, 256, 9, 0]]


def test_an_unclosed_quote_swallows_no_command():
    file = parse_map(HEAD.replace('row."', "row."), "x.map")
    assert file.bad_lines == ["line 6: #description has no closing quote"]
    assert (len(file.terrain), file.names) == (4, {2: "Café Wood"})


def test_a_bad_line_is_located_after_a_block_of_runs():
    (bad,) = parse_map(TEXT + "#terrain five 0\n", "x.map").bad_lines
    assert bad == "line 1042: #terrain needs 2 whole numbers, not 'five 0'"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Dominions map"),
        ("players: 8", "not a Dominions map"),
        (b"\x89PNG\0\0\1\2" * 40, "not a text file"),
        (TEXT.replace("256 256", "20000 20000"), "200 megapixels"),
        ("#lab\n" * 100_001, "over 100,000 commands"),
    ],
    ids=["empty", "yaml", "binary", "huge size", "endless"],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        check(write_strips(tmp_path, text))


def test_headers_that_claim_a_huge_picture(tmp_path):
    path = write_strips(tmp_path, TEXT + "#imagefile Huge.d6m\n")
    header = struct.pack("<iiiiqHii", 898933, 3, 30000, 30000, 0, 0, 9, 4)
    (tmp_path / "Huge.d6m").write_bytes(header)
    with pytest.raises(InputError, match="30000x30000"):
        check(path)
    write_strips(tmp_path)
    (tmp_path / "Strips.tga").write_bytes(struct.pack("<2xB9xHHBB", 10, 60000, 60000, 24, 0))
    with pytest.raises(InputError, match="60000x60000"):
        check(path)


WORDS = ["", "0", "-1", "1", "5", "300", "3999", "9" * 9, "9" * 19, "9" * 50, "1.5", '"', "--", "²"]
WORDS += ["#gate", "#specstart", "#teamstart", "#land", "#mapsize", "#pb", "#imagefile", "\n", ".."]


def mangled(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 6)):
        place = rng.randrange(rng.choice([20, len(lines)]))
        words = lines[place].split(" ")
        words[rng.randrange(len(words))] = rng.choice(WORDS)
        lines[place] = rng.choice([" ".join(words), " ".join(words), "", rng.choice(lines[:20])])
    return "\n".join(lines)


def corrupted(content, rng):
    damaged = bytearray(content[: rng.choice([len(content)] * 3 + [rng.randrange(60)])])
    for _ in range(rng.randint(1, 3) if damaged else 0):
        damaged[rng.randrange(min(len(damaged), rng.choice([18, 80])))] = rng.randrange(256)
    return damaged


def outcome(path, draw, find):
    """A result or a clear refusal; anything else fails the test."""
    try:
        faults = find(path)
    except InputError:
        return "refused"
    assert not draw or check(path).to_html().endswith("</html>\n")
    return "faulty" if faults else "sound"


def test_fuzzed_text(tmp_path):
    rng, path, found = random.Random(1), write_strips(tmp_path), set()
    for round_ in range(150):
        path.write_bytes(mangled(TEXT, rng).encode())
        found.add(outcome(path, round_ % 5 == 0, lambda path: check(path).faults))
    assert found >= {"faulty", "sound"}


@pytest.mark.parametrize("image", ["d6m", "tga"])
def test_fuzzed_pictures(tmp_path, image):
    path = (
        export(small_world(), tmp_path, image="d6m") if image == "d6m" else write_strips(tmp_path)
    )
    picture, rng, found = path.with_suffix(f".{image}"), random.Random(2), set()
    content = picture.read_bytes()
    for round_ in range(60):
        picture.write_bytes(corrupted(content, rng))
        found.add(outcome(path, round_ % 10 == 0, faults_in))  # fairness reads no picture
    assert "faulty" in found
