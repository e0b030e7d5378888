import pytest

from gyoji.engine.cells import cell_name, cell_named


@pytest.mark.parametrize(
    ("cell", "name"), [((0, 0), "A1"), ((25, 9), "Z10"), ((26, 0), "AA1"), ((63, 63), "BL64")]
)
def test_a_cell_is_named_as_in_a_spreadsheet(cell, name):
    assert (cell_name(cell), cell_named(name)) == (name, cell)


@pytest.mark.parametrize("typed", ["c5", "Ｃ５", " C 5 ", "C05"])
def test_a_name_is_read_as_people_type_it(typed):
    assert cell_named(typed) == (2, 4)


@pytest.mark.parametrize("typed", ["", "C", "5", "C0", "3,5", "ABC1", "C100"])
def test_other_text_is_no_cell(typed):
    assert cell_named(typed) is None
