import numpy as np
import pytest

from mapgen import Border, Label, Shape, Torus
from mapgen.fairness.figures import Site, Start, measure
from mapgen.fairness.rules import Limits, Weights
from mapgen.model.invariants import geometry_problems
from mapgen.model.output import Output
from tests.making import SMALL, made


def test_displacement_crosses_only_the_seams_that_exist():
    assert Torus(100, 50).displacement((95, 45), (5, 5)).tolist() == [10, 10]
    assert Torus(100, 50, wrap_y=False).displacement((95, 45), (5, 5)).tolist() == [10, -40]
    assert Torus(100, 50).distance((98, 0), (1, 46)) == 5
    assert Torus(100, 50, wrap_x=False).wrap((-5, -5)).tolist() == [-5, 45]


def test_a_shape_over_a_corner_shows_four_times():
    shifts = Torus(100, 50).ghosts([(95, 45), (105, 55)])
    assert sorted(map(tuple, shifts)) == [(-100, -50), (-100, 0), (0, -50), (0, 0)]


def test_flipping_twice_restores_every_diagonal_even_on_a_wrap_of_three():
    custom = {"size": [3, 6], "starts": [[0, 0], [1, 3]]}
    plane = made(players=2, layout={"chunks": {"custom": custom}}, populate=[]).surface
    before = [(c.a, c.b, c.offset) for c in plane.connections]
    for connection in [c for c in plane.connections if c.diagonal]:
        flipped = plane.flip(connection)
        assert {flipped.a, flipped.b}.isdisjoint({connection.a, connection.b})
        assert len(plane.triangles()) == 36
        plane.flip(flipped)
    assert [(c.a, c.b, c.offset) for c in plane.connections] == before


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda points: points + np.array([3, 0]), "leave a gap"),
        (lambda points: [points[0], points[0] + (150, 170), points[-1]], "crosses itself|outside"),
    ],
)
def test_broken_borders_are_found(damage, complaint):
    world = made(**SMALL)
    connection = world.surface.connections[5]
    connection.border = Border(damage(connection.border.line))
    message = next(geometry_problems(world)).message
    assert any(part in message for part in complaint.split("|"))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Border([(0, 0)]),
        lambda: Border([(0, 0), (1, 1), (2, 2)], bezier=True),
        lambda: Border([(0, 0), (float("nan"), 1)]),
        lambda: Shape([(0, 0), (1, 1)], fill='red" onload="x'),
        lambda: Label("x", (0, float("inf"))),
    ],
)
def test_senseless_parts_are_refused(make):
    with pytest.raises(ValueError, match=r"border|colour|coordinate"):
        make()


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "C:x", ".hidden", "NUL.txt", "x.", ""])
def test_no_file_name_leads_out_of_the_folder(tmp_path, name):
    with pytest.raises(ValueError, match="plain file name"):
        Output(tmp_path).write(name, "text")


def test_figures_on_a_road_of_seven_provinces():
    sites = [Site("land", weight, throne=i == 2) for i, weight in enumerate([9, 1, 2, 4, 1, 9, 3])]
    links = [(i, i + 1) for i in range(6)] + [(0, 7)]
    fairness = measure([*sites, Site("sea")], links, [Start(0), Start(4)])
    assert fairness.figures == {
        "ring": [1, 2],
        "reach": [2, 4],
        "rival": [4, 4],
        "throne": [2, 2],
        "territory": [2.5, 4.5],
        "worth": [2, 17],
    }
    assert [miss.figure for miss in fairness.misses()] == ["ring", "reach", "territory", "worth"]
    assert [m.figure for m in fairness.misses(Limits(reach=2, territory=1, worth=2))] == ["ring"]


def test_allies_are_no_rivals_and_teams_compare_as_sorted_lists():
    def rival_misses(teams):
        starts = [Start(3 * index, team) for index, team in enumerate(teams)]
        fairness = measure([Site("land")] * 18, [(i, (i + 1) % 18) for i in range(18)], starts)
        return fairness.figures["rival"], "rival" in [miss.figure for miss in fairness.misses()]

    assert rival_misses([0, 0, 0, 1, 1, 1]) == ([3, 6, 3, 3, 6, 3], False)
    assert rival_misses([0, 0, 1, 0, 1, 1]) == ([3] * 6, False)


def test_weights_multiply_and_caves_differ_by_game():
    assert Weights().of(["farm", "large", "fresh_water"]) == pytest.approx(1.6 * 1.5 * 1.2)
    assert [Weights().in_game(game).cave for game in ("dom6", "dom5")] == [0.7, 1]
    assert Weights(cave=0.5).in_game("dom5").cave == 0.5
