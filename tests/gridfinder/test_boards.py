import pytest

from mapgen.gridfinder import GridError, find_grid
from tests.gridfinder.drawn import board, ground
from tests.gridfinder.samples import Truth, board_truths, is_right, recompressed, rescaled
from tests.shared_files import shared


@pytest.mark.parametrize("skin", ["bevel", "gaps", "lines", "chess"])
@pytest.mark.parametrize(("cols", "rows", "cell"), [(4, 4, 70), (17, 9, 16)])
def test_skins_and_sizes(skin, cols, rows, cell):
    truth = Truth("board", (cell, cell), (37, 83), (cols, rows))
    image, truth = recompressed(*rescaled(board(skin, cols, rows, cell), truth, 1.1), 85)
    assert is_right(find_grid(image, board=True), truth)


def test_a_small_board_on_a_busy_desktop():
    desktop = ground((1100, 700), roughness=25)
    desktop.paste(board("bevel", 9, 9, 16), (600, 250))
    assert is_right(find_grid(desktop, board=True), Truth("board", (16, 16), (637, 333), (9, 9)))


def test_a_board_cropped_to_its_edge():
    image = board("chess", 8, 8, 40).crop((37, 83, 357, 403))
    assert is_right(find_grid(image, board=True), Truth("board", (40, 40), (0, 0), (8, 8)))


def test_each_cell_has_a_rectangle_and_a_centre():
    cells = find_grid(board("gaps", 5, 3, 40), board=True).to_dict()["cells"]
    assert len(cells) == 15
    # Tiles are drawn on whole pixels, so an edge is known to one.
    assert cells[6]["rect"] == pytest.approx([77, 123, 40, 40], abs=1)
    assert cells[6]["centre"] == pytest.approx([97, 143], abs=1)


@pytest.mark.parametrize("size", [(500, 400), (32, 32), (3000, 33)])
def test_no_board(size):
    assert find_grid(ground(size, roughness=25), board=True).kind == "none"


def test_a_board_takes_no_points():
    with pytest.raises(GridError, match="image alone"):
        find_grid(ground((99, 99)), points=[(0, 0), (50, 50)], board=True)


def test_sample_boards():
    folder = shared("grids")
    for name, truth in board_truths(folder).items():
        assert is_right(find_grid(folder / name, board=True), truth), name
