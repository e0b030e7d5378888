"""The geometry of squares, against the same sums done one square at a time."""

from itertools import product

import pytest

from gyoji import GyojiError
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import extent
from gyoji.games.exorcist.model.state import Peg
from tests.games.exorcist.table import Table, at, kaii, mission, pc


def names(mask):
    return " ".join(sorted(map(grid.name, grid.spots(mask))))


@pytest.mark.parametrize(("x", "y"), [(0, 0), (63, 0), (0, 63), (63, 63), (7, 9)])
def test_a_square_and_a_cross_stop_at_the_maps_edge(x, y):
    centre = grid.spot_at(x, y)
    near = [
        (a, b)
        for a, b in product(range(x - 2, x + 3), range(y - 2, y + 3))
        if 0 <= a < 64 and 0 <= b < 64
    ]
    assert sorted(grid.cells(grid.square(centre, 2))) == near
    assert sorted(grid.cells(grid.cross(centre))) == [
        (a, b) for a, b in near if abs(a - x) + abs(b - y) <= 1
    ]
    for a, b in near:
        spot, across, down = grid.spot_at(a, b), abs(a - x), abs(b - y)
        assert grid.distance(centre, spot) == max(across, down)
        assert grid.is_straight(centre, spot) == ({across, down} != {1, 2})


@pytest.mark.parametrize(
    ("start", "end", "line"),
    [
        ("B2", "C3", ""),
        ("B2", "E2", "C2 D2"),
        ("B2", "B5", "B3 B4"),
        ("E2", "B5", "C4 D3"),
        ("B2", "E3", "C2 D3"),
        ("B2", "C5", "B3 C4"),
        ("B2", "G4", "C2 D3 E3 F4"),
        ("D2", "B7", "B6 C4 C5 D3"),
    ],
)
def test_a_line_runs_from_centre_to_centre_the_same_both_ways(start, end, line):
    assert names(grid.between(at(start), at(end))) == line
    assert names(grid.between(at(end), at(start))) == line


@pytest.mark.parametrize(
    ("start", "through", "ray"),
    [
        ("C5", "D6", "D6 E7 F8"),
        ("C5", "B5", "B5 A5"),
        ("E3", "E2", "E2 E1"),
        ("BJ1", "BK1", "BK1 BL1"),
        ("A62", "A63", "A63 A64"),
    ],
)
def test_a_ray_goes_on_to_its_length_or_the_edge(start, through, ray):
    assert " ".join(map(grid.name, grid.ray(at(start), at(through), 3))) == ray


def test_the_closest_square_is_measured_in_a_straight_line():
    for nearer, farther in (("H5", "H7"), ("G7", "E8"), ("E2", "B2"), ("C3", "B5")):
        assert grid.closest(grid.mask_of([at(nearer), at(farther)]), at("E5")) == at(nearer)


def test_a_path_goes_round_what_blocks_it():
    ground = grid.mask_of(map(at, ("A1", "A2", "B3", "C2", "C1")))
    path = grid.path(grid.flood(at("A1"), ground, 4), at("C1"))
    assert list(map(grid.name, path)) == ["A1", "A2", "B3", "C2", "C1"]


@pytest.mark.parametrize(
    ("size", "squares"), [(1, "B2"), (5, "A2 B1 B2 B3 C2"), (9, "A1 A2 A3 B1 B2 B3 C1 C2 C3")]
)
def test_a_barrier_covers_a_square_a_cross_or_three_by_three(size, squares):
    assert names(extent(Peg(at("B2"), "f1", size=size))) == squares


def test_a_map_is_at_most_sixty_four_squares_each_way():
    assert (at("BL64"), at("BM1"), at("A65")) == (grid.spot_at(63, 63), None, None)
    for width, height in ((65, 1), (1, 65)):
        with pytest.raises(GyojiError):
            mission(pc("A1"), map=("." * width + "\n") * height)
    assert Table(pc("BL64"), kaii(), map=("." * 64 + "\n") * 64).me.at == at("BL64")


def test_with_no_square_given_the_sides_start_in_opposite_corners():
    table = Table(pc(""), kaii(""))
    assert (table.me.at, table.foe.at) == (at("A1"), at("L10"))
