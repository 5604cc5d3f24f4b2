import re

import pytest

from webapp.course.uploads.spreadsheet import escape_formula, to_csv


@pytest.mark.parametrize("separator", ["", ";", "\t", "\n", "\r", "\r\n", ",", ";;", "\u2028"])
@pytest.mark.parametrize("padding", ["", " ", '"', "\0"])
def test_no_way_of_splitting_the_file_gives_a_formula(separator, padding):
    texts = [f"{separator}{padding}{sign}1+1{separator}" for sign in "=+-@"]
    written = to_csv([texts, [text * 2 for text in texts]], "utf-8").decode()
    cells = [cell.lstrip(' "\0') for cell in re.split("[,;\t\r\n\u2028]", written)]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("cell", ["Lee, Ann-Marie; ann@example.org", "x = 1", "", -1])
def test_ordinary_values_are_unchanged(cell):
    assert escape_formula(cell) == cell
