from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageColor

from mapgen.art.painters.raster import artwork
from mapgen.art.preview.contact_sheet import contact_sheet
from mapgen.art.preview.framing import whole
from mapgen.art.preview.labelled_map import preview, view_of
from mapgen.art.preview.legend import start_colour
from mapgen.art.preview.names import Names
from mapgen.art.preview.sketch import sketch
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.sprites.caves import gate
from mapgen.art.theme import load_theme
from mapgen.dominions.numbering import province_numbers
from mapgen.model.decorations import Label
from mapgen.model.world import Player
from tests.art.sampler import at, sampler
from tests.making import made


def overlap(a, b):
    # The 1e-6 lets boxes touch in spite of rounding.
    across, down = (a[2] + b[2]) / 2, (a[3] + b[3]) / 2
    return abs(a[0] - b[0]) < across - 1e-6 and abs(a[1] - b[1]) < down - 1e-6


def name_boxes(world):
    art, view = artwork(world, world.surface), whole(world.surface, 1)
    names = Names(world, art, view, 14, province_numbers(world), secrets=True)
    return [box for _, box in names.placed()], art


def test_long_names_neither_overlap_nor_leave_the_picture():
    world = sampler("flat", pitch=100)
    for province in world.surface.provinces:
        province.name = "Great Wyrmholtingshire Downs"
    (boxes, _), frame = name_boxes(world), world.surface.torus
    assert len(boxes) == len(world.surface.provinces)
    for box in boxes:
        assert box.width / 2 <= box.x <= frame.width - box.width / 2
        assert box.height / 2 <= box.y <= frame.height - box.height / 2
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def test_names_give_way_to_the_labels_of_plugins():
    world = sampler("flat")
    world.surface.draw(Label("Here be wyrms", at(world.surface, (3, 3)).centre, 20))
    boxes, art = name_boxes(world)
    assert not any(overlap(box, art.labels[0].boxes[0]) for box in boxes)


def test_names_leave_the_arch_of_a_gate_in_sight():
    boxes, art = name_boxes(sampler("flat"))
    doors = [
        (x, y - 10 * scale) for sprite, x, y, scale in art.scene.sprites if sprite.kind is gate
    ]
    assert doors
    assert not any(overlap(box, (*door, 12, 18)) for box in boxes for door in doors)


def test_the_preview_marks_starts_and_has_a_legend(sample):
    for plane, start in zip(sample.planes, sample.starts, strict=True):
        image, view = preview(sample, plane), view_of(plane)
        assert image.height > view.size[1] + 80  # the legends measure 134 and 176 pixels
        x, y = view.place(start.centre) + np.array([(image.width - view.size[0]) // 2, 0])
        assert looks_like(image.getpixel((x + 7, y - 3)), sample.players[start.start], sample)


def looks_like(pixel, player, world):
    wanted = Palette(load_theme("flat")).rgb(start_colour(player, world.players))
    return np.abs(np.subtract(pixel, wanted)).max() <= 8  # sprites' colours come in steps of 8


def test_allies_share_a_colour_that_no_other_player_has():
    world = sampler("flat", pitch=100)
    world.players = [Player(team=team) for team in (5, 5, 9, None)]
    capitals = [at(world.surface, cell) for cell in ((1, 1), (5, 1), (1, 4), (6, 3))]
    for start, capital in enumerate(capitals):
        capital.start = start
    image, view = preview(world, world.surface), view_of(world.surface)
    shields = [
        image.getpixel(tuple(view.place(each.centre) + np.array([7, -3]))) for each in capitals
    ]
    assert shields[0] == shields[1] and len(set(shields)) == 3
    many = [Player(team=team) for team in (None, *range(40))]
    assert len({start_colour(player, many) for player in many}) == len(many)


def test_the_lobby_picture_is_the_same_wherever_starts_and_thrones_are():
    world, moved = sampler("flat", pitch=64), sampler("flat", pitch=64)
    at(moved.surface, (1, 1)).start, at(moved.surface, (6, 2)).start = None, 0
    at(moved.surface, (5, 3)).throne, moved.players[0].nation = False, "EA Ulm"

    def same(secrets):
        one, other = (preview(each, each.surface, secrets) for each in (world, moved))
        return one.tobytes() == other.tobytes()

    assert same(secrets=False) and not same(secrets=True)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_seam_of_the_preview_runs_through_a_ring_where_there_is_room(seed):
    layout = {"chunks": {"pitch": 64, "size": [5, 5]}}
    world = made(players=4, seed=seed, layout=layout, populate=[])
    plane, owners = world.surface, world.surface.ownership()
    rings = {each.id for start in world.starts for each in plane.neighbours(start)}
    left, top = view_of(plane).corner
    assert rings & {*owners[0], *owners[:, 0]}
    assert not rings & {*owners[top], *owners[:, left]}


def test_the_cave_preview_shows_every_floor_and_less_rock():
    layout = {"chunks": {"pitch": 64, "caves": True}}
    plane = made(players=2, layout=layout, populate=[]).planes[1]
    view = view_of(plane)
    floor = np.array([each.terrain.is_land for each in plane.provinces])[plane.ownership()]
    shown = np.roll(floor, np.negative(view.corner), (1, 0))[: view.extent[1], : view.extent[0]]
    # Uncropped, the shares of floor would be equal. Measured: 2.9 times.
    assert shown.sum() == floor.sum() and shown.mean() > 1.15 * floor.mean()


def test_a_sketch_shows_a_world_with_or_without_borders():
    world = sampler(pitch=64)
    finished = np.asarray(sketch(world, world.surface))
    for connection in world.surface.connections:
        connection.border = None
    graph = np.asarray(sketch(world, world.surface))
    sea = Palette(load_theme("flat")).rgb("sea")
    # Whole provinces against dots at their centres. Measured: 120 times.
    assert (finished == sea).all(axis=2).sum() > 10 * (graph == sea).all(axis=2).sum() > 0


def test_a_contact_sheet_holds_every_picture():
    colours = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
    sheet = contact_sheet(
        [(Image.new("RGB", (900, 450), each), "seed 1\nfair") for each in colours]
    )
    counts = [(np.asarray(sheet) == each).all(axis=2).sum() for each in colours]
    assert counts == [640 * 320] * 3


def test_a_team_that_is_named_for_a_colour_gets_it_and_no_other_team_does():
    names = ["Red", "Wolves", "Blue"]
    players = [Player(team=team, team_name=name) for team, name in enumerate(names)]
    red, wolves, blue = (ImageColor.getrgb(start_colour(each, players)) for each in players)
    assert max(red) == red[0] and max(blue) == blue[2]
    assert wolves not in (red, blue)
