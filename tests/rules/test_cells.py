import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules.cells import Cell, format_cell, parse_cell
from webapp.rules.errors import MalformedCellError


@given(st.integers(0, 25), st.integers(0, 25))
def test_parsing_undoes_formatting(row, col):
    assert parse_cell(format_cell(Cell(row, col))) == (row, col)


@pytest.mark.parametrize("text", ["b7", "B 7", " b,7 ", "B-7", "B07", "7B", "7 b", "b7.", "Ｂ７"])
def test_a_cell_is_read_as_people_type_it(text):
    assert parse_cell(text) == Cell(1, 6)


@pytest.mark.parametrize("text", ["", "B", "7", "BB7", "B7x", "7B7", ".", "B" + "9" * 5000, "<b>"])
def test_other_text_is_malformed(text):
    with pytest.raises(MalformedCellError):
        parse_cell(text)
